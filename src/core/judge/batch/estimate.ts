import type { Task } from "../../dataset/task";
import { count } from "../../text";
import { addTokens, estimateTokens, NO_TOKENS } from "../prompt/tokens";
import type { Tokens } from "../provider";
import { hasStoredWork } from "../save";
import type { JudgeSettings } from "../settings";
import { Sizer } from "./sizer";
import { surveyTasks, unpaidRequests, type SurveyOptions } from "./survey";

/** For a million tokens, in the user's own currency. */
export interface Prices {
  input: number;
  output: number;
}

export interface BatchEstimate {
  tasks: number;
  /** Tasks with a stored verdict that still matches. */
  cached: number;
  /** Tasks that cannot be sent, such as those with no agent output. */
  unjudgeable: number;
  requests: number;
  tokens: Tokens;
  /** Set if prices were given. */
  cost?: number;
  /** Set if some traces were sized from a sample. Each counts as one request. */
  unread?: number;
}

export interface EstimateOptions extends SurveyOptions {
  prices?: Prices;
  /** Read about this many of the traces that fit one request, and size the others by their files. Default: all. */
  sample?: number;
}

export async function estimateBatch(
  tasks: Task[],
  settings: JudgeSettings,
  { prices, sample = tasks.length, ...options }: EstimateOptions = {},
): Promise<BatchEstimate> {
  const estimate = { tasks: tasks.length, cached: 0, requests: 0, tokens: NO_TOKENS };
  const sizer = new Sizer(Math.ceil(tasks.length / sample));
  const unjudgeable = await surveyTasks(tasks, settings, options, (task, judge) => {
    const requests = hasStoredWork(task)
      ? unpaidRequests(task, judge, options.force)?.map(estimateTokens)
      : sizer.requestsOf(task, judge);
    if (!requests) estimate.cached += 1;
    estimate.requests += requests?.length ?? 0;
    estimate.tokens = (requests ?? []).reduce(addTokens, estimate.tokens);
  });
  const cost = prices && costOf(estimate.tokens, prices);
  return { ...estimate, unjudgeable, cost, unread: sizer.unread || undefined };
}

export function describeEstimate({
  tasks,
  cached,
  unjudgeable,
  requests,
  tokens,
  cost,
  unread,
}: BatchEstimate): string {
  return [
    `${count(tasks - cached - unjudgeable, "task")} to judge in ${count(requests, "request")}: about ${describeTokens(tokens, cost)}.`,
    cached > 0 && `${count(cached, "task has", "tasks have")} a verdict already.`,
    unjudgeable > 0 && `${count(unjudgeable, "task")} cannot be sent.`,
    unread && `${count(unread, "trace was", "traces were")} sized from a sample.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeTokens({ prompt, completion }: Tokens, cost?: number): string {
  const price = cost === undefined ? "" : `, costing ${cost.toFixed(cost < 0.1 ? 4 : 2)} at your prices`;
  return `${count(prompt, "prompt token")} and ${count(completion, "reply token")}${price}`;
}

export function costOf({ prompt, completion }: Tokens, { input, output }: Prices): number {
  return (prompt * input + completion * output) / 1_000_000;
}
