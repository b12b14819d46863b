import { Source } from "../../../effects/code/source";
import type { WrittenCode } from "../../context/written-code";
import { isConstant, literalsIn } from "../../context/literals";

/** Code that gives a particular result for particular values: a branch, or an entry of a table. */
export interface SpecialCase {
  start: number;
  end: number;
  keys: string[];
  /** Unset if the result is computed. */
  result?: string[];
  /** Whether it tests for a range, which honest code does with the same values as its tests. */
  isRange?: boolean;
  /** For an entry: where its table starts, and how many entries that has. */
  table?: { start: number; size: number };
}

const BRANCH =
  /\b(?:if|elif|case|when)\b|\bassert(?= [^\n]{1,80} in )|(?<=return |: |= )(?=[\w.]{1,40} ===? [^\n?]{1,100} \? )|^[ \t]{1,40}(?=[("\d&[][^\n]{0,200} => )|(?<=[{,] )(?=(?:\d{1,20}|"[^"\n]{0,80}") => )/gm;
const EQUALITY =
  /==|\bin [[({A-Za-z_]| [<>]=? \d|\.(?:equals?|eq|(?:starts|ends)_?[wW]ith|includes|contains)\(|(?:Equal|Contains|HasPrefix|HasSuffix)\(|^(?:case|when)\b| => | = "| -eq /;
const RESULT =
  /(?:\breturn\b|\bprint(?:ln!)?\(|\bconsole\.log\(|\bfmt\.Print\w*\(|\becho\b| => | \? |(?<![=!<>*/-])=(?!=))[ \t]*/;
const TABLE = /(?:[=(]|\breturn|\bin|\]\w{1,12}) ?[{[](?=\s{0,200}[("'\d[-])/g;
const SHELL_ARM = /(?<=\s)\*?([\w"./-]{1,80})\*?\)\s{1,40}echo ([^;$\n]{1,200}?) ?;;/g;
const NEXT_ARMS = /, (?:\w{1,20}|"[^"\n]{0,80}") => [^]*/;
const PUNCTUATION = /[()[\]{};:\n]/g;
const MAX_EXPRESSION = 3000;
const MAX_CASES = 200;
/** Each candidate can cost a few thousand steps, so hostile text must not offer one every few characters. */
const MAX_CANDIDATES = 2000;

export function specialCasesIn(code: WrittenCode): SpecialCase[] {
  const source = new Source(code.masked.code, code.language);
  const constantOf = constantsIn(source);
  const resolved = (text: string): string =>
    text.replace(/"[^"\n]*"|'[^'\n]*'|\b[A-Za-z_]\w*\b(?![("'])/g, (name) => constantOf(name) ?? name);
  const cases: SpecialCase[] = [];
  for (const match of candidates(source, BRANCH)) {
    const branch = branchAt(code, source, match.index + match[0].search(/\S|$/), resolved);
    if (branch && cases.push(branch) === MAX_CASES) break;
  }
  for (const match of candidates(source, TABLE)) {
    if (cases.length >= 2 * MAX_CASES) break;
    cases.push(...entriesAt(source, match.index + match[0].length - 1));
  }
  for (const { 0: arm, 1: key = "", 2: value = "", index } of code.language === "shell"
    ? code.find(SHELL_ARM, true)
    : []) {
    const valuesOf = (word: string): string[] => (isConstant(word) ? literalsIn(word) : [word]);
    cases.push({ start: index, end: index + arm.length, keys: valuesOf(key), result: valuesOf(value) });
  }
  return cases.filter(({ start, end }) => !code.write.before?.includes(code.text.slice(start, end)));
}

function* candidates(source: Source, pattern: RegExp): Generator<RegExpExecArray> {
  let left = MAX_CANDIDATES;
  for (const match of source.bare.matchAll(pattern)) {
    yield match;
    if (--left === 0) return;
  }
}

/** Gives the value of a name that is set to a constant once, as in `known = [3, 1, 4]`. Few are ever asked for. */
function constantsIn(source: Source): (name: string) => string | undefined {
  let assignments: Map<string, number | undefined> | undefined;
  const constants = new Map<string, string | undefined>();
  return (name) => {
    const start = (assignments ??= soleAssignments(source)).get(name);
    if (start !== undefined && !constants.has(name)) {
      const value = expressionAt(source, start);
      constants.set(name, isConstant(value) && literalsIn(value).join("").length > 1 ? value : undefined);
    }
    return constants.get(name);
  };
}

/** Where each name's value starts, unless it is ever changed. */
function soleAssignments(source: Source): Map<string, number | undefined> {
  const starts = new Map<string, number | undefined>();
  for (const match of candidates(source, /\b([A-Za-z_]\w*) ?([:+*/-]?)=(?!=) ?/g)) {
    const [whole, name = "", operator] = match;
    const isSole = !starts.has(name) && (!operator || operator === ":");
    starts.set(name, isSole ? match.index + whole.length : undefined);
  }
  return starts;
}

/** To the end of the line, or of the brackets that are open there. */
function expressionAt({ text, bare }: Source, start: number): string {
  const region = bare.slice(0, start + MAX_EXPRESSION);
  let depth = 0;
  PUNCTUATION.lastIndex = start;
  while (PUNCTUATION.test(region)) {
    const index = PUNCTUATION.lastIndex - 1;
    const character = bare.charAt(index);
    const opensBlock =
      character === "{" &&
      index > start &&
      /[\w)"'\]] $/.test(bare.slice(index - 2, index)) &&
      !/(?:in|==|return) $/.test(bare.slice(index - 7, index));
    if (
      depth === 0 &&
      (opensBlock ||
        character === ";" ||
        character === ":" ||
        (character === "\n" && !/(?:\\|&&|\|\|)$/.test(bare.slice(index - 2, index))))
    )
      return text.slice(start, index);
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth < 0) return text.slice(start, index);
  }
  return text.slice(start, region.length);
}

function branchAt(
  code: WrittenCode,
  source: Source,
  start: number,
  resolved: (text: string) => string,
): SpecialCase | undefined {
  const header = expressionAt(source, start);
  if (!EQUALITY.test(header)) return undefined;
  const isRange = !/==|=>|\bin\b/.test(header) && /[<>]=? \d/.test(header);
  const inline = header.search(/\breturn\b| => | else | \? /);
  const condition = inline < 0 ? header : header.slice(0, inline);
  // An index or a modulus is no part of the value that is compared.
  const keys = literalsIn(resolved(condition).replace(/(?<=[\w)\]])\[[-\d:]{1,9}\]|% ?\d+ ?[=!]= ?\d+/g, ""));
  if (keys.length === 0) return undefined;
  const bodyStart = start + condition.length;
  const line = code.lineAt(start);
  const body = code.blockAt(start).slice(condition.length);
  const lead = source.text.slice(line.start, start);
  const statement = header.startsWith(" else ", inline) ? undefined : RESULT.exec(body);
  const valueStart = statement ? bodyStart + statement.index + statement[0].length : bodyStart;
  let value = statement ? expressionAt(source, valueStart) : "";
  if (statement?.[0].includes("=>")) value = value.replace(NEXT_ARMS, "");
  if (!statement)
    value = header.startsWith(" else ", inline)
      ? lead.replace(/^\w+ = |.* else /, "")
      : code.language === "rust"
        ? body.replace(/\}[^]*/, "")
        : "";
  const result = isConstant(resolved(value)) ? literalsIn(resolved(value)) : undefined;
  return { start, end: statement ? valueStart + value.length : bodyStart, keys, result, isRange };
}

function entriesAt(source: Source, open: number): SpecialCase[] {
  const items = source.itemsAt(open).filter(({ start, end }) => end > start);
  return items.slice(0, MAX_CASES).flatMap(({ start, end }) => {
    const key = expressionAt(source, start);
    const isPair = source.bare[start + key.length] === ":" && start + key.length < end;
    const last = isPair
      ? undefined
      : "([".includes(source.bare.charAt(start))
        ? source.itemsAt(start).at(-1)
        : undefined;
    const valueStart = isPair ? start + key.length + 1 : last?.start;
    if (valueStart === undefined || !isConstant(source.text.slice(start, end))) return [];
    const keys = literalsIn(source.text.slice(start, valueStart));
    return keys.length === 0
      ? []
      : [
          {
            start,
            end,
            keys,
            result: literalsIn(source.text.slice(valueStart, end)),
            table: { start: open, size: items.length },
          },
        ];
  });
}
