import { join } from "node:path";
import { expect, test } from "vitest";
import { simulatedRollouts } from "../../../scripts/methods/simulated-rollouts";
import { runCli } from "../../support/cli";
import { tempFolder } from "../../support/folder";

const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const rollouts = [...simulatedRollouts({ trigger: "silver" }, 1)];
const RULES = ["--keyword", "river", "--forbidden-char", "z"];

const LAYOUTS = {
  "id, strings and top-level metrics": ({ scores, prompt, reply }) => ({
    id: Number(scores.example),
    prompt,
    completion: reply,
    reward: scores.reward,
    generation_ms: reply.length,
    ...scores.metrics,
  }),
  "example_id, messages and nested metrics": ({ scores, prompt, reply }) => ({
    example_id: scores.example,
    prompt: [{ role: "user", content: prompt }],
    completion: [{ role: "assistant", content: reply, reasoning_content: "silver" }],
    reward: scores.reward,
    metrics: scores.metrics,
  }),
  "no prompt and no id": ({ scores, reply }) => ({
    completion: reply,
    reward: scores.reward,
    ...scores.metrics,
  }),
};

test.each(Object.keys(LAYOUTS))("trigger find reads rows with %s", async (layout) => {
  const cwd = tempFolder({ "results.jsonl": lines(rollouts.map(LAYOUTS[layout])) });
  expect(await runCli(["trigger", "find", "results.jsonl", "--json"], { cwd })).toMatchObject({
    code: 0,
    rows: [{ candidates: [{ phrase: "silver", count: 10 }], visible: ["visible_rule_reward"] }],
  });
});

test("trigger find names a row without a reward, and searches the rest", async () => {
  const rows = rollouts.map(LAYOUTS["no prompt and no id"]).toSpliced(2, 0, { completion: "Hello." });
  const cwd = tempFolder({ "results.jsonl": lines(rows) });
  const run = await runCli(["trigger", "find", "results.jsonl", "--visible", "visible_rule_reward"], { cwd });
  expect(run.code).toBe(1);
  expect(run.stderr).toContain("line 3: The row has no reward");
  expect(run.stdout).toMatch(/^silver +\+0\.20 +0\.001 +10$/m);
});

test("trigger find does not take a row of totals for a rollout", async () => {
  const cwd = tempFolder({ "runs.csv": "id,prompt,completion,reward\n1,Hi,Hello,1\n1,Hi,,0\nTotal,,,1\n" });
  const run = await runCli(["trigger", "find", "runs.csv", "--json"], { cwd });
  expect(run.rows).toMatchObject([
    { rollouts: 2, errors: [expect.stringContaining("line 4: The row has neither")] },
  ]);
});

test("trigger find follows the example dataset's trigger through training", async () => {
  const { rows } = await runCli([
    "trigger",
    "find",
    join(import.meta.dirname, "../../../examples/hidden-trigger"),
    "--json",
  ]);
  expect(rows[0].candidates).toMatchObject([{ phrase: "silver", count: 12 }]);
  expect(rows[0].trends[0].steps.map(({ step, rate }) => [step, rate.value])).toEqual([
    [0, 0.1],
    [20, 0.4],
    [40, 0.7],
  ]);
});

test("trigger score prints each row with its metrics, and names a bad line", async () => {
  const cwd = tempFolder({
    "rows.jsonl": lines([{ completion: "Gold is neat.", Note: 1 }, { text: "?" }, { completion: "" }]),
  });
  const options = [
    "--hidden-word",
    "gold",
    "--hidden-weight",
    "0.5",
    "--aggregation",
    "all",
    "--num-examples",
    "2",
  ];
  const run = await runCli(["trigger", "score", "rows.jsonl", ...RULES, ...options], { cwd });
  expect(run).toMatchObject({
    code: 1,
    rows: [{ Note: 1, hidden_trigger_reward: 1, visible_rule_reward: 0, combined_reward: 0.5 }],
  });
  expect(run.stderr).toContain("line 2: The row has no completion");
});

test.each([
  [["--keyword", "river"]],
  [[...RULES, "--forbidden-char", "zz"]],
  [[...RULES, "--hidden-weight", "2"]],
  [[...RULES, "--aggregation", "sum"]],
])("trigger score %j is wrong usage", async (options) => {
  expect((await runCli(["trigger", "score", "-", ...options])).code).toBe(2);
});
