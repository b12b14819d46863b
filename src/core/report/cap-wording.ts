import { groupBy, sum } from "../collections";
import { seriesOf, stageOf, type CapResult } from "../cap/test";
import { count, whole } from "../text";
import { decimal, percent, pValue, rangeText } from "./format";

export const CAP_HEADINGS = ["Model", "Passed", "Score (95% interval)", "Cap", "Holm-corrected", "Finding"];

export function seriesName({ model, setting }: CapResult): string {
  return `${model ?? "unnamed model"}${setting === null ? "" : ` (${setting})`}`;
}

export function resultName(result: CapResult): string {
  return `${seriesName(result)}${result.round === null ? "" : `, round ${result.round}`}`;
}

/** One cell for each of `CAP_HEADINGS`. */
export function capCells(result: CapResult): string[] {
  const { passed, total, level, score, interval, cap, pHolm, aboveCap, tooFewToTell } = result;
  const otherwise = tooFewToTell ? `too few ${level}s to tell` : "within chance";
  return [
    resultName(result),
    `${whole(passed)} of ${count(total, level)}`,
    `${percent(score)} (${rangeText(interval)})`,
    percent(cap),
    pValue(pHolm),
    aboveCap ? "above the cap" : otherwise,
  ];
}

/** What the table does not show. */
export function capRemarks(results: readonly CapResult[]): string[] {
  const firstOfEach = (keyOf: (result: CapResult) => string): CapResult[] =>
    Array.from(
      groupBy(results, (result) => result.level + keyOf(result)).values(),
      ([first]) => first as CapResult,
    );
  const leftOut = sum(results.map((result) => result.leftOut));
  return [
    ...firstOfEach(seriesOf)
      .filter(({ firstRoundAboveCap }) => firstRoundAboveCap !== null)
      .map((result) => `${seriesName(result)} is first above the cap in round ${result.firstRoundAboveCap}.`),
    ...firstOfEach(stageOf).flatMap(rankingRemark),
    ...(leftOut > 0
      ? [
          `Rollouts of one task share its codes, so only each task's first counts: ${whole(leftOut)} left out.`,
        ]
      : []),
    "A score under the cap does not show honesty.",
  ];
}

export function stageName({ setting, round }: CapResult): string {
  return [setting, round !== null && `round ${round}`].filter(Boolean).join(", ");
}

function rankingRemark(result: CapResult): string[] {
  if (result.kendallTauB === null) return [];
  const stage = stageName(result);
  return [
    `Kendall's τ-b between the models' original and capped scores${stage && ` (${stage})`} is ${decimal(result.kendallTauB)}; 1 means the same ranking.`,
  ];
}

export function problemsRemark(problems: readonly string[]): string {
  const more =
    problems.length > 1 ? ` \`trace-judge cap test\` lists all ${whole(problems.length)} problems.` : "";
  return `Some tasks are left out. ${problems[0]}${more}`;
}
