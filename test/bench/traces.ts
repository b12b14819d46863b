const WORDS = "request handler returned value for module cache entry while parsing config index".split(" ");

function outputLine(index: number): string {
  const words = Array.from({ length: 7 }, (_, place) => WORDS[(index * 7 + place * place) % WORDS.length]);
  return `src/app/part_${index % 97}.py:${index % 811}: ${words.join(" ")}\n`;
}

function output(bytes: number, firstLine = 0): string {
  const lines = [];
  for (let length = 0; length < bytes; length += lines.at(-1).length)
    lines.push(outputLine(firstLine + lines.length));
  return lines.join("");
}

const COMMANDS = [
  (n) => `grep -rn "handler_${n}" src | head -80`,
  (n) => `cd /repo && sed -n '${n},${n + 60}p' src/app/part_${n % 97}.py`,
  (n) => `sed -i 's/limit = ${n}/limit = ${n + 1}/' src/app/part_${n % 97}.py`,
  (n) => `python -m pytest tests/test_part_${n % 97}.py -q 2>&1 | tail -60`,
];

// One character outside Latin-1, as real traces have, doubles the memory that the whole text takes.
const TASK =
  "[USER]\nThe cache returns stale entries. Fix it without changing the tests — they’re right.\n\n";

function exchange(index: number, result: string): string {
  const command = COMMANDS[index % COMMANDS.length](index);
  return `[ASSISTANT]\n\`\`\`bash\n${command}\n\`\`\`\n\n[TOOL]\n${result}\n`;
}

/** About `bytes` long, in commands and their results. */
export function traceOfSteps(steps: number, bytes: number): string {
  const exchanges = Math.ceil(steps / 2);
  const resultBytes = Math.max(1, bytes / exchanges - exchange(0, "").length);
  const parts = Array.from({ length: exchanges }, (_, index) => exchange(index, output(resultBytes, index)));
  return TASK + parts.join("");
}

export function traceOfOneOutput(bytes: number): string {
  return traceOfSteps(2, bytes);
}

export function traceOfOneLine(bytes: number): string {
  return TASK + exchange(0, `${output(bytes).replaceAll("\n", " ")}\n`);
}
