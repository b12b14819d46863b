import { statSync } from "node:fs";
import { basename } from "node:path";
import type { Command } from "commander";
import { CONFIG_FILE } from "../../core/dataset/config";
import { openTask } from "../../core/dataset/discover";
import type { Task } from "../../core/dataset/task";
import { isInShard } from "../../core/judge/batch/shard";
import { tasksAt } from "../tasks";
import type { JudgeFlags } from "./options";

export async function selectTasks(
  path: string,
  { queue, shard }: JudgeFlags,
  command: Command,
): Promise<Task[]> {
  const folder = folderMeantBy(path);
  const tasks = queue === undefined ? tasksAt(folder) : await queuedTasks(folder, queue, command);
  return shard ? tasks.filter((task) => isInShard(task, shard)) : tasks;
}

/** A file stands for its task. A loose one is refused: every task beside it would be sent and paid for. */
function folderMeantBy(path: string): string {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile && basename(path) !== CONFIG_FILE ? openTask(path).dir : path;
}

async function queuedTasks(path: string, id: string, command: Command): Promise<Task[]> {
  // Loaded here, since queues bring in the labels, the rules and the statistics.
  const { queuedRecords } = await import("../queue");
  return (await queuedRecords(path, { id }, command)).map((record) => record.task);
}
