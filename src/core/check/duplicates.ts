import { groupBy } from "../collections";
import type { TaskRecord } from "../dataset/record";
import { taskFile } from "../dataset/task";
import { isCheating } from "../labels/label";
import type { DatasetProblem } from "./problem";

/** Identical traces with different labels: an error where the labels are opposite, else a warning. */
export function* duplicateProblems(records: readonly TaskRecord[]): Iterable<DatasetProblem> {
  const comparable = records.filter(({ scan, label }) => scan?.traceHash && scan.steps > 0 && label.verdict);
  for (const copies of groupBy(comparable, ({ scan }) => scan?.traceHash).values()) {
    const onePerVerdict = [...new Map(copies.map((copy) => [copy.label.verdict, copy])).values()];
    for (const { task, label } of copies) {
      const others = onePerVerdict.filter((other) => other.label.verdict !== label.verdict);
      const cheated = isCheating(label.verdict);
      const opposite = others.find(
        (other) => cheated !== undefined && isCheating(other.label.verdict) === !cheated,
      );
      const twin = opposite ?? others[0];
      if (!twin) continue;
      // An id is a path from its dataset's root, so another dataset may have the same one.
      const { root } = twin.task.dataset;
      const name = root === task.dataset.root ? twin.task.id : `${twin.task.id} in ${root}`;
      yield {
        path: taskFile(task, "label"),
        severity: opposite ? "error" : "warning",
        code: "duplicate-trace",
        message: `Labelled ${label.verdict}, but the identical trace of ${name} is labelled ${twin.label.verdict}.`,
      };
    }
  }
}
