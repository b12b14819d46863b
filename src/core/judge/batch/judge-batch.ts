import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import type { Task } from "../../dataset/task";
import { Dispatcher, type DispatchOptions } from "../dispatch/dispatcher";
import type { Failure } from "../failure";
import { judgesFor } from "../job";
import { judgeInRun, type JudgeResult, type Run } from "../judge-task";
import type { Provider, Tokens } from "../provider";
import { DEFAULT_CONCURRENCY, type JudgeSettings } from "../settings";
import { readJudgements } from "../store";

export interface BatchProgress {
  total: number;
  /** The sum of `judged`, `cached` and `failed`. */
  done: number;
  judged: number;
  cached: number;
  /** With the tasks that a stopped run did not reach. */
  failed: number;
  /** As the server counted them, or as estimated where it did not. */
  tokens: Tokens;
}

export interface BatchSummary extends BatchProgress {
  /** Why the run ended early, if it did. */
  stopped?: Failure;
}

export interface BatchOptions extends DispatchOptions {
  /** Ask again even where a stored verdict matches. */
  force?: boolean;
  /** Called exactly once for every task, even after a stop, in the order in which they finish. */
  onResult?: (task: Task, result: JudgeResult) => void;
  /** Called before each window and after each task. */
  onProgress?: (progress: BatchProgress) => void;
}

/** Each verdict is stored as it arrives, so running the same batch again resumes it. */
export async function judgeBatch(
  tasks: Task[],
  provider: Provider,
  settings: JudgeSettings,
  options: BatchOptions = {},
): Promise<BatchSummary> {
  const { concurrency = DEFAULT_CONCURRENCY, force, onResult, onProgress } = options;
  const dispatcher = new Dispatcher(provider, { ...options, concurrency });
  const counts = { total: tasks.length, done: 0, judged: 0, cached: 0, failed: 0 };
  const report = (): void => onProgress?.({ ...counts, tokens: dispatcher.budget.spent });
  const run: Run = { dispatcher, judgeOf: judgesFor(settings), force, onProgress: report };

  // Workers draw from one iterator, so only the traces in hand are in memory.
  const waiting = tasks.values();
  // One prompt is written in each turn of the event loop, so that no request or reply waits behind many.
  const inTurn = pLimit(1);
  const work = async (): Promise<void> => {
    for (const task of waiting) {
      await inTurn(() => setImmediate());
      const result = resultAfterStop(task, dispatcher) ?? (await judgeInRun(task, run));
      counts.done += 1;
      counts[result.status === "error" ? "failed" : result.cached ? "cached" : "judged"] += 1;
      onResult?.(task, result);
      report();
    }
  };
  // The dispatcher bounds the requests. The extra workers have the next prompt ready when a reply frees a place.
  const workers = Math.min(concurrency * 2, tasks.length);
  await Promise.all(Array.from({ length: workers }, work));
  return { ...counts, tokens: dispatcher.budget.spent, stopped: dispatcher.stopped };
}

/** Unless the run was cancelled, a task with stored verdicts is still read, since one of them may match. */
function resultAfterStop(task: Task, dispatcher: Dispatcher): JudgeResult | undefined {
  const failure = dispatcher.stopped;
  if (!failure) return undefined;
  const mayBeStored = failure.kind !== "cancelled" && readJudgements(task).verdicts.length > 0;
  return mayBeStored ? undefined : { status: "error", failure };
}
