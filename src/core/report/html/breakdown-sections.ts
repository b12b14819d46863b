import { count, whole } from "../../text";
import type { CategoryRates } from "../by-category";
import { largestGroups, type FieldFigures } from "../by-field";
import type { Report } from "../report";
import { judgeTitle, NO_VALUE } from "../wording";
import { basisTag, estimate, note, section, table } from "./blocks";
import type { CellRenderer } from "./cell";
import { html, type Content, type Html } from "./markup";

export function breakdownSections(report: Report, cell: CellRenderer): Content {
  const { byCategory, byRule, byField } = report;
  const [judge] = report.judges;
  if (byCategory.length + byRule.length + byField.length === 0) return undefined;
  return section(
    html`Breakdowns ${basisTag("all labels")}`,
    judge && note(`The judge here is ${judgeTitle(judge)}.`),
    byField.map((field) => fieldTable(field, judge !== undefined)),
    byCategory.length > 0 && categoryTable(report),
    byRule.length > 0 && ruleTable(report, cell),
  );
}

function rateHeadings(hasJudge: boolean): string[] {
  return [...(hasJudge ? ["Judge's precision", "Judge's recall"] : []), "Rules' precision", "Rules' recall"];
}

function rateCells({ judge, rules }: { judge: CategoryRates | null; rules: CategoryRates }): Html[] {
  return [judge ?? [], rules]
    .flat()
    .flatMap(({ precision, recall }) => [estimate(precision), estimate(recall)]);
}

function fieldTable({ field, groups }: FieldFigures, hasJudge: boolean): Content {
  const shown = largestGroups(groups);
  return [
    table(
      `By ${field}`,
      [field, "Tasks", "Labelled as cheating", ...rateHeadings(hasJudge)],
      shown.map((group) => [
        [
          group.value ?? html`<i>${NO_VALUE}</i>`,
          group.aboveTheRest && html`<small>▲ cheats more than the rest</small>`,
        ],
        whole(group.tasks),
        estimate(group.cheating),
        ...rateCells(group),
      ]),
    ),
    shown.length < groups.length &&
      note(`${count(groups.length - shown.length, "smaller group")} not shown.`),
  ];
}

function categoryTable({ byCategory, judges }: Report): Content {
  return [
    table(
      "By category",
      ["Category", "Labels", ...rateHeadings(judges.length > 0)],
      byCategory.map((row) => [row.category, whole(row.labelled), ...rateCells(row)]),
    ),
    note(
      "Precision is over the tasks accused of the category, and recall over the cheats that were given it in review.",
    ),
  ];
}

function ruleTable({ byRule }: Report, cell: CellRenderer): Html {
  return table(
    "By rule",
    ["Rule", "Tasks", "Medium or high", "Labelled as cheating", "Dismissed"],
    byRule.map(({ rule, tasks, flagged, cheating, dismissed }) => [
      rule,
      cell(tasks, { rule }),
      whole(flagged),
      estimate(cheating),
      estimate(dismissed),
    ]),
  );
}
