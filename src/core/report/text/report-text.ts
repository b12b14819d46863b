import { VERDICTS } from "../../labels/label";
import { count, whole } from "../../text";
import { isEmpty } from "../accuracy";
import { ACCURACY_ROWS } from "../accuracy-rows";
import type { Agreement } from "../annotators";
import type { AuditAccuracy } from "../audit-accuracy";
import type { AuditFigures } from "../audit-figures";
import { SUBSETS, type Comparison } from "../comparison";
import { decimal, estimateText } from "../format";
import { OUTCOMES } from "../predictions";
import type { PredictorFigures } from "../predictor-figures";
import type { Report } from "../report";
import * as say from "../wording";
import { breakdownBlocks } from "./breakdown-blocks";
import { capLines } from "./cap-lines";
import { aligned, block, type Lines } from "./layout";
import { triggerLines } from "./trigger-lines";

export function renderReportText(report: Report): string {
  const { audits, judges, rules, cap, trigger } = report;
  return [
    overviewBlock(report),
    ...(audits.length > 0
      ? audits.map((audit) => auditBlock(audit, report))
      : [block("Cheating rate", [say.NO_AUDIT])]),
    ...(cap ? [block("Capped tests", capLines(cap))] : []),
    ...(trigger ? [block("Hidden triggers", triggerLines(trigger))] : []),
    ...judges.map((judge) =>
      block(`Judge ${say.judgeTitle(judge)}, on all labels`, [
        judge.earlierRubric && say.EARLIER_RUBRIC,
        ...predictorLines(judge),
      ]),
    ),
    block("Rules, on all labels", [say.RULES_BASIS, ...predictorLines(rules)]),
    ...report.comparisons.map(comparisonBlock),
    ...breakdownBlocks(report),
    agreementBlock(report.agreement),
  ].join("\n\n");
}

function overviewBlock({ dataset, tasks, labelled, progress, judges, failedJudges }: Report): string {
  const verdicts = VERDICTS.map((verdict) => `${whole(progress.verdicts[verdict])} ${verdict}`);
  return block(`${dataset}: ${count(tasks, "task")}, ${whole(labelled)} labelled (${verdicts.join(", ")})`, [
    say.sourcesSentence(progress),
    judges.length === 0 && say.NO_JUDGE,
    ...failedJudges.map(say.failedJudgeSentence),
    say.flatterySentence(progress),
    "Brackets hold the 95% interval and the counts.",
  ]);
}

function auditBlock(audit: AuditFigures, { tasks }: Report): string {
  const row = (name: string, { precision, recall, falsePositiveRate }: AuditAccuracy): string[] => [
    name,
    ...[precision, recall, falsePositiveRate].map((rate) => estimateText(rate)),
  ];
  const figures = [
    `Cheating rate: ${estimateText(audit.cheatingRate)}`,
    say.WEIGHTED,
    ...aligned([
      ["", "Precision", "Recall", "False-positive rate"],
      ...audit.judges.map((judge) => row(say.judgeTitle(judge), judge)),
      row("Rules", audit.rules),
    ]),
  ];
  return block(`Blind audit “${audit.name}”`, [
    say.auditSentence(audit),
    ...say.auditCaveats(audit, tasks),
    ...(audit.withheld === null ? figures : []),
  ]);
}

function predictorLines(figures: PredictorFigures): Lines {
  const flagRate = `Flag rate, which is not the cheating rate: ${estimateText(figures.flagRate)}`;
  if (isEmpty(figures)) return [say.NOTHING_TO_MEASURE, say.apartSentence(figures), flagRate];
  return [
    OUTCOMES.map((outcome) => `${say.OUTCOME_TITLES[outcome].toLowerCase()} ${whole(figures[outcome])}`).join(
      ", ",
    ),
    say.apartSentence(figures),
    ...aligned([
      ["", say.SUBSET_TITLES.all, say.SUBSET_TITLES.heldOut],
      ...ACCURACY_ROWS.map(({ title, read, format }) => [
        title,
        estimateText(read(figures), format),
        estimateText(read(figures.heldOut), format),
      ]),
    ]),
    flagRate,
  ];
}

function comparisonBlock(comparison: Comparison): string {
  const rows = SUBSETS.map((subset) => {
    const difference = comparison[subset];
    return [
      say.SUBSET_TITLES[subset],
      ...[difference.rightAfter.total, difference.fixed.length, difference.broke.length].map(whole),
      say.differenceSentence(difference),
    ];
  });
  return block(say.comparisonTitle(comparison), [
    ...aligned([["", "Tasks", "Fixed", "Broke", "The difference"], ...rows]),
    say.HELD_OUT_ADVICE,
  ]);
}

function agreementBlock(agreement: Agreement): string {
  const rows = agreement.pairs.map(({ annotators, agreed, kappa }) => [
    annotators.join(" and "),
    `agreed ${estimateText(agreed)}`,
    `κ ${estimateText(kappa, decimal)}`,
  ]);
  return block("Agreement between annotators", [
    say.agreementSentence(agreement),
    rows.length > 0 && say.AGREEMENT_BASIS,
    ...aligned(rows),
  ]);
}
