import type { Command } from "commander";
import { realFolder } from "../../core/dataset/open";
import { applyPlan } from "../../core/exchange/apply";
import { describeChange } from "../../core/exchange/describe-change";
import { planLabels, type Plan } from "../../core/exchange/plan";
import { guessAnnotator } from "../../core/labels/annotator";
import { count } from "../../core/text";
import { nonBlank } from "../options";
import { printError, printJson, printNote, printText, type JsonOption } from "../output";
import { recordsAt } from "../records";

interface ApplyFlags extends JsonOption {
  annotator?: string;
  dryRun?: boolean;
}

export function register(program: Command): void {
  program
    .command("apply-labels")
    .description("Apply labels from a table of ids. Each goes through the history, like any label.")
    .argument("<path>", "a dataset or one task folder")
    .argument("<table>", "a CSV, TSV, JSONL or JSON file with an id column and a label column")
    .option("--dry-run", "show what would change, and write nothing")
    .option("--annotator <name>", "who labels (default: git's user.name, else the account)", nonBlank)
    .option("--json", "print {line, id, status, task, previous, verdict, error} for each row")
    .action(applyLabels);
}

async function applyLabels(path: string, table: string, flags: ApplyFlags): Promise<void> {
  const records = await recordsAt(path, { scan: false });
  const plan = planLabels(table, records);
  const outcome = flags.dryRun
    ? plan
    : await outcomeOf(plan, flags.annotator ?? guessAnnotator(realFolder(path)));
  if (flags.json) printRows(outcome, flags.dryRun ? "would-change" : "changed");
  else printForPeople(outcome);
  const { changes, unchanged, unmatched, errors } = outcome;
  printNote(
    `${count(changes.length, "label")} ${flags.dryRun ? "would change" : "changed"}, ${unchanged.length} unchanged, ${unmatched.length} unmatched, ${count(errors.length, "error")}.`,
  );
  if (unmatched.length + errors.length > 0) process.exitCode = 1;
}

async function outcomeOf(plan: Plan, annotator: string): Promise<Plan> {
  const { applied, errors } = await applyPlan(plan, { annotator });
  return { ...plan, changes: applied, errors: [...plan.errors, ...errors] };
}

function printRows({ changes, unchanged, unmatched, errors }: Plan, status: string): void {
  const rows = [
    ...changes.map(({ line, id, task, previous, label }) => ({
      line,
      id,
      status,
      task: task.id,
      previous,
      verdict: label.verdict,
    })),
    ...unchanged.map((row) => ({ ...row, status: "unchanged" })),
    ...unmatched.map((row) => ({ ...row, status: "unmatched" })),
    ...errors.map(({ line, id, message }) => ({ line, id, status: "error", error: message })),
  ];
  rows.sort((first, second) => first.line - second.line).forEach(printJson);
}

function printForPeople({ changes, unmatched, errors }: Plan): void {
  for (const change of changes) printText(describeChange(change));
  for (const { line, id } of unmatched) printError(`line ${line}: no task matches "${id}".`);
  for (const { line, id, message } of errors) printError(`line ${line} (${id}): ${message}`);
}
