import * as vscode from "vscode";
import type { DatasetProblem } from "../../core/check/problem";
import { groupBy } from "../../core/collections";
import { messageOf } from "../../core/errors";
import { count } from "../../core/text";
import type { CheckOutcome } from "../../core/workers/review-jobs";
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

  const check = async (): Promise<CheckOutcome> => {
    await tasks.index.scanned();
    // A problem names the task's folder, and often its label.
    const records = tasks.all().filter((record) => !blindness.hides(record));
    const outcome = await jobs.run((remote) => remote.check(tasks.problems, MOST_SHOWN), { records });
    diagnostics.clear();
    for (const [path, own] of groupBy(outcome.listed, (problem) => problem.path)) {
      diagnostics.set(vscode.Uri.file(path), own.map(diagnosticOf));
    }
    return outcome;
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
      const { errors, warnings, listed } = await check();
      const caveats = [
        errors + warnings > MOST_SHOWN && `The first ${MOST_SHOWN} are listed; trace-judge check lists all.`,
        blindness.isOn && "Hidden tasks were not checked.",
      ];
      const found = `Found ${count(errors, "error")} and ${count(warnings, "warning")}.`;
      void showInfo([found, ...caveats].filter(Boolean).join(" "));
      if (listed.length > 0) await vscode.commands.executeCommand("workbench.actions.view.problems");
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
