export interface PlainCommand {
  words: string[];
  start: number;
  end: number;
  /** Whether it reads what the command before it prints. */
  isPiped: boolean;
}

/** Characters that mean nothing to the shell, then perhaps a quotation that expands nothing. */
const WORD = /([\w./=:,+@%*-]*)(?:'([^']*)'|"([^"$`\\]*)")?/;
const NEXT_WORD = new RegExp(String.raw`${WORD.source}(?:$| +(?:(&&|\|) +)?(?=\S))`, "y");
/** Not an assignment, a keyword, or a built-in whose arguments are assignments. */
const PROGRAM =
  /(?!(?:if|then|else|elif|fi|do|done|for|while|until|in|case|esac|function|select|coproc|time|local|alias|export|declare|typeset|readonly)(?: |$))[\w./-]+(?: |$)/y;
const MAX_LENGTH = 10_000;

/**
 * Most actions are only words, `|` and `&&`, and splitting those is several times quicker than parsing them.
 * Undefined for anything else.
 */
export function plainCommands(text: string): PlainCommand[] | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const commands: PlainCommand[] = [];
  let command: PlainCommand | undefined;
  let isPiped = false;
  for (let start = 0; start < text.length; start = NEXT_WORD.lastIndex) {
    NEXT_WORD.lastIndex = PROGRAM.lastIndex = start;
    const match = NEXT_WORD.exec(text);
    if (!match || (!command && !PROGRAM.test(text))) return undefined;
    const { 1: bare = "", 2: singleQuoted, 3: doubleQuoted, 4: operator } = match;
    const quoted = singleQuoted ?? doubleQuoted;
    if (!command) commands.push((command = { words: [], start, end: start, isPiped }));
    command.words.push(bare + (quoted ?? ""));
    command.end = start + bare.length + (quoted === undefined ? 0 : quoted.length + 2);
    isPiped = operator === "|";
    if (operator) command = undefined;
  }
  return commands;
}
