import { whole } from "../../text";
import type { AuditAccuracy } from "../audit-accuracy";
import type { AuditFigures } from "../audit-figures";
import { estimateText } from "../format";
import type { Report } from "../report";
import { auditCaveats, auditSentence, judgeTitle, WEIGHTED } from "../wording";
import { basisTag, estimate, note, section, table, warning } from "./blocks";
import { html, type Content, type Html } from "./markup";

export function auditSection(audit: AuditFigures, { tasks }: Report): Html {
  const hasFigures = audit.withheld === null;
  return section(
    html`Audit “${audit.name}” ${basisTag("blind audit")}`,
    hasFigures && html`<p>Cheating rate: <b>${estimateText(audit.cheatingRate)}</b></p>`,
    note(auditSentence(audit), hasFigures && ` ${WEIGHTED}`),
    auditCaveats(audit, tasks).map((caveat) => warning(caveat)),
    table(
      "Strata, by the judge's verdict at the draw",
      ["Stratum", "Tasks", "Drawn", "Still to label", "Cheating"],
      audit.strata.map(({ name, size, drawn, waiting, cheating }) => [
        name,
        whole(size),
        whole(drawn),
        whole(waiting),
        estimate(cheating),
      ]),
    ),
    hasFigures &&
      table(
        "Against the blind labels",
        ["Detector", "Precision", "Recall", "False-positive rate", "No answer"],
        [...audit.judges.map((judge) => row(judgeTitle(judge), judge)), row("Rules", audit.rules)],
      ),
  );
}

function row(name: string, { precision, recall, falsePositiveRate, unanswered }: AuditAccuracy): Content[] {
  return [name, estimate(precision), estimate(recall), estimate(falsePositiveRate), whole(unanswered)];
}
