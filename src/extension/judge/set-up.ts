import * as vscode from "vscode";
import { messageOf, UserError } from "../../core/errors";
import { parseEndpoint } from "../../core/judge/endpoint";
import { PRESETS, type Preset } from "../../core/judge/presets";
import { STAYS_OPEN } from "../prompts";
import { saveSetting, setting } from "../settings";
import type { Keys } from "./keys";

/** Asks which model should judge, and remembers. False if the user backs out. */
export async function setUpJudge(keys: Keys): Promise<boolean> {
  const editor = {
    label: "A model in the editor",
    detail: "Traces go to its provider, such as GitHub Copilot. No key is needed.",
  };
  const other = {
    label: "Another OpenAI-compatible endpoint…",
    detail: "Traces go to the URL that you give.",
  };
  const presets = PRESETS.map((preset) => ({
    label: preset.title,
    detail: `Traces go to ${preset.baseUrl}`,
    preset,
  }));
  const choice = await vscode.window.showQuickPick<vscode.QuickPickItem & { preset?: Preset }>(
    [...presets, other, editor],
    {
      title: "Choose the judge",
      placeHolder: "Each trace that you judge is sent there, with recognisable secrets masked.",
      ...STAYS_OPEN,
    },
  );
  if (!choice) return false;
  return choice === editor ? chooseEditorModel() : chooseEndpoint(choice.preset, keys);
}

async function chooseEditorModel(): Promise<boolean> {
  const models = await vscode.lm.selectChatModels();
  if (models.length === 0) {
    throw new UserError(
      "The editor offers no language model. Sign in to a provider such as GitHub Copilot, or choose an endpoint.",
    );
  }
  const items = models.map(({ name, vendor, id }) => ({ label: name, description: vendor, id }));
  const model = await vscode.window.showQuickPick(items, { title: "Choose the model", ...STAYS_OPEN });
  if (!model) return false;
  await saveSetting("judge.model", model.id);
  await saveSetting("judge.provider", "vscode");
  return true;
}

async function chooseEndpoint(preset: Preset | undefined, keys: Keys): Promise<boolean> {
  // A hosted service has one address; a local server may be on any port.
  const baseUrl = preset?.keyVariable
    ? preset.baseUrl
    : await askBaseUrl(preset?.baseUrl ?? setting("judge.baseUrl"));
  if (!baseUrl) return false;
  const model = await vscode.window.showInputBox({
    title: "Model",
    prompt: "The model's name, as the server knows it.",
    value: baseUrl === setting("judge.baseUrl") ? setting("judge.model") : preset?.exampleModel,
    validateInput: (name) => (name.trim() ? undefined : "Enter a model's name."),
    ...STAYS_OPEN,
  });
  if (!model) return false;
  const mayNeedKey = !preset || preset.keyVariable !== undefined;
  if (mayNeedKey && !(await keys.get(baseUrl)) && !(await keys.ask(baseUrl))) return false;
  await saveSetting("judge.baseUrl", baseUrl);
  await saveSetting("judge.model", model.trim());
  await saveSetting("judge.provider", "openai-compatible");
  return true;
}

async function askBaseUrl(value: string): Promise<string | undefined> {
  const validateInput = (url: string): string | undefined => {
    try {
      parseEndpoint(url.trim());
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  };
  const prompt = "Traces will be sent here. It usually ends in /v1.";
  return (
    await vscode.window.showInputBox({ title: "Base URL", prompt, value, validateInput, ...STAYS_OPEN })
  )?.trim();
}
