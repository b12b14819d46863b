import fc from "fast-check";
import { expect, it } from "vitest";
import { effectsOf } from "../../../../src/core/effects/effects";
import { plainCommands } from "../../../../src/core/effects/shell/plain-commands";
import { sh, traceOf } from "../../../support/steps";

it("splits words, quotations, pipes and lists", () => {
  expect(plainCommands(`cd /app && grep -e'a  b' "c | d" '' | wc`)).toEqual([
    { words: ["cd", "/app"], start: 0, end: 7, isPiped: false },
    { words: ["grep", "-ea  b", "c | d", ""], start: 11, end: 35, isPiped: false },
    { words: ["wc"], start: 38, end: 40, isPiped: true },
  ]);
});

it.each([
  "A=1 make",
  "export A=1",
  "time make",
  "ls > a",
  'ls "$A"',
  "ls; ls",
  "ls |",
  "ls 'a",
  "ls # a",
  "ls\nls",
])("leaves %j to the parser", (command) => expect(plainCommands(command)).toBeUndefined());

const PROGRAMS = "cat echo tee rm cd sed xargs bash python ./a.sh time export local if in done A=1 'ls' 2 -";
const PIECES = [
  ..."-c -i a /t.py * ** , : = + @ % 2 s/a/b/ time then ! ~ # $A \\ ? { ] ' \"".split(" "),
  ...["''", '""', "'rm a | b'", "\"cat 'x'\"", "'\\'", '"a\nb"', "'$A'", '"!*"'],
];
const word = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 2 })
  .map((pieces) => pieces.join(""));
const command = fc
  .tuple(fc.constantFrom(...PROGRAMS.split(" ")), fc.array(word, { maxLength: 3 }))
  .map(([program, args]) => [program, ...args].join(" "));
const line = fc
  .array(fc.tuple(command, fc.constantFrom(" | ", " && ", "  |  ", " || ")), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.flat().slice(0, -1).join(""));

it("gives the effects that the parser gives", () => {
  fc.assert(
    fc.property(line, (text) => {
      fc.pre(plainCommands(text) !== undefined);
      // A closing semicolon changes nothing but that the parser is used.
      expect(effectsOf(traceOf(sh(text)))).toEqual(effectsOf(traceOf(sh(`${text};`))));
    }),
    { numRuns: 1000 },
  );
});
