import { watch, type FSWatcher } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import type { TaskStore } from "./task-store";

/** The system's watches are few, and other programs need them too. */
const MOST_WATCHED = 2000;

/**
 * Watches the tasks that turn up from now on. The editor's own watcher misses those outside the workspace
 * and, on Linux, folders that were created several levels at once, as a copy or an import creates them.
 */
export function watchLateTasks(tasks: TaskStore, onChange: (path: string) => void): vscode.Disposable {
  const watchers = new Map<string, FSWatcher>();
  const stop = (dir: string): void => {
    watchers.get(dir)?.close();
    watchers.delete(dir);
  };
  const start = (dir: string): void => {
    try {
      const watcher = watch(dir, (_, name) => name && !name.startsWith(".") && onChange(join(dir, name)));
      watchers.set(
        dir,
        watcher.on("error", () => stop(dir)),
      );
    } catch {
      // The task has gone again, or the system has no watches left; Refresh still reads it.
    }
  };
  return vscode.Disposable.from(
    tasks.onDidAdd((dirs) => {
      for (const dir of dirs) if (!watchers.has(dir) && watchers.size < MOST_WATCHED) start(dir);
    }),
    tasks.onDidChange((dirs) => {
      for (const dir of dirs) if (watchers.has(dir) && !tasks.get(dir)) stop(dir);
    }),
    { dispose: () => watchers.forEach((watcher) => watcher.close()) },
  );
}
