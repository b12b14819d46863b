import { randomInt } from "node:crypto";
import * as vscode from "vscode";
import { DEFAULT_AUDIT_SIZE } from "../../core/review/audit";
import { auditQueueId } from "../../core/review/queue-ids";
import { registerCommands, type Host } from "../commands";
import { askWholeNumber, STAYS_OPEN } from "../prompts";
import { pickDataset, recordsIn, whenScanned } from "../selection";
import { openQueue } from "../tree/activate";
import { syncAudits } from "../workspace/queue-lists";

export function activateAudit(host: Host): void {
  registerCommands(host, { drawAudit: () => drawAudit(host) });
}

async function drawAudit(host: Host): Promise<void> {
  const dataset = await pickDataset(host);
  if (!dataset || !(await whenScanned(host))) return;
  const records = recordsIn(host, dataset);
  const title = "Draw an audit sample";
  const size = await askWholeNumber({
    title,
    prompt:
      "How many tasks to label blind. Judge the dataset first: the sample is stratified by the verdicts.",
    value: String(Math.min(DEFAULT_AUDIT_SIZE, records.length)),
  });
  if (!size) return;
  const today = new Date().toISOString().slice(0, 10);
  const name = (
    await vscode.window.showInputBox({ ...STAYS_OPEN, title, prompt: "The audit's name.", value: today })
  )?.trim();
  if (!name) return;
  await host.jobs.run((jobs) => jobs.audit({ name, size, seed: randomInt(2 ** 32) }), { records });
  syncAudits(host);
  const list = host.queues.find(auditQueueId(name));
  if (list) await openQueue(host, list);
}
