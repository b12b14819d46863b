import { setTimeout } from "node:timers/promises";
import { count } from "../../../src/core/text";
import type { Workbench } from "../../support/editor/workbench";
import type { Benchmark } from "../bench";
import { hostBlockRow } from "../editor/blocks";
import type { HostStatus, StatusAfter } from "../editor/monitored-editor";
import { panelShowing } from "../editor/paint";
import { memoryRow, ratioRow } from "../figures";
import { manyTasks, numbered } from "../inputs";

const REBUILD_MS = 5000;

export const openManyTasks: Benchmark = async (bench) => {
  const size = bench.scaled(100_000);
  const tasks = count(size, "task");
  const dataset = manyTasks(bench.scratch, size);
  return (await bench.editor()).inWindow(dataset, async (workbench, after) => {
    const firstRowAt = await workbench.page.evaluate(async () => {
      const row = '[id="workbench.view.extension.traceJudge"] [role="treeitem"][aria-label*="run-"]';
      while (!document.querySelector(row)) await new Promise((resolve) => setTimeout(resolve, 20));
      return Date.now();
    });
    const status = await after("scannedAt");
    const [firstRows, indexed] = [firstRowAt, status.indexedAt].map((at) => at - status.activatedAt);
    const working = await workOn(workbench, after);
    const reporting = await openReport(workbench, after);
    return [
      ratioRow(`First rows of ${tasks} in the tree`, firstRows, "every label indexed", indexed),
      memoryRow(`Peak memory of the extension host, ${tasks} with findings`, status.peakBytes, 500),
      hostBlockRow(`indexing and scanning ${tasks}`, status, status.activatedAt),
      memoryRow(`Peak memory of the extension host, labelling among ${tasks}`, working.peakBytes, 500),
      hostBlockRow(`labelling among ${tasks}`, working, status.at),
      memoryRow(`Peak memory of the extension host, the report on ${tasks}`, reporting.peakBytes, 500),
      hostBlockRow(`the report on ${tasks}`, reporting, working.at),
    ];
  });
};

/** Labels a few tasks, checks the dataset as the extension does in each pause, and chooses the queue again. */
async function workOn(workbench: Workbench, after: StatusAfter): Promise<HostStatus> {
  await workbench.runCommand("Trace Judge: Review in Trace Judge");
  for (let index = 0; index < 5; index += 1) {
    await panelShowing(workbench, `run-0/${numbered(index)}`).waitFor();
    await workbench.onScreen(".sheet").press("3");
  }
  await workbench.runCommand("Trace Judge: Check Dataset");
  await workbench.notifications.filter({ hasText: "Found" }).waitFor();
  await workbench.treeItem("All tasks").click();
  await setTimeout(REBUILD_MS);
  return after("at");
}

async function openReport(workbench: Workbench, after: StatusAfter): Promise<HostStatus> {
  await workbench.runCommand("Trace Judge: Show Report");
  await workbench.page.getByRole("tab", { name: /Report/ }).waitFor();
  return after("at");
}
