import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";

const PAUSE_MS = 25;
const MOST_PAUSES = 80;

/**
 * Makes a click on a row run `target` with that row's node.
 *
 * The row's own command takes no arguments. VS Code forgets those when the row is redrawn, and a click that
 * is on its way then fails with "Actual command not found".
 */
export class RowCommand implements vscode.Disposable {
  readonly command: vscode.Command;
  private readonly registration: vscode.Disposable;

  constructor(view: vscode.TreeView<unknown>, target: string) {
    this.command = { command: `${target}.selectedRow`, title: "Open" };
    this.registration = vscode.commands.registerCommand(this.command.command, async () => {
      // While the whole tree is being redrawn, its selection reads as empty.
      for (let pauses = 0; view.selection.length === 0 && pauses < MOST_PAUSES; pauses += 1)
        await sleep(PAUSE_MS);
      const [node] = view.selection;
      if (typeof node === "string") await vscode.commands.executeCommand(target, node);
    });
  }

  dispose(): void {
    this.registration.dispose();
  }
}
