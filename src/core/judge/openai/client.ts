import OpenAI, { APIError } from "openai";
import type { Endpoint } from "../endpoint";

/** The `openai` client, cut off from the OPENAI_* variables, which are meant for another endpoint. */
export class IsolatedClient extends OpenAI {
  constructor({ url, query, basicAuth }: Endpoint, apiKey: string | undefined) {
    const authorization = basicAuth ? `Basic ${basicAuth}` : apiKey && `Bearer ${apiKey}`;
    // Naming `Headers` loads fetch, whose HTTP parser then compiles in the background before the first request.
    const headers = new Headers({
      accept: "application/json",
      "content-type": "application/json",
      "user-agent": "trace-judge",
      ...(authorization && { authorization }),
    });
    super({
      baseURL: url,
      defaultQuery: query,
      // The client insists on a key, though the headers that it builds are never sent.
      apiKey: "unused",
      logLevel: "off",
      // It would retry a billing failure, and cannot share a pause between requests.
      maxRetries: 0,
      // Following a redirect would send the trace to a server that the user never chose.
      fetch: (input, init) => fetch(input, { ...init, headers, redirect: "manual" }),
    });
  }

  /** Keeps the whole body, where the client would keep only its `error` key. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, body ?? (text ? { message: text } : undefined), undefined, headers);
  }
}
