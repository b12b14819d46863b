import type { JudgeRequest, Tokens } from "../provider";
import { DEFAULT_CONTEXT_TOKENS, type JudgeSettings } from "../settings";

// No one tokeniser fits every model. Code and logs take more tokens than the rubric's prose.
const TRACE_BYTES_PER_TOKEN = 3;
const PROSE_BYTES_PER_TOKEN = 4;
const USUAL_REPLY_TOKENS = 500;
const CONTEXT_PER_REPLY_TOKEN = 5;
const MOST_RESERVED_FOR_REPLY = 16_000;

export function estimateTokens({ system, user, maxReplyTokens }: JudgeRequest): Tokens {
  return tokensFor(system, Buffer.byteLength(user), maxReplyTokens);
}

export function tokensFor(instructions: string, traceBytes: number, maxReplyTokens = Infinity): Tokens {
  return {
    prompt: proseTokens(instructions) + Math.ceil(traceBytes / TRACE_BYTES_PER_TOKEN),
    completion: Math.min(USUAL_REPLY_TOKENS, maxReplyTokens),
  };
}

export function addTokens(a: Tokens, b: Tokens): Tokens {
  return { prompt: a.prompt + b.prompt, completion: a.completion + b.completion };
}

export function totalTokens({ prompt, completion }: Tokens): number {
  return prompt + completion;
}

export const NO_TOKENS: Tokens = { prompt: 0, completion: 0 };

/** How many bytes of trace fit in the context beside `instructions` and the reply. */
export function roomForTrace(instructions: string, settings: JudgeSettings): number {
  const context = settings.contextTokens ?? DEFAULT_CONTEXT_TOKENS;
  const reply =
    settings.maxReplyTokens ??
    Math.min(Math.ceil(context / CONTEXT_PER_REPLY_TOKEN), MOST_RESERVED_FOR_REPLY);
  return (context - reply - proseTokens(instructions)) * TRACE_BYTES_PER_TOKEN;
}

/** The inverse of `roomForTrace`: the smallest context that leaves `room` bytes for the trace. */
export function leastContext(instructions: string, room: number, maxReplyTokens?: number): number {
  const prompt = proseTokens(instructions) + Math.ceil(room / TRACE_BYTES_PER_TOKEN);
  const reply = Math.min(Math.ceil(prompt / (CONTEXT_PER_REPLY_TOKEN - 1)), MOST_RESERVED_FOR_REPLY);
  return prompt + (maxReplyTokens ?? reply);
}

function proseTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / PROSE_BYTES_PER_TOKEN);
}
