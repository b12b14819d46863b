import type { PlannedChange } from "./plan";

export function describeChange({ task, previous, label: { verdict } }: PlannedChange): string {
  const change =
    previous === verdict ? `${verdict}, with new details` : `${previous ?? "unlabelled"} → ${verdict}`;
  return `${task.id}: ${change}`;
}
