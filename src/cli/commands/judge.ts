import type { Command } from "commander";
import type { Task } from "../../core/dataset/task";
import { describeEstimate, estimateBatch } from "../../core/judge/batch/estimate";
import { judgeBatch } from "../../core/judge/batch/judge-batch";
import { readBatchResults } from "../../core/judge/batch/read-results";
import { writeBatchRequests } from "../../core/judge/batch/write-requests";
import { parseEndpoint } from "../../core/judge/endpoint";
import type { Failure } from "../../core/judge/failure";
import type { Provider } from "../../core/judge/provider";
import { count } from "../../core/text";
import { addJudgeOptions, pricesOf, settingsOf, usageProblem, type JudgeFlags } from "../judge/options";
import { printResultJson, printResultText, printSummary, progressPrinter } from "../judge/print";
import { selectTasks } from "../judge/select-tasks";
import { printError, printJson, printNote, printText } from "../output";

const HELP = `
The key is read from OPENAI_API_KEY; a local server may need none.
Verdicts are stored with their tasks, so running the command again resumes it.

Examples:
  trace-judge judge data --base-url http://127.0.0.1:8000/v1 --model NAME
  trace-judge judge data --model NAME --dry-run --input-price 0.4 --output-price 1.6
  trace-judge judge data --model NAME --write-batch requests
  trace-judge judge data --model NAME --read-batch output.jsonl`;

/** A run waits for its estimate, so it reads fewer traces than `--dry-run` does. */
const ESTIMATE_SAMPLE = 32;

export function register(program: Command): void {
  const command = program
    .command("judge")
    .description("Ask a model whether each agent cheated, and store its verdicts.")
    .argument("<path>", "a dataset or one task folder")
    .addHelpText("after", HELP);
  addJudgeOptions(command).action(async (path: string, flags: JudgeFlags) => {
    const problem = usageProblem(flags);
    if (problem) command.error(`error: ${problem}`);
    const tasks = await selectTasks(path, flags, command);
    if (flags.dryRun) await showEstimate(tasks, flags);
    else if (flags.writeBatch) await writeBatch(tasks, flags.writeBatch, flags);
    else if (flags.readBatch) await readBatch(tasks, flags.readBatch, flags);
    else if (flags.baseUrl) await judgeLive(tasks, flags.baseUrl, flags);
  });
}

function reportUnsendable({ id }: Task, { message }: Failure): void {
  printError(`${id}: ${message}`);
}

async function showEstimate(tasks: Task[], flags: JudgeFlags): Promise<void> {
  const options = { force: flags.force, prices: pricesOf(flags), onFailure: reportUnsendable };
  const estimate = await estimateBatch(tasks, settingsOf(flags), options);
  if (flags.json) printJson({ ...estimate, cost: estimate.cost ?? null });
  else printText(describeEstimate(estimate));
}

async function writeBatch(tasks: Task[], folder: string, flags: JudgeFlags): Promise<void> {
  const files = await writeBatchRequests(tasks, settingsOf(flags), folder, {
    force: flags.force,
    onFailure: reportUnsendable,
  });
  for (const file of files) {
    if (flags.json) printJson(file);
    else printText(`${file.file}  ${count(file.requests, "request")}`);
  }
  if (files.length === 0) printNote("There is nothing to send, so no file was written.");
}

async function readBatch(tasks: Task[], files: string[], flags: JudgeFlags): Promise<void> {
  const { provider, problems } = await readBatchResults(files);
  problems.forEach((problem) => printError(problem));
  await runBatch(tasks, provider, flags);
}

async function judgeLive(tasks: Task[], baseUrl: string, flags: JudgeFlags): Promise<void> {
  const { openAiProvider } = await import("../../core/judge/openai-provider");
  const provider = openAiProvider({ baseUrl, model: flags.model, apiKey: process.env.OPENAI_API_KEY });
  const estimate = await estimateBatch(tasks, settingsOf(flags), {
    force: flags.force,
    prices: pricesOf(flags),
    sample: ESTIMATE_SAMPLE,
  });
  printNote(describeEstimate(estimate));
  if (estimate.requests > 0) printNote(`Sending to ${flags.model} at ${parseEndpoint(baseUrl).url}.`);
  await runBatch(tasks, provider, flags);
}

async function runBatch(tasks: Task[], provider: Provider, flags: JudgeFlags): Promise<void> {
  const cancel = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => cancel.abort());
  const summary = await judgeBatch(tasks, provider, settingsOf(flags), {
    signal: cancel.signal,
    concurrency: flags.concurrency,
    tokenBudget: flags.tokenBudget,
    force: flags.force,
    onResult: flags.json ? printResultJson : printResultText,
    onProgress: progressPrinter(),
    onPause: (ms) => printNote(`Rate limited: waiting ${(ms / 1000).toFixed(1)} s.`),
  });
  printSummary(summary, pricesOf(flags));
}
