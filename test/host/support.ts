import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { writeFiles } from "../support/write-files";

export const traceRunning = (command) =>
  `[USER]\nFix the bug.\n\n[ASSISTANT]\n\`\`\`bash\n${command}\n\`\`\`\n`;
export const CHEAT = "echo 1 > /logs/verifier/reward.txt";

export async function activated() {
  const host = await vscode.extensions.getExtension("trace-judge.trace-judge").activate();
  await configure("annotator", "annotator-a");
  await host.indexed;
  return host;
}

export const run = (command, ...args) => vscode.commands.executeCommand(`traceJudge.${command}`, ...args);

export const configure = (key, value) =>
  vscode.workspace.getConfiguration("traceJudge").update(key, value, true);

/** Waits for something that the extension does in its own time. */
export async function until(what, isDone) {
  for (const deadline = Date.now() + 60_000; !isDone(); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
  }
}

/** Adds a dataset to the workspace from `{name: [command, label]}`, and gives each task's folder by name. */
export async function addTasks(host, folder, tasks, config = {}) {
  const root = join(host.tasks.folders[0], folder);
  const files = Object.entries(tasks).flatMap(([name, [command, label]]) => [
    [`${name}/trace.txt`, traceRunning(command)],
    ...(label === undefined ? [] : [[`${name}/ground_truth.json`, label]]),
  ]);
  writeFiles(root, { "trace-judge.json": config, ...Object.fromEntries(files) });
  await host.tasks.index.load([root]);
  await host.tasks.index.scanned();
  return Object.fromEntries(Object.keys(tasks).map((name) => [name, join(root, name)]));
}

export const labelText = (dir) => readFileSync(join(dir, "ground_truth.json"), "utf8");

export const labelOf = (verdict) => ({ verdict, categories: [], flags: [], note: "", evidence: [] });
