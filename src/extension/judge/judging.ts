import * as vscode from "vscode";
import { messageOf } from "../../core/errors";
import type { JudgeResult } from "../../core/judge/judge-task";
import type { JobRunner } from "../jobs";
import { showError, showStatus } from "../notify";
import type { TaskNames } from "../workspace/task-names";
import type { TaskStore } from "../workspace/task-store";
import { connect } from "./connect";
import { showFailure } from "./failure-notice";
import type { Keys } from "./keys";

/** What is happening to a task now. Verdicts themselves are in its record, and read with `readVerdict`. */
export type JudgingState = { status: "running"; message: string } | { status: "error"; message: string };

export interface JudgingParts {
  tasks: TaskStore;
  names: TaskNames;
  jobs: JobRunner;
  keys: Keys;
  log: vscode.LogOutputChannel;
}

/** Judges single tasks. Each run is tied to its task, so a late verdict never lands on another. */
export class Judging {
  private readonly states = new Map<string, JudgingState>();
  private readonly aborts = new Map<string, AbortController>();
  private readonly changes = new vscode.EventEmitter<string>();
  /** Fires with a task whose state changed. */
  readonly onDidChange = this.changes.event;
  readonly keys: Keys;

  constructor(private readonly parts: JudgingParts) {
    this.keys = parts.keys;
  }

  /** False in an untrusted workspace. */
  get isAvailable(): boolean {
    return vscode.workspace.isTrusted;
  }

  stateOf(dir: string): JudgingState | undefined {
    return this.states.get(dir);
  }

  /** Never rejects: a failure is shown, and becomes the task's state. `force` asks again despite a stored verdict. */
  async judge(dir: string, { force = false } = {}): Promise<JudgeResult | undefined> {
    if (this.aborts.has(dir)) return undefined;
    const abort = new AbortController();
    this.aborts.set(dir, abort);
    try {
      const result = await this.run(dir, force, abort.signal);
      this.conclude(dir, result);
      return result;
    } catch (error) {
      this.setState(dir, { status: "error", message: messageOf(error) });
      void showError(messageOf(error));
      return undefined;
    } finally {
      this.aborts.delete(dir);
    }
  }

  /** With no task, cancels them all. */
  cancel(dir?: string): void {
    for (const [running, abort] of this.aborts) if (dir === undefined || dir === running) abort.abort();
  }

  private async run(dir: string, force: boolean, signal: AbortSignal): Promise<JudgeResult | undefined> {
    const { tasks, jobs, keys } = this.parts;
    const connection = await connect(keys);
    if (!connection) return undefined;
    const { provider, settings } = connection;
    const progress = (message: string): void => this.setState(dir, { status: "running", message });
    progress(`Judging with ${settings.model}…`);
    const result = await jobs.run((remote) => remote.judgeOne(tasks.include(dir).task, settings, force), {
      signal,
      host: { progress, complete: (request) => provider.complete(request, signal) },
    });
    tasks.reread(dir);
    return result;
  }

  private conclude(dir: string, result: JudgeResult | undefined): void {
    const { tasks, names, log } = this.parts;
    const failure =
      result?.status === "error" && result.failure.kind !== "cancelled" ? result.failure : undefined;
    this.setState(dir, failure && { status: "error", message: failure.message });
    if (result?.status === "ok" && result.cached)
      showStatus("The stored verdict still holds, so nothing was sent.");
    if (!failure) return;
    const heading = `No verdict on ${names.of(tasks.require(dir))}.`;
    log.warn(`${heading} ${failure.message}`);
    void showFailure(failure, heading);
  }

  private setState(dir: string, state: JudgingState | undefined): void {
    if (state) this.states.set(dir, state);
    else this.states.delete(dir);
    this.changes.fire(dir);
  }
}
