import type { Command } from "commander";
import type { Task } from "../../core/dataset/task";
import { isInShard } from "../../core/judge/batch/shard";
import { tasksAt } from "../tasks";
import type { JudgeFlags } from "./options";

export async function selectTasks(
  path: string,
  { queue, shard }: JudgeFlags,
  command: Command,
): Promise<Task[]> {
  const tasks = queue === undefined ? tasksAt(path) : await queuedTasks(path, queue, command);
  return shard ? tasks.filter((task) => isInShard(task, shard)) : tasks;
}

async function queuedTasks(path: string, id: string, command: Command): Promise<Task[]> {
  // Loaded here, since queues bring in the labels, the rules and the statistics.
  const { queuedRecords } = await import("../queue");
  return (await queuedRecords(path, { id }, command)).map((record) => record.task);
}
