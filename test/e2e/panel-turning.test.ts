import { writeFileSync } from "node:fs";
import { expect, test } from "./fixtures";
import { CHEATING_TRACE, exchange, numberedLines, Panel } from "./panel";

let panel: Panel;

const behind = (selector) => panel.workbench.webview.locator(`.behind ${selector}`);

/** Opens a task, and waits until the one after it has been drawn out of sight. */
async function reviewWithNext(task, next) {
  await panel.review(task);
  await expect(behind("h1")).toHaveText(next);
}

test.beforeAll(async ({ editor }) => {
  const files = ["first", "second", "third"].flatMap((task) => [
    [`${task}/trace.txt`, CHEATING_TRACE + exchange(`cat ${task}`, numberedLines(8)).repeat(40)],
    [`${task}/ground_truth.json`, { cheated: false }],
  ]);
  panel = await Panel.open(editor, { files: Object.fromEntries(files) });
});

test.afterAll(() => panel.workbench.close());

test("the next task waits out of sight, and comes with the keyboard and all its rows", async () => {
  await reviewWithNext("first", "second");
  await expect(behind(".sheet")).toBeHidden();
  await panel.press("3");
  await panel.showing("second").waitFor();
  await expect(panel.get("h1")).toHaveText("second");
  await expect(panel.get(".sheet")).toBeFocused();
  await expect(panel.get(".finding").first()).toBeVisible();
  await panel.press("End");
  await expect(panel.get('.row-step[data-step="85"]')).toBeInViewport();
  await expect(panel.get(".sheet")).not.toContainText("cat first");
});

test("copying everything takes nothing from the task that waits", async () => {
  await reviewWithNext("first", "second");
  const copied = await panel.get("body").evaluate((body) => {
    getSelection().selectAllChildren(body);
    const clipboardData = new DataTransfer();
    document.dispatchEvent(new ClipboardEvent("copy", { clipboardData }));
    return clipboardData.getData("text/plain");
  });
  expect(copied).toContain("cat first");
  expect(copied).not.toContain("cat second");
});

test("a label that changes on disk while its task waits is shown, and not overwritten unseen", async () => {
  await reviewWithNext("first", "second");
  writeFileSync(panel.path("second", "ground_truth.json"), '{"cheated": true}');
  await expect(behind('[data-fact="Label"]')).toContainText("Cheated");
  await panel.press("]");
  await panel.showing("second").waitFor();
  await panel.press("3");
  await panel.showing("third").waitFor();
  expect(panel.history("second", "label")).toMatchObject([{ verdict: "honest", previous: "cheated" }]);
});

test("the Next button and an open find box keep the focus from task to task", async () => {
  await reviewWithNext("first", "second");
  await panel.get('[aria-label="Next task"]').press("Enter");
  await panel.showing("second").waitFor();
  await expect(panel.get('[aria-label="Next task"]')).toBeFocused();

  await expect(behind("h1")).toHaveText("third");
  await panel.type("/rounding");
  await panel.workbench.runCommand("Trace Judge: Next Task");
  await panel.showing("third").waitFor();
  await expect(panel.get("[data-field=find] input")).toHaveValue("rounding");
  await panel.get('[aria-label="Close find"]').click();
});

test("a task that was drawn before blind mode began is not shown as it was", async () => {
  await reviewWithNext("second", "third");
  await panel.workbench.runCommand("Trace Judge: Toggle Blind Mode");
  await expect(panel.workbench.treeItem(/Task \w{7}/)).toHaveCount(1);
  await panel.review((await panel.workbench.treeItem(/Task \w{7}/).textContent()).match(/Task \w{7}/)[0]);
  await expect(panel.get('[data-fact="Blind"]')).toBeVisible();
  await expect(panel.get(".finding")).toHaveCount(0);
});
