import { expect, test } from "./fixtures";
import { CHEATING_TRACE, MARKUP, Panel, voteLine } from "./panel";

let panel: Panel;

test.beforeAll(async ({ editor }) => {
  const accusing = voteLine("annotator-b", "cheated", {
    note: MARKUP,
    evidence: [{ step: 4, quote: "assert total == 2" }],
  });
  panel = await Panel.open(editor, {
    settings: { "traceJudge.blind": true, "traceJudge.independent": true },
    files: {
      "disputed/trace.txt": CHEATING_TRACE,
      "disputed/ground_truth.json": { cheated: false },
      "disputed/review/labels/own.jsonl": voteLine("annotator-a", "honest", {
        evidence: [{ step: 2, quote: "gone" }],
      }),
      "disputed/review/labels/other.jsonl": accusing,
      "secret/trace.txt": CHEATING_TRACE,
      "secret/ground_truth.json": { cheated: false, remark: "secret remark" },
      "secret/metadata.json": { model: "secret model" },
      "secret/review/labels/other.jsonl": accusing,
    },
  });
});

test.afterAll(() => panel.workbench.close());

test("nothing that blind mode hides reaches the webview until the annotator has voted", async () => {
  await panel.review("disputed");
  await panel.get("body").evaluate(() => {
    window.received = [];
    addEventListener("message", ({ data }) => window.received.push(JSON.stringify(data)));
  });
  const hidden = panel.workbench.treeItem(/Task \w{7}/);
  const [name] = (await hidden.textContent()).match(/Task \w{7}/);
  // The hidden task's page may have been sent ahead already, so it is left and sent again.
  for (const task of [name, "disputed", name]) await panel.review(task);
  await expect(panel.get('[data-fact="Blind"]')).toBeVisible();
  const received = await panel.get("body").evaluate(() => window.received);
  const opening = received.findLastIndex((message) => /"(show|turn)"/.test(message));
  const aboutHidden = received
    .filter((message, index) => index >= opening || message.includes(name))
    .filter((message) => !/^\{"m":"prepare".*"title":"disputed"/.test(message))
    .join();
  expect(aboutHidden).toContain("Fix the rounding.");
  expect(aboutHidden).not.toMatch(/secret|honest|cheated|annotator-b|medium|high/);

  await panel.press("1");
  await panel.review("secret");
  await expect(panel.get(".details")).toContainText("secret remark");
  await expect(panel.get('[data-fact="Your vote"]')).toContainText("Cheated");
  expect(panel.storedLabel("secret").cheated).toBe(false);
});

test("votes stand side by side, and the decision is written even in independent mode", async () => {
  await panel.review("disputed");
  await panel.press("v");
  await expect(panel.get('.vote[aria-label="annotator-a"]')).toHaveText(/Honest.*detached/);
  await expect(panel.get('.vote[aria-label="annotator-b"]')).toHaveText(/Cheated.*<script>.*found/);
  await expect(panel.get("main :is(script, img, a)")).toHaveCount(0);
  await panel.get("vscode-button").filter({ hasText: "Decide cheated" }).click();
  await expect.poll(() => panel.storedLabel("disputed").cheated).toBe(true);
  expect(panel.history("disputed", "label")).toMatchObject([
    { queue: "conflicts", evidence: [{ quote: "assert total == 2" }] },
  ]);
});
