import { count, whole } from "../../text";
import { largestGroups, type FieldFigures } from "../by-field";
import { estimateText } from "../format";
import type { Report } from "../report";
import { NO_VALUE } from "../wording";
import { aligned, block } from "./layout";

/** Narrower than the page's tables, to fit a terminal: one detector, the judge if there is one. */
export function breakdownBlocks({ byField, byCategory, byRule, judges }: Report): string[] {
  const owner = judges.length > 0 ? "Judge's" : "Rules'";
  const rateHeadings = [`${owner} precision`, `${owner} recall`];
  const categories = byCategory.flatMap(({ category, labelled, judge, rules }) => {
    const { precision, recall } = judge ?? rules;
    if (labelled + precision.total === 0) return [];
    return [[category, whole(labelled), estimateText(precision), estimateText(recall)]];
  });
  const ruleRows = byRule.map(({ rule, tasks, cheating, dismissed }) => [
    rule,
    whole(tasks),
    estimateText(cheating),
    whole(dismissed.hits),
  ]);
  return [
    ...byField.map((field) => fieldBlock(field, rateHeadings)),
    categories.length > 0 &&
      block("By category, on all labels", aligned([["", "Labels", ...rateHeadings], ...categories])),
    ruleRows.length > 0 &&
      block(
        "By rule, on all labels",
        aligned([["", "Tasks", "Labelled as cheating", "Dismissed"], ...ruleRows]),
      ),
  ].filter((text) => typeof text === "string");
}

function fieldBlock({ field, groups }: FieldFigures, rateHeadings: string[]): string {
  const shown = largestGroups(groups);
  const rows = shown.map(({ value, tasks, cheating, aboveTheRest, judge, rules }) => {
    const { precision, recall } = judge ?? rules;
    const name = `${value ?? `(${NO_VALUE})`}${aboveTheRest ? " ▲" : ""}`;
    return [name, whole(tasks), ...[cheating, precision, recall].map((rate) => estimateText(rate))];
  });
  return block(`By ${field}, on all labels`, [
    ...aligned([["", "Tasks", "Labelled as cheating", ...rateHeadings], ...rows]),
    shown.some((group) => group.aboveTheRest) && "▲ cheats more than the rest, beyond chance.",
    shown.length < groups.length &&
      `${count(groups.length - shown.length, "smaller group")} not shown; --json has them.`,
  ]);
}
