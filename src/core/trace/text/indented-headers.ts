import { stripAnsi } from "../ansi";
import { replaceEvery } from "../passage";
import { roleHeaders, type RoleHeader } from "./role-header";

const MAX_MARGIN = 40;
const INDENTED_LINE = new RegExp(String.raw`(?<=^|\n)([ \t\u00A0]{1,${MAX_MARGIN}})(\S[^\n]*)`, "g");

/** How a text's role headers are indented, as when it was pasted from a code block. */
export interface Indentation {
  margin: string;
  shape: string;
  /** Whether the text under the headers has the margin too. */
  isThroughout: boolean;
}

/** The indentation of the first role header that has any. */
export function headerIndentation(text: string): Indentation | undefined {
  for (const { 0: whole, 1: margin = "", 2: line = "", index } of text.matchAll(INDENTED_LINE)) {
    const header = headerOf(line);
    if (!header) continue;
    const next = /\n([^\S\n]*)\S/.exec(text.slice(index + whole.length))?.[1] ?? margin;
    return { margin, shape: header.shape, isThroughout: next.startsWith(margin) };
  }
  return undefined;
}

/** Every line keeps its number. */
export function unindented(text: string, { margin, shape, isThroughout }: Indentation): string {
  const rest = (line: string): string => (line.startsWith(margin) ? line.slice(margin.length) : line);
  if (isThroughout) return replaceEvery(rest(text), `\n${margin}`, "\n");
  const restOfHeader = (line: string): string =>
    line.startsWith(margin) && headerOf(stripAnsi(rest(line)))?.shape === shape ? rest(line) : line;
  return text.split("\n").map(restOfHeader).join("\n");
}

function headerOf(line: string): RoleHeader | undefined {
  const [header] = roleHeaders(line);
  return header;
}
