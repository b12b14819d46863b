import * as vscode from "vscode";
import { checkRecords } from "../../core/check/check";
import type { DatasetProblem } from "../../core/check/problem";
import { groupBy } from "../../core/collections";
import type { DatasetConfig } from "../../core/dataset/config";
import { messageOf } from "../../core/errors";
import { count } from "../../core/text";
import { registerCommands, type Host } from "../commands";
import { showInfo } from "../notify";
import { whenScanned } from "../selection";
import { onSettingChange } from "../settings";

/** The Problems panel stalls on more than this. */
const MOST_SHOWN = 1000;

/** Keeps the Problems panel listing what is wrong with the workspace's datasets. */
export function activateCheck(host: Host): void {
  const { tasks, jobs, blindness, log } = host;
  const diagnostics = vscode.languages.createDiagnosticCollection("Trace Judge");
  let timer: NodeJS.Timeout | undefined;

  const configProblems = new WeakMap<DatasetConfig, string[]>();
  const configProblemsOf = async (config: DatasetConfig): Promise<string[]> => {
    const problems = configProblems.get(config) ?? (await jobs.run((remote) => remote.checkConfig(config)));
    configProblems.set(config, problems);
    return problems;
  };
  const check = async (): Promise<{ errors: number; warnings: number }> => {
    await tasks.index.scanned();
    // A problem names the task's folder, and often its label.
    const records = tasks.all().filter((record) => !blindness.hides(record));
    const problems = await checkRecords(records, { configProblemsOf, folderProblems: tasks.problems });
    const errors = problems.filter(({ severity }) => severity === "error");
    const warnings = problems.filter(({ severity }) => severity !== "error");
    const shown = errors.concat(warnings).slice(0, MOST_SHOWN);
    diagnostics.clear();
    const byPath = [...groupBy(shown, ({ path }) => path)];
    diagnostics.set(byPath.map(([path, own]) => [vscode.Uri.file(path), own.map(diagnosticOf)]));
    return { errors: errors.length, warnings: warnings.length };
  };
  // It waits for a pause in the annotator's work, and longer where there is more to check.
  const checkSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(
      () => void check().catch((error: unknown) => log.error(messageOf(error))),
      3000 + tasks.size / 4,
    );
  };

  host.context.subscriptions.push(
    diagnostics,
    tasks.onDidChange(checkSoon),
    onSettingChange(["blind"], () => diagnostics.clear()),
    { dispose: () => clearTimeout(timer) },
  );
  registerCommands(host, {
    check: async () => {
      if (!(await whenScanned(host))) return;
      const { errors, warnings } = await check();
      const caveats = [
        errors + warnings > MOST_SHOWN && `The first ${MOST_SHOWN} are listed; trace-judge check lists all.`,
        blindness.isOn && "Hidden tasks were not checked.",
      ];
      const found = `Found ${count(errors, "error")} and ${count(warnings, "warning")}.`;
      void showInfo([found, ...caveats].filter(Boolean).join(" "));
      if (errors + warnings > 0) await vscode.commands.executeCommand("workbench.actions.view.problems");
    },
  });
}

function diagnosticOf({ line = 1, message, severity, code }: DatasetProblem): vscode.Diagnostic {
  const { Error, Warning } = vscode.DiagnosticSeverity;
  const range = new vscode.Range(line - 1, 0, line, 0);
  return Object.assign(new vscode.Diagnostic(range, message, severity === "error" ? Error : Warning), {
    source: "Trace Judge",
    code,
  });
}
