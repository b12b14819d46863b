import type * as vscode from "vscode";
import type { ViewCommand } from "../protocol";
import type { JobRunner } from "./jobs";
import type { Judging } from "./judge/judging";
import type { Annotator } from "./labels/annotator";
import type { Labelling } from "./labels/labelling";
import type { Blindness } from "./workspace/blindness";
import type { Navigation } from "./workspace/navigation";
import type { QueueBoard } from "./workspace/queue-board";
import type { ReviewContextSource } from "./workspace/review-context";
import type { TaskNames } from "./workspace/task-names";
import type { TaskStore } from "./workspace/task-store";

/** What the features share. A task is always named by its folder, `task.dir`. */
export interface Services {
  log: vscode.LogOutputChannel;
  jobs: JobRunner;
  tasks: TaskStore;
  annotator: Annotator;
  blindness: Blindness;
  names: TaskNames;
  review: ReviewContextSource;
  queues: QueueBoard;
  navigation: Navigation;
  labelling: Labelling;
  judging: Judging;
}

/** A task of the store, or a trace file that belongs to no task and is shown read-only. */
export type ReviewTarget = { dir: string } | { file: string };

export type PanelCommand = ViewCommand;

export interface PanelHost {
  /** What the panel last used is showing. */
  readonly target: ReviewTarget | undefined;
  open(target: ReviewTarget, options?: { beside?: boolean }): Promise<void>;
  /** Does what the command's key does, with the note and categories being drafted. */
  run(command: PanelCommand): Promise<void>;
}
