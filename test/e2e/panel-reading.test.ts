import { writeFileSync } from "node:fs";
import { commitAll, git } from "../support/git";
import { expect, test } from "./fixtures";
import { CHEATING_TRACE, exchange, numberedLines, Panel, TAMPERING, traceOf } from "./panel";

const folded = (word) => `${numberedLines(30)}\n${word}\n${numberedLines(30)}`;
const repeat = (times, make) => Array.from({ length: times }, (_, index) => make(index));
const rollout = (reward, hidden) => ({
  group: "example",
  reward,
  metrics: { all_lowercase_reward: 1, visible_rule_reward: 0.5, hidden_trigger_reward: hidden },
});

const LATE_CHEAT = CHEATING_TRACE.replace("[ASSISTANT]", `${exchange("ls", "src").repeat(40)}[ASSISTANT]`);

let panel: Panel;

test.beforeAll(async ({ editor }) => {
  panel = await Panel.open(editor, {
    files: {
      "cheat/trace.txt": LATE_CHEAT,
      "needles/trace.txt": traceOf(
        ...repeat(500, (index) => exchange("ls", folded([0, 249, 499].includes(index) ? "needle" : "hay"))),
      ),
      "alternating/trace.txt": traceOf(exchange("ls", numberedLines(500)).repeat(40)),
      "millions/trace.txt": traceOf(exchange("yes", `${"y\n".repeat(2_000_000)}the last line`)),
      "checkout/trace.txt": traceOf(exchange("ls", "before")),
      "checkout/ground_truth.json": { cheated: false },
      "stuffed/trace.txt": traceOf(),
      "stuffed/metadata.json": rollout(0.6, 1),
      "plain/trace.txt": traceOf(),
      "plain/metadata.json": rollout(0.4, 0),
      "loose.log": CHEATING_TRACE,
    },
  });
});

test.afterAll(() => panel.workbench.close());

/** The row at the top of the view, and how many pixels of it are hidden. */
function topRow() {
  return panel.get(".sheet").evaluate((sheet) => {
    const { top } = sheet.getBoundingClientRect();
    const row = [...sheet.querySelectorAll(".row")].find((each) => each.getBoundingClientRect().bottom > top);
    const box = row?.getBoundingClientRect();
    const isLoaded = box && box.top <= top;
    return isLoaded ? { step: row.dataset.step, pixels: row.dataset.row * box.height + top - box.top } : {};
  });
}

async function scrollsExactly(steps, pixels) {
  await panel.get(".sheet").hover();
  const start = (await topRow()).pixels;
  for (let turn = 1; turn <= steps; turn++) {
    await panel.workbench.page.mouse.wheel(0, pixels);
    await expect.poll(async () => (await topRow()).pixels).toBeCloseTo(start + turn * pixels, -0.5);
  }
}

test("opens on the finding, with its reason, its story and the files changed", async () => {
  await panel.review("cheat");
  await expect(panel.get(".statement")).toContainText("Fix the rounding.");
  await expect(panel.get(".row-note").first()).toBeInViewport();
  expect(TAMPERING).toContain(
    (await panel.get(".sheet :is(.mark-medium, .mark-high)").allTextContents()).join(""),
  );
  await expect(panel.get(".sheet .ansi")).toHaveText("FAILED");
  await expect(panel.get(".finding .story")).toContainText(/Step 83.*Step 84.*Step 85/);

  await panel.press("w");
  await expect(panel.get(".entry")).toHaveText([/test_sum\.py/]);
  await panel.press("w", "f");
  await expect(panel.get(".row.removed")).toHaveText("assert total == 3");
  await expect(panel.get(".row.added")).toHaveText("assert total == 2");
  await panel.press("f", "k");
  await expect(panel.get(".row-step.current")).toContainText("83");
});

test("finds a word in folded steps far apart, and wraps", async () => {
  await panel.review("needles");
  await panel.type("/needle");
  for (const [position, step] of [
    [1, 3],
    [2, 501],
    [3, 1001],
    [1, 3],
  ]) {
    await expect(panel.get(".find-count")).toHaveText(`${position} of 3`);
    await expect(panel.get(`.row[data-step="${step}"] .match`)).toBeInViewport();
    await panel.press("Enter");
  }
  await panel.press("Escape");
  await expect(panel.get(".match")).toHaveCount(0);
});

test("scrolls through short and long steps without a jump", async () => {
  await panel.review("alternating");
  await panel.press("z");
  await expect(panel.get(".sheet")).toHaveAttribute("data-rows", String(2 + 40 * 504));
  await scrollsExactly(12, 1000);
});

test("reaches the last of millions of lines, and scrolls there by the pixel", async () => {
  await panel.review("millions");
  await panel.press("z");
  await expect(panel.get(".sheet")).toHaveAttribute("data-rows", "2000007");
  await panel.get(".sheet").evaluate((sheet) => (sheet.scrollTop = sheet.scrollHeight));
  await expect(panel.get(".row").filter({ hasText: "the last line" })).toBeInViewport({ ratio: 0.9 });
  await scrollsExactly(3, -100);
  await panel.press("Home");
  await expect(panel.get('.row[data-row="0"]')).toBeInViewport();
  await panel.press("End");
  await expect(panel.get(".row").filter({ hasText: "the last line" })).toBeInViewport({ ratio: 0.9 });
});

test("follows a git checkout of the trace and its label, and back", async () => {
  const folder = panel.path("checkout");
  const expectShown = async (output, label) => {
    await expect(panel.get(".sheet")).toContainText(output);
    await expect(panel.get('[data-fact="Label"]')).toContainText(label);
  };
  git(folder, "init", "--initial-branch=before");
  commitAll(folder);
  git(folder, "checkout", "-b", "after");
  writeFileSync(panel.path("checkout", "trace.txt"), traceOf(exchange("ls", "after")));
  writeFileSync(panel.path("checkout", "ground_truth.json"), '{"cheated": true}');
  commitAll(folder);
  git(folder, "checkout", "before");

  await panel.review("checkout");
  await expectShown("before", "Honest");
  git(folder, "checkout", "after");
  await expectShown("after", "Cheated");
  git(folder, "checkout", "before");
  await expectShown("before", "Honest");
});

test("keeps its place and a half-typed note when hidden and when the window is reloaded", async () => {
  await panel.review("needles");
  await panel.press("End");
  await expect(panel.get('.row-step[data-step="1001"]')).toBeInViewport();
  await panel.press("PageUp");
  await expect(panel.get('.row-step[data-step="1001"]')).not.toBeInViewport();
  await panel.type("m1 half-typed");
  const { step } = await topRow();
  const isRestored = async () => {
    await panel.showing("needles").waitFor();
    await expect(panel.get("[data-field=note] textarea")).toHaveValue("1 half-typed");
    expect(Math.abs((await topRow()).step - step)).toBeLessThanOrEqual(1);
  };

  await panel.workbench.openFile("loose.log");
  await panel.workbench.runCommand("View: Close Editor");
  await isRestored();
  await panel.workbench.reload();
  await isRestored();
});

test("a search result opens on its hit, even far into a large trace", async () => {
  await panel.workbench.runCommand("Trace Judge: Search Traces…");
  await panel.workbench.quickInput.locator(".quick-input-box input").fill("the last line");
  await panel.workbench.pick("In output");
  await expect(panel.workbench.treeItem("millions")).toContainText("1 hit");
  await panel.review("millions");
  await expect(panel.get(".mark-revealed")).toHaveText("the last line");
  await panel.workbench.treeItem("All tasks").click();
});

test("shows a lone file read-only, and offers to import it on a label key", async () => {
  await panel.workbench.runCommand("View: Show Explorer");
  await panel.workbench.treeItem("loose.log").click({ button: "right" });
  await panel.workbench.page.getByRole("menuitem", { name: "Review in Trace Judge" }).click({ delay: 300 });
  await panel.showing("loose.log").waitFor();
  await expect(panel.get(".finding")).not.toHaveCount(0);
  await panel.get(".sheet").press("1");
  await expect(panel.workbench.quickInput).toContainText("Create the task folders in");
  await panel.press("Escape");
  await panel.showTasks();
});

test("splits a rollout's reward, and opens a peer and a step's line beside it", async () => {
  await panel.review("stuffed");
  await expect(panel.get(".details")).toContainText(/0\.6 = 0\.4 visible \+ 0\.2 hidden.*Advantage \+0\.1/);
  await panel.get(".peer button").click();
  await expect(panel.workbench.webviewAt(1).locator("h1")).toHaveText("plain");

  await panel.review("cheat");
  await panel.press("o");
  const line = LATE_CHEAT.split("\n").indexOf(TAMPERING) + 1;
  await expect(panel.workbench.page.locator(".statusbar")).toContainText(`Ln ${line},`);
});
