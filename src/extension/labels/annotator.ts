import { homedir } from "node:os";
import * as vscode from "vscode";
import { guessAnnotator } from "../../core/labels/annotator";
import { STAYS_OPEN } from "../prompts";
import { setting } from "../settings";

const CONFIRMED_NAME = "confirmedAnnotator";

/** Who is labelling: the setting, else a name guessed from git or the account and confirmed once. */
export class Annotator {
  private guess: string | undefined;
  private asking: Promise<string | undefined> | undefined;

  constructor(
    private readonly state: vscode.Memento,
    private readonly onRenamed: () => void,
  ) {}

  get name(): string {
    const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    // In an untrusted folder git is not run, since the folder's own git settings would apply.
    return this.known ?? (this.guess ??= guessAnnotator(cwd && vscode.workspace.isTrusted ? cwd : homedir()));
  }

  /** Unset if the user declines to give a name. */
  async confirmed(): Promise<string | undefined> {
    return this.known ?? (this.asking ??= this.ask().finally(() => (this.asking = undefined)));
  }

  private get known(): string | undefined {
    return setting("annotator").trim() || this.state.get<string>(CONFIRMED_NAME);
  }

  private async ask(): Promise<string | undefined> {
    const answer = await vscode.window.showInputBox({
      title: "Your name for the label history",
      prompt: "It is saved with each label. The traceJudge.annotator setting changes it later.",
      value: this.name,
      ...STAYS_OPEN,
      validateInput: (name) => (name.trim() ? undefined : "Enter a name."),
    });
    if (answer === undefined) return undefined;
    await this.state.update(CONFIRMED_NAME, answer.trim());
    this.onRenamed();
    return answer.trim();
  }
}
