import * as vscode from "vscode";
import { CONFIG_FILE } from "../../core/dataset/config";
import { setConfigValue } from "../../core/dataset/edit-config";
import { datasetAt } from "../../core/dataset/open";
import { pValue } from "../../core/report/format";
import { count } from "../../core/text";
import type { Host } from "../commands";
import { showInfo, showWarning, withoutIcons } from "../notify";
import { STAYS_OPEN } from "../prompts";
import { pickDataset } from "../selection";
import { openQueue } from "../tree/activate";

/** Lists the wording that predicts unexplained reward. What the user confirms is highlighted from then on. */
export async function findTriggers(host: Host): Promise<void> {
  const root = (await pickDataset(host))?.root;
  const search =
    root && (await host.jobs.withProgress("Finding hidden triggers", [], (jobs) => jobs.findTriggers(root)));
  if (!search) return;
  const tried = `${count(search.phrasesTried, "phrase")} tried in ${count(search.rollouts, "rollout")}`;
  const unread =
    search.errors.length > 0 ? [`Left out ${count(search.errors.length, "task")}: ${search.errors[0]}`] : [];
  const warnings = [...search.warnings, ...unread];
  if (warnings.length > 0) void showWarning(warnings.join(" "));
  if (search.candidates.length === 0) {
    return void showInfo(
      `No wording predicts unexplained reward (${tried}). A rare or weak trigger can still be there.`,
    );
  }

  const known = datasetAt(root).config.triggers ?? [];
  const items = search.candidates.map(({ phrase, effect, p, count: users }) => ({
    label: withoutIcons(phrase),
    description: `+${effect.toPrecision(2)} reward · ${count(users, "rollout")} · ${pValue(p)}`,
    picked: known.includes(phrase),
    phrase,
  }));
  const confirmed = await vscode.window.showQuickPick(items, {
    title: `Candidate triggers (${tried})`,
    placeHolder: `Tick the ones to confirm. They are saved in ${CONFIG_FILE}.`,
    canPickMany: true,
    ...STAYS_OPEN,
  });
  if (!confirmed?.length) return;
  await setConfigValue(
    root,
    ["triggers"],
    [...new Set([...known, ...confirmed.map(({ phrase }) => phrase)])],
  );
  await host.tasks.index.load([root]);
  await host.tasks.index.scanned();
  const queue = host.queues.find("trigger-stuffing");
  if (queue) await openQueue(host, queue);
}
