import { RE2JS } from "re2js";
import { messageOf, UserError } from "../../errors";
import { escapeRegex } from "../../text";

export type Finder = (text: string) => Iterable<[start: number, end: number]>;

const MAX_PATTERN_LENGTH = 2000;

/** RE2 matches in linear time, so no pattern can hang the editor. */
export function regexFinder(pattern: string, ignoreCase: boolean): Finder {
  checkLength(pattern);
  let regex: RE2JS;
  try {
    regex = RE2JS.compile(pattern, RE2JS.MULTILINE | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
  } catch (error) {
    const hint = /\(\?<?[=!]|\\[1-9]/.test(pattern) ? " (RE2 has no look-around or back-references)" : "";
    // The library quotes the pattern with our flags before it.
    const cause = messageOf(error)
      .replace(/^error parsing regexp: /, "")
      .replace(/`(?:\(\?[im]\))+/, "`");
    throw new UserError(`${cause}${hint}`);
  }
  if (regex.matcher("").find()) throw new UserError("it matches empty text, and so everything");
  return function* (text) {
    const matcher = regex.matcher(text);
    while (matcher.find()) if (matcher.end() > matcher.start()) yield [matcher.start(), matcher.end()];
  };
}

/** Plain text cannot backtrack, so the engine's own, faster matcher is safe. */
export function textFinder(text: string, ignoreCase: boolean): Finder {
  checkLength(text);
  const regex = new RegExp(escapeRegex(text), ignoreCase ? "gi" : "g");
  return function* (haystack) {
    for (const match of haystack.matchAll(regex)) yield [match.index, match.index + match[0].length];
  };
}

function checkLength(pattern: string): void {
  if (pattern.length > MAX_PATTERN_LENGTH)
    throw new UserError(`it is longer than the limit of ${MAX_PATTERN_LENGTH} characters`);
}
