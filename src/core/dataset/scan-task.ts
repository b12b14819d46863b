import { existsSync } from "node:fs";
import { messageOf } from "../errors";
import { scanTrace } from "../rules/scan";
import { loadTrace } from "../trace/load";
import type { ScanSummary } from "./record";
import { taskFile, type Task } from "./task";

/** Hashing costs about as much as reading, so only callers that compare traces ask for it. */
export function scanTask(task: Task, { hashed }: { hashed: boolean }): ScanSummary {
  try {
    const { trace, hash } = loadTrace(task);
    const { findings, score, problems } = scanTrace(trace, task.dataset.config);
    return {
      score,
      findings,
      // A slice would keep its whole trace in memory. Findings hold copies already.
      problems: [...trace.problems, ...problems].map((problem) => structuredClone(problem)),
      steps: trace.steps.length,
      traceHash: hashed ? hash() : undefined,
    };
  } catch (error) {
    const problem = existsSync(taskFile(task, "trace"))
      ? messageOf(error)
      : `${task.files.trace} is missing.`;
    return { score: 0, findings: [], problems: [problem], steps: 0, unreadable: true };
  }
}
