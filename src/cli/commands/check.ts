import type { Command } from "commander";
import { checkRecords } from "../../core/check/check";
import type { FolderProblem } from "../../core/dataset/discover";
import { ruleConfigProblems } from "../../core/rules/config-problems";
import { count } from "../../core/text";
import { printJson, printNote, printText, type JsonOption } from "../output";
import { recordsAt } from "../records";

interface CheckFlags extends JsonOption {
  strict?: boolean;
}

export function register(program: Command): void {
  program
    .command("check")
    .description("List what is wrong with a dataset. Exits with 1 on errors, for use in CI.")
    .argument("<path>", "a dataset or one task folder")
    .option("--strict", "exit with 1 on warnings too")
    .option("--json", "print {path, line, severity, code, message} for each problem")
    .action(check);
}

async function check(path: string, flags: CheckFlags): Promise<void> {
  const folderProblems: FolderProblem[] = [];
  const records = await recordsAt(path, {
    scan: true,
    onProblem: (problem) => folderProblems.push(problem),
  });
  const problems = await checkRecords(records, { configProblemsOf: ruleConfigProblems, folderProblems });
  for (const { path, line, severity, code, message } of problems) {
    if (flags.json) printJson({ path, line: line ?? null, severity, code, message });
    else printText(`${path}${line ? `:${line}` : ""}: ${severity}: ${message} [${code}]`);
  }
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const warnings = problems.length - errors;
  printNote(`${count(records.length, "task")}: ${count(errors, "error")}, ${count(warnings, "warning")}.`);
  if (errors > 0 || (flags.strict && warnings > 0)) process.exitCode = 1;
}
