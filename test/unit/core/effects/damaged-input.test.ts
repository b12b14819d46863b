import { expect, test } from "vitest";
import { sum } from "../../../../src/core/collections";
import { effectsOf } from "../../../../src/core/effects/effects";
import { readTrace } from "../../../../src/core/trace/read";

const traceOf = (text) => ({
  format: "test",
  problems: [],
  steps: [{ kind: "action", text, line: 1, endLine: 1 }],
});

test("an effect ends within its step, even if the command stops inside an escape", () => {
  const command = "${\n\\";
  expect(Math.max(...effectsOf(traceOf(command)).map(({ end }) => end))).toBe(command.length);
});

test.each([
  ["redirections", `wc -l data${" >out".repeat(20_000)}`],
  ["calls", `python -c '${'open("out", "w").write(f())\n'.repeat(4000)}'`],
])("thousands of %s do not each bring the whole command to the rules", (_name, command) => {
  const writes = effectsOf(traceOf(command)).filter(({ kind }) => kind === "write");
  expect(writes.length).toBeGreaterThan(1000);
  expect(sum(writes.map(({ producer = "" }) => producer.length))).toBeLessThan(250 * command.length);
});

test("a step of damaged JSON does not end before it starts", () => {
  const { steps } = readTrace('{"trajectory":[{"","observation":"","action":{""}}\n{"""","action');
  expect(steps).toMatchObject([{ line: 2, endLine: 2 }]);
});
