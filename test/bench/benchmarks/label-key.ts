import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Benchmark } from "../bench";
import { hostBlockRow, watchWebview } from "../editor/blocks";
import { timeKey, timeReview, timeTextEditor } from "../editor/paint";
import { median, ratioRow } from "../figures";
import { addTask, numbered, tracesIn } from "../inputs";

/** Faster than anyone reads a trace. The panel prefetches the next one meanwhile. */
const READING_MS = 700;

export const labelKey: Benchmark = async (bench) => {
  const dataset = join(bench.scratch, "label-key");
  const ids = tracesIn(bench.corpus)
    .slice(0, 4 * bench.runs + 1)
    .map((trace, index) => {
      copyFileSync(trace, addTask(dataset, numbered(index)));
      return numbered(index);
    });
  const [first, ...rest] = ids;

  return (await bench.editor()).inWindow(dataset, async (workbench, after) => {
    await after("scannedAt");
    await timeTextEditor(workbench, first);
    const textEditor = [];
    for (const id of rest) {
      await setTimeout(READING_MS);
      textEditor.push(await timeTextEditor(workbench, id));
    }

    await timeReview(workbench, first);
    await workbench.onScreen(".sheet").focus();
    const webviewBlockRow = await watchWebview(workbench);
    const since = Date.now();
    const panel = [];
    for (const id of rest) {
      await setTimeout(READING_MS);
      panel.push(await timeKey(workbench, "1", id));
    }
    assert.match(readFileSync(join(dataset, first, "ground_truth.json"), "utf8"), /"cheated": true/);

    return [
      ratioRow("Label key to the next trace painted", median(panel), "text editor", median(textEditor), 0.25),
      hostBlockRow("labelling", await after("at"), since),
      await webviewBlockRow("labelling"),
    ];
  });
};
