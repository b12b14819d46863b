import { basename } from "node:path";
import { describeChange } from "../../core/exchange/describe-change";
import type { Plan } from "../../core/exchange/plan";
import { count, oneLine } from "../../core/text";
import type { Host } from "../commands";
import { withCancellableProgress } from "../jobs";
import { showInfo, showWarning } from "../notify";
import { askPath } from "../prompts";

/** Previews what a table of labels would change, and applies it once the user agrees. One undo takes it back. */
export async function applyLabelsFromFile(host: Host, clicked: unknown): Promise<void> {
  const { tasks, jobs, documents, labelling } = host;
  const filters = { "Tables of labels": ["csv", "tsv", "txt", "jsonl", "json"] };
  const file = await askPath(clicked, { title: "Apply labels from", openLabel: "Preview", filters });
  await host.indexed;
  const plan =
    file && (await jobs.withProgress("Reading the labels", tasks.all(), (remote) => remote.planTable(file)));
  if (!plan) return;

  await documents.show(`Preview of ${basename(file)}`, previewOf(plan));
  if (plan.changes.length === 0) return void showInfo(`Nothing would change. ${summaryOf(plan)}`);
  const question = `Apply ${count(plan.changes.length, "label")} from ${basename(file)}?`;
  // Not modal, so that the preview can be scrolled first.
  if ((await showWarning(`${question} ${summaryOf(plan)}`, "Apply", "Cancel")) !== "Apply") return;
  const annotator = await host.annotator.confirmed();
  if (!annotator) return;

  const { applied, errors } = await withCancellableProgress("Applying labels", (progress, signal) =>
    jobs.run((remote) => remote.applyTable(plan, annotator), { signal, host: { progress } }),
  );
  labelling.undoStack.push(applied.map(({ task, entryId }) => ({ dir: task.dir, entryId })));
  await tasks.rereadAll(applied.map(({ task }) => task.dir));
  const done = `Applied ${count(applied.length, "label")}.`;
  if (errors.length === 0) return void showInfo(done);
  await documents.show("Labels not applied", errorLines(errors));
  void showWarning(`${done} ${errors.length} could not be saved.`);
}

function summaryOf({ unchanged, unmatched, errors }: Plan): string {
  return `${count(unchanged.length, "row")} unchanged, ${count(unmatched.length, "id")} matched nothing, ${count(errors.length, "error")}.`;
}

function previewOf(plan: Plan): string[] {
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", `${heading} (${lines.length})`, ...lines.map((line) => `  ${line}`)] : [];
  return [
    `Nothing has been written yet. ${summaryOf(plan)}`,
    ...section("Errors", errorLines(plan.errors)),
    ...section(
      "Ids that matched nothing",
      plan.unmatched.map(({ line, id }) => `line ${line}: ${oneLine(id, 200)}`),
    ),
    ...section("Changes", plan.changes.map(describeChange)),
  ];
}

function errorLines(errors: Plan["errors"]): string[] {
  return errors.map(({ line, id, message }) => `line ${line}, ${oneLine(id, 200)}: ${message}`);
}
