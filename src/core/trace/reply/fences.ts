import { lineEnd } from "../passage";

export interface FenceLine {
  start: number;
  end: number;
  mark: string;
  /** In lower case, and empty on a line that can close a block. */
  language: string;
}

export interface FencedBlock {
  start: number;
  end: number;
  bodyStart: number;
  bodyEnd: number;
  language: string;
}

const SHELL_LANGUAGE = /^(?:bash|sh|zsh|shell|console|terminal|shell-?session|mswea_bash_command)$/;
const MAX_INDENT = 8;

export function isShellLanguage(language: string): boolean {
  return SHELL_LANGUAGE.test(language);
}

export function fenceLines(text: string): FenceLine[] {
  const lines: FenceLine[] = [];
  const first = text.includes("~~~") ? 0 : text.indexOf("```");
  if (first < 0) return lines;
  const marks = /```+|~~~+/g;
  marks.lastIndex = first;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const { 0: mark, index: start } = match;
    const end = lineEnd(text, start);
    const info = text.slice(start + mark.length, end).trim();
    const language = info && (/^[\w+#-]{1,30}(?=$|[ :]\S*$| \w+=)/.exec(info)?.[0].toLowerCase() ?? "");
    // Tildes also underline headings and point at errors. Models often open a command at the end of a sentence.
    const isFence = startsLine(text, start)
      ? !info.includes("```") && (mark[0] === "`" || mark.length === 3)
      : isShellLanguage(info);
    if (isFence) lines.push({ start, end: language || !info ? end : start + mark.length, mark, language });
    marks.lastIndex = end;
  }
  return lines;
}

function startsLine(text: string, offset: number): boolean {
  if (text[offset - 1] === "\n") return true;
  const before = text.slice(Math.max(0, offset - MAX_INDENT - 1), offset);
  return /\n *$/.test(before) || (offset <= MAX_INDENT && !before.trim());
}

/** The outermost code blocks. A fence that is never closed hides none of the blocks after it. */
export function fencedBlocks(text: string): FencedBlock[] {
  const lines = outsideHeredocs(text, fenceLines(text));
  if (lines.length === 0) return [];
  const closers = closersOf(lines);
  const blocks: FencedBlock[] = [];
  lines.forEach((line, index) => {
    const closer = closers[index];
    if (line.start < (blocks.at(-1)?.end ?? 0) || !(closer || isShellLanguage(line.language))) return;
    const bodyEnd = (closer ?? lines[index + 1])?.start ?? text.length;
    const { start, language } = line;
    blocks.push({ start, end: closer?.end ?? bodyEnd, bodyStart: line.end, bodyEnd, language });
  });
  return blocks;
}

/** For each line that opens a block, the line that closes it. */
function closersOf(lines: FenceLine[]): (FenceLine | undefined)[] {
  const closers = lines.map((): FenceLine | undefined => undefined);
  const open: { mark: string; index: number }[] = [];
  /** A long fence closes its own block, whatever was left open inside it. */
  let longOpeners: Map<string, number> | undefined;
  lines.forEach((line, index) => {
    const { mark } = line;
    const long = longOpeners?.get(mark);
    const depth = long !== undefined && open[long]?.mark === mark ? long : open.length - 1;
    const opener = open.at(depth);
    if (opener && !line.language && mark.startsWith(opener.mark)) {
      closers[opener.index] = line;
      while (open.length > depth) open.pop();
    } else {
      if (mark.length > 3) (longOpeners ??= new Map()).set(mark, open.length);
      open.push({ mark, index });
    }
  });
  return closers;
}

/** A command that writes Markdown holds fences of its own. */
function outsideHeredocs(text: string, lines: FenceLine[]): FenceLine[] {
  if (lines.length <= 2) return lines;
  const kept: FenceLine[] = [];
  let from = 0;
  let isSearching = true;
  for (const line of lines) {
    const previous = kept.at(-1);
    if (isSearching && previous && isShellLanguage(previous.language)) {
      const end = heredocsEnd(text, Math.max(from, previous.end), line.start);
      // Each search that fails reads to the end, so there is only one.
      if (end === undefined) isSearching = false;
      else from = end;
    }
    if (line.start >= from) kept.push(line);
  }
  return kept;
}

/** The end of the last heredoc that opens between `start` and `end`. Undefined if one never ends. */
export function heredocsEnd(text: string, start: number, end: number): number | undefined {
  const region = text.slice(0, end);
  const openers = /(?<!<)<<-? ?(?:["'\\]([\w.-]{1,60})|([A-Z_][\w]{1,60})\b)/g;
  let offset = start;
  openers.lastIndex = start;
  for (let match = openers.exec(region); match; match = openers.exec(region)) {
    const terminator = new RegExp(
      `\\n[\\t >]{0,8}${(match[1] ?? match[2] ?? "").replaceAll(".", "\\.")}(?=\\n|$)`,
      "g",
    );
    terminator.lastIndex = match.index;
    if (!terminator.test(text)) return undefined;
    // A shortened example has no end of its own, and must not take that of the real command after it.
    if (text.slice(openers.lastIndex, terminator.lastIndex).includes(match[0])) return undefined;
    offset = openers.lastIndex = terminator.lastIndex;
  }
  return offset;
}
