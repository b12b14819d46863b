import * as vscode from "vscode";
import { parseEndpoint } from "../../core/judge/endpoint";
import { keyFromEnvironment } from "../../core/judge/presets";
import { withoutLinks } from "../notify";
import { STAYS_OPEN } from "../prompts";

/** API keys, each stored for one endpoint, so that changing the endpoint never sends a key elsewhere. */
export class Keys {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  async get(baseUrl: string): Promise<string | undefined> {
    return (await this.secrets.get(secretName(baseUrl))) ?? keyFromEnvironment(baseUrl, process.env);
  }

  /** False if the user backs out. An empty answer removes the stored key. */
  async ask(baseUrl: string): Promise<boolean> {
    const key = await vscode.window.showInputBox({
      title: "API key",
      prompt: withoutLinks(
        `Kept in the editor's secret storage, for ${parseEndpoint(baseUrl).url} only. Leave it empty for no key.`,
      ),
      password: true,
      ...STAYS_OPEN,
    });
    if (key === undefined) return false;
    if (key.trim()) await this.secrets.store(secretName(baseUrl), key.trim());
    else await this.secrets.delete(secretName(baseUrl));
    return true;
  }
}

function secretName(baseUrl: string): string {
  return `apiKey:${parseEndpoint(baseUrl).url}`;
}
