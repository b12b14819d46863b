import type { TaskList } from "../../core/browse/task-list";
import { auditQueue } from "../../core/review/audit";
import { readAudits } from "../../core/review/audit-file";
import { QUEUES, type Queue } from "../../core/review/queues";
import { showWarning } from "../notify";
import type { Services } from "../services";

export function addBuiltInQueues(services: Services): void {
  for (const queue of QUEUES) {
    services.queues.put(listOf(queue, queue.id === "unlabelled" ? "unlabelled" : "queue", services));
  }
}

/** Lists the audits saved with the datasets, and no others. */
export function syncAudits(services: Services): void {
  const { tasks, queues } = services;
  const audits = tasks.datasets
    .flatMap(({ root }) => readAudits(root, ({ message }) => void showWarning(message)))
    .map((audit) => listOf(auditQueue(audit), "audit", services));
  for (const { id, kind } of queues.lists) {
    if (kind === "audit" && !audits.some((audit) => audit.id === id)) queues.remove(id);
  }
  for (const audit of audits) queues.put(audit);
}

function listOf(queue: Queue, kind: TaskList["kind"], { review }: Services): TaskList {
  const { id, title, description, opensOn } = queue;
  return {
    id,
    title,
    description,
    kind,
    opensOn,
    includes: (record) => queue.includes(record, review.context),
    rank: queue.rank && ((record) => queue.rank?.(record, review.context) ?? 0),
  };
}
