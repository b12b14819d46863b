import { whole } from "../../text";
import type { Agreement } from "../annotators";
import { decimal } from "../format";
import { agreementSentence, AGREEMENT_BASIS } from "../wording";
import { columns, estimate, note, section, table } from "./blocks";
import { html, type Html } from "./markup";

export function agreementSection(agreement: Agreement): Html {
  const { annotators, pairs } = agreement;
  return section(
    "Agreement between annotators",
    html`<p>${agreementSentence(agreement)}</p>`,
    pairs.length > 0 && [
      note(AGREEMENT_BASIS),
      columns(
        table(
          "Annotators",
          ["Name", "Labels", "Unclear"],
          annotators.map(({ name, labels, unclear }) => [name, whole(labels), whole(unclear)]),
        ),
        table(
          "Pairs",
          ["Annotators", "Agreed", "Cohen's κ", "Both blind"],
          pairs.map(({ annotators: names, agreed, kappa, blind }) => [
            names.join(" and "),
            estimate(agreed),
            estimate(kappa, decimal),
            whole(blind),
          ]),
        ),
      ),
    ],
  );
}
