import { RE2JS } from "re2js";
import { escapeRegex } from "../../text";

const WILDCARDS: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

/**
 * As in .gitignore, a relative glob matches at any depth, and a folder covers what it holds.
 * Glob libraries compile to backtracking regexes, which a dataset's `*a*a*a*a*a*b` could hang; RE2 cannot.
 */
export function globMatcher(glob: string): (path: string) => boolean {
  const tidy = glob
    .trim()
    .replaceAll("\\", "/")
    .replace(/^\.\/|\/(?:\*\*)?$/g, "");
  const source = tidy.replace(/\*\*\/?|[*?]|\{[^{}]*\}|[^*?{]+|\{/g, (part) => {
    const choices = /^\{(.+)\}$/.exec(part)?.[1];
    return choices
      ? `(?:${choices.split(",").map(escapeRegex).join("|")})`
      : (WILDCARDS[part] ?? escapeRegex(part));
  });
  const regex = RE2JS.compile(`${tidy.startsWith("/") ? "^" : "(?:^|/)"}${source}(?:/|$)`);
  return (path) => regex.matcher(path).find();
}
