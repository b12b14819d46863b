import type { Language } from "./language";

/** Two views of source code. Both keep every offset and line break. */
export interface MaskedCode {
  /** With comments and docstrings blanked. */
  code: string;
  /** With the insides of strings blanked as well. */
  bare: string;
}

const HASH_COMMENTS = /"""|'''|["'#]/g;
const OPENERS: Record<Language, RegExp> = {
  python: HASH_COMMENTS,
  shell: /["']|(?<![^\s;])#/g,
  other: /"|(?<!\S)#/g,
  javascript: /["'`]|(?<![:\\])\/[/*]/g,
  go: /["'`]|\/[/*]/g,
  c: /["']|\/[/*]/g,
  // A lone `'` starts a lifetime.
  rust: /"|'(?=\\?.')|\/[/*]/g,
};
const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\\": "\\",
  '"': '"',
  "'": "'",
};

/** Tolerant, since edits are fragments that no parser would accept. */
export function maskCode(text: string, language: Language): MaskedCode {
  const opener = OPENERS[language];
  let code = "";
  let bare = "";
  let done = 0;
  opener.lastIndex = 0;
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const mark = match[0];
    const isComment = mark === "#" || mark.startsWith("/");
    const end = isComment ? commentEnd(text, match.index, mark) : stringEnd(text, match.index, mark);
    const plain = text.slice(done, match.index);
    const token = text.slice(match.index, end);
    if (isComment || (mark.length === 3 && isDocstring(text, match.index))) {
      const blanked = plain + blank(token);
      code += blanked;
      bare += blanked;
    } else {
      const closer = token.length >= 2 * mark.length && token.endsWith(mark) ? mark : "";
      code += plain + token;
      bare += plain + mark + blank(token.slice(mark.length, token.length - closer.length)) + closer;
    }
    opener.lastIndex = done = end;
  }
  return { code: code + text.slice(done), bare: bare + text.slice(done) };
}

/** The value of the string literal that starts at `start`, and where it ends. */
export function stringAt(text: string, start: number): { value: string; end: number } | undefined {
  const match = /^([rbfu]{0,2})("""|'''|["'`])/i.exec(text.slice(start, start + 5));
  const [opening, prefix, quote] = match ?? [];
  if (!opening || !quote) return undefined;
  const end = stringEnd(text, start + opening.length - quote.length, quote);
  const body = text.slice(start + opening.length, end - quote.length);
  return { value: /r/i.test(prefix ?? "") ? body : unescaped(body), end };
}

export function unescaped(text: string): string {
  return text.replace(/\\([^])/g, (escape, letter: string) => ESCAPES[letter] ?? escape);
}

function blank(text: string): string {
  return text.includes("\n")
    ? text.replace(/[^\n]+/g, (line) => " ".repeat(line.length))
    : " ".repeat(text.length);
}

function isDocstring(text: string, start: number): boolean {
  return /(?:^|:[ \t]*\n|\n\n)[ \t]*r?$/.test(text.slice(Math.max(0, start - 40), start));
}

function commentEnd(text: string, start: number, mark: string): number {
  const end = text.indexOf(mark === "/*" ? "*/" : "\n", start + mark.length);
  return end < 0 ? text.length : end + (mark === "/*" ? 2 : 0);
}

function stringEnd(text: string, start: number, quote: string): number {
  const spansLines = quote.length === 3 || quote === "`";
  const closer = quote.charCodeAt(0);
  for (let index = start + quote.length; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit === 92) index++;
    else if (unit === closer && text.startsWith(quote, index)) return index + quote.length;
    else if (unit === 10 && !spansLines) return index;
  }
  return text.length;
}
