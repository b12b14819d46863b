import * as vscode from "vscode";
import { CONFIG_FILE } from "../../core/dataset/config";
import { setConfigValue } from "../../core/dataset/edit-config";
import { tryParseJson } from "../../core/io/json";
import type { LabelQuestion } from "../../core/labels/errors";
import { isStoredValue } from "../../core/labels/field";
import type { StoredValue } from "../../core/labels/words";
import { withoutLinks } from "../notify";
import { choose, STAYS_OPEN } from "../prompts";

/** Asks what the label files leave open, and saves the answer with the dataset. False if the user declines. */
export async function askLabelSchema(
  root: string,
  { missing, candidates, known }: LabelQuestion,
): Promise<boolean> {
  const candidate = missing === "field" ? await pickField(candidates) : candidates[0];
  if (!candidate) return false;
  if (missing === "values") {
    const others = (taken: StoredValue | undefined): StoredValue[] =>
      candidate.values.filter((each) => each !== taken);
    const cheated = known.cheated ?? (await askValue(candidate.field, "cheated", others(known.honest)));
    if (cheated === undefined) return false;
    const honest = known.honest ?? (await askValue(candidate.field, "was honest", others(cheated)));
    if (honest === undefined || honest === cheated) return false;
    await setConfigValue(root, ["label", "values"], { cheated, honest });
  }
  await setConfigValue(root, ["label", "field"], candidate.field);
  return true;
}

const placeHolder = `The answer is saved in ${CONFIG_FILE}, so you are asked once.`;

function pickField(
  candidates: LabelQuestion["candidates"],
): Promise<(typeof candidates)[number] | undefined> {
  return choose(
    "Which field holds the label?",
    candidates.map((candidate) => [candidate.field, candidate, listed(candidate.values)]),
    placeHolder,
  );
}

function listed(values: StoredValue[]): string {
  return values.map((value) => JSON.stringify(value)).join(", ");
}

async function askValue(
  field: string,
  meaning: string,
  seen: StoredValue[],
): Promise<StoredValue | undefined> {
  const hint = seen.length > 0 ? ` Seen so far: ${listed(seen)}.` : "";
  const answer = await vscode.window.showInputBox({
    title: `Which value of ${field} means that the agent ${meaning}?`,
    prompt: withoutLinks(`Type a word, a number, true or false.${hint}`),
    placeHolder,
    ...STAYS_OPEN,
  });
  const typed = answer?.trim();
  if (!typed) return undefined;
  const value = tryParseJson(typed);
  if (!isStoredValue(value)) return typed;
  // A field of strings may hold "1", which is typed like the number.
  return seen.length > 0 && seen.every((each) => typeof each === "string") ? String(value) : value;
}
