import * as vscode from "vscode";
import { withoutIcons } from "./notify";

/** A webview can take the focus back late as one prompt closes, which would dismiss the next. */
export const STAYS_OPEN = { ignoreFocusOut: true };

/** A quick pick of plain values. Unset if the user backs out. */
export async function choose<T>(
  title: string,
  options: [label: string, value: T, description?: string, detail?: string][],
  placeHolder?: string,
): Promise<T | undefined> {
  const items = options.map(([label, value, description, detail]) => ({
    label: withoutIcons(label),
    description: description && withoutIcons(description),
    detail: detail && withoutIcons(detail),
    value,
  }));
  return (await vscode.window.showQuickPick(items, { ...STAYS_OPEN, title, placeHolder }))?.value;
}

export async function askWholeNumber(
  options: vscode.InputBoxOptions,
  least = 1,
): Promise<number | undefined> {
  const parse = (text: string): number => Number(text.replace(/[,_\s]/g, ""));
  const text = await vscode.window.showInputBox({
    ...STAYS_OPEN,
    ...options,
    validateInput: (typed) =>
      Number.isInteger(parse(typed)) && parse(typed) >= least
        ? undefined
        : `Enter a whole number from ${least}.`,
  });
  return text === undefined ? undefined : parse(text);
}

/** The file that a menu gave, else one that the user picks. */
export async function askPath(
  given: unknown,
  options: vscode.OpenDialogOptions,
): Promise<string | undefined> {
  return given instanceof vscode.Uri
    ? given.fsPath
    : (await vscode.window.showOpenDialog(options))?.[0]?.fsPath;
}
