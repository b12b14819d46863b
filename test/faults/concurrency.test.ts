import { mkdirSync, readdirSync, rmdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openTask } from "../../src/core/dataset/discover";
import { dismissFinding } from "../../src/core/labels/decisions";
import { writtenLabels } from "../../src/core/labels/detail";
import { readHistory, readLabelState } from "../../src/core/labels/state";
import { tempFolder } from "../support/folder";
import { commitAll, git } from "../support/git";
import { historyPaths, labelledDataset, labelText, relabel, taskWith } from "../support/labels";
import { buildLabeller } from "./spawn-labeller";

test("processes that label one task take turns, and each sees the label before its own", async () => {
  const runLabeller = buildLabeller();
  const task = taskWith({ cheated: false });
  const jobs = [
    { annotator: "annotator-a", verdicts: ["cheated", "honest"] },
    { annotator: "annotator-a", verdicts: ["attempted", "honest"] },
    { annotator: "annotator-b", verdicts: ["honest", "cheated"] },
  ];
  const events = await Promise.all(jobs.map((job) => runLabeller({ ...job, dir: task.dir, rounds: 10 })));

  const labels = writtenLabels(readHistory(task));
  expect(labels).toHaveLength(60);
  expect(labels.map(({ id }) => id).sort()).toEqual(
    events
      .flat()
      .map(({ labelled }) => labelled)
      .sort(),
  );
  const verdicts = labels.map(({ verdict }) => verdict);
  expect(labels.map(({ previous }) => previous)).toEqual(["honest", ...verdicts.slice(0, -1)]);
  expect(readLabelState(task).verdict).toBe(verdicts.at(-1));
});

test("a claim from another machine is waited for, unless it has gone quiet", async () => {
  const task = taskWith('{"cheated": false}');
  const claim = join(task.dir, ".trace-judge-lock-elsewhere-1-0");
  mkdirSync(claim);
  const labelling = relabel(task, "cheated");
  await sleep(100);
  expect(labelText(task)).toBe('{"cheated": false}');
  rmdirSync(claim);
  await labelling;

  mkdirSync(claim);
  utimesSync(claim, 0, 0);
  await relabel(task, "honest");
  expect(readdirSync(task.dir)).toEqual(["ground_truth.json", "review", "trace.txt"]);
});

test.each(["annotator-b", "annotator-a"])(
  "clones of annotator-a and %s merge with no conflict",
  async (other) => {
    const { root } = labelledDataset({ disputed: { cheated: false }, agreed: { cheated: false } });
    git(root, "init");
    commitAll(root);
    const [first, second] = [tempFolder(), tempFolder()];
    for (const [clone, annotator, verdict] of [
      [first, "annotator-a", "cheated"],
      [second, other, "honest"],
    ]) {
      git(clone, "clone", root, ".");
      await relabel(openTask(join(clone, "disputed")), verdict, { annotator, writes: false });
      await relabel(openTask(join(clone, "agreed")), "attempted", { annotator });
      await dismissFinding(
        openTask(join(clone, "agreed")),
        { rule: "r", step: 1, quote: verdict },
        annotator,
      );
      commitAll(clone);
    }

    git(first, "pull", "--no-rebase", "--no-edit", second);

    expect(git(first, "status", "--porcelain")).toBe("");
    const [disputed, agreed] = ["disputed", "agreed"].map((id) => openTask(join(first, id)));
    expect(historyPaths(disputed)).toHaveLength(2);
    expect(readHistory(disputed).map(({ verdict }) => verdict)).toEqual(["cheated", "honest"]);
    expect(readLabelState(disputed).votes).toHaveLength(other === "annotator-a" ? 1 : 2);
    expect(readLabelState(agreed)).toMatchObject({ verdict: "attempted", dismissals: { length: 2 } });
  },
);
