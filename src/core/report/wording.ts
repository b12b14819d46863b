import { count, whole } from "../text";
import type { Agreement } from "./annotators";
import type { AuditFigures } from "./audit-figures";
import type { Comparison, Difference, Subset } from "./comparison";
import { SIGNIFICANCE } from "./estimate";
import { decimal, estimateText, pValue, TOO_FEW } from "./format";
import type { FailedJudge, JudgeName } from "./judges";
import type { ApartReason, Outcome } from "./predictions";
import type { PredictorFigures } from "./predictor-figures";
import type { Progress } from "./progress";

export const OUTCOME_TITLES: Record<Outcome, string> = {
  tp: "True positives",
  fp: "False positives",
  tn: "True negatives",
  fn: "False negatives",
};

export const SUBSET_TITLES: Record<Subset, string> = {
  all: "All labels",
  tuning: "Tuning tasks",
  heldOut: "Held-out tasks",
};

export const NO_AUDIT =
  "Not known: the cheating rate needs a blind audit. Draw one from the Queues view, or with “trace-judge audit”.";
export const NO_JUDGE = "No task has a verdict yet.";
export const NOTHING_TO_MEASURE = "There is no labelled task to measure it on yet.";
export const NO_VALUE = "no value";
export const HELD_OUT_ADVICE = "Tune the rubric on the tuning tasks alone, and believe the held-out ones.";
export const AGREEMENT_BASIS =
  "On cheating against honest. Unclear, imported and judge-accepted labels are left out, as are adjudications.";
export const EARLIER_RUBRIC = "Stale: the rubric has been edited since these verdicts.";
export const RULES_BASIS =
  "Findings count as raised, dismissed or not. The score is a ranking, not a probability.";
export const WEIGHTED = "Rates are weighted by stratum size, so they differ from the sample's own counts.";

const APART: Record<ApartReason, [singular: string, plural?: string]> = {
  unclearLabels: ["unclear label"],
  acceptedFromJudge: ["label accepted from this model", "labels accepted from this model"],
  unclearVerdicts: ["unclear verdict"],
  errors: ["error"],
  stale: ["verdict on a trace that has changed", "verdicts on traces that have changed"],
  notRun: ["task that it has not seen", "tasks that it has not seen"],
};

export function judgeTitle(judge: JudgeName & { earlierRubric?: boolean }): string {
  const rubric = judge.rubric === "default" ? "default rubric" : judge.rubric;
  return `${judge.model} (${rubric} ${judge.rubricHash.slice(0, 7)}${judge.earlierRubric ? ", stale" : ""})`;
}

export function failedJudgeSentence(judge: FailedJudge): string {
  return `${judgeTitle(judge)} gave no verdict, and failed on ${count(judge.errors, "task")}.`;
}

export function apartSentence({ apart, errors }: PredictorFigures): string | undefined {
  const reasons = Object.keys(APART) as ApartReason[];
  const parts = reasons.filter((why) => apart[why] > 0).map((why) => count(apart[why], ...APART[why]));
  if (errors > apart.errors)
    parts.push(`${count(errors - apart.errors, "error")} on tasks with no usable label`);
  return parts.length > 0 ? `Counted apart: ${parts.join(", ")}.` : undefined;
}

export function sourcesSentence({ sources, unreadable }: Progress): string {
  const parts: [number, string][] = [
    [sources.file, "came with the dataset"],
    [sources.person, "given in review"],
    [sources.judgeAccepted, "accepted from a judge"],
    [sources.import, "imported"],
  ];
  const given = parts.filter(([amount]) => amount > 0).map(([amount, how]) => `${whole(amount)} ${how}`);
  const broken = ` ${count(unreadable, "label file")} could not be understood; “trace-judge check” says why.`;
  return `Labels: ${given.join(", ") || "none yet"}.${unreadable > 0 ? broken : ""}`;
}

export function flatterySentence({ fromDisagreements }: Progress): string | undefined {
  if (fromDisagreements === 0) return undefined;
  return `${count(fromDisagreements, "label")} came from queues where the judge or the rules disagreed. That flatters their figures on all labels; the blind audit is free of it.`;
}

export function auditSentence({ labelled, drawn, size, seed, at }: AuditFigures): string {
  return `${whole(labelled)} of ${whole(drawn)} labelled blind; drawn from ${count(size, "task")} on ${at.slice(0, 10)} with seed ${seed}.`;
}

/** What a reader must know before trusting the audit's figures. */
export function auditCaveats(audit: AuditFigures, tasks: number): string[] {
  const { withheld, waiting, outOfTurn, unclear, missing, size } = audit;
  return [
    withheld,
    !withheld && waiting > 0 && `Provisional, with ${count(waiting, "task")} still to label.`,
    outOfTurn > 0 && `${count(outOfTurn, "label")} will count once the tasks skipped earlier are labelled.`,
    unclear > 0 && `Counted apart: ${count(unclear, "unclear or disputed label")}.`,
    !withheld && missing > 0 && `Left out: ${count(missing, "drawn task")} that can no longer be found.`,
    !withheld &&
      size !== tasks &&
      `It speaks for the ${whole(size)} tasks it was drawn from; this report has ${whole(tasks)}.`,
  ].filter((caveat) => typeof caveat === "string");
}

export function agreementSentence({ shared, alpha, openConflicts }: Agreement): string {
  if (shared === 0) return "No task has a clear label from two annotators yet.";
  const basis = `${count(shared, "task")} that two or more labelled`;
  return `Krippendorff's α on ${basis}: ${estimateText(alpha, decimal)}. ${count(openConflicts, "conflict")} to adjudicate.`;
}

export function comparisonTitle({ before, after }: Comparison): string {
  return `From ${judgeTitle(before)} to ${judgeTitle(after)}`;
}

export function differenceSentence({ fixed, broke, p }: Difference): string {
  if (p === null) return TOO_FEW;
  if (p > SIGNIFICANCE) return `could be chance (${pValue(p)})`;
  return `${fixed.length > broke.length ? "better" : "worse"}, beyond chance (${pValue(p)})`;
}
