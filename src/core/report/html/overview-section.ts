import { VERDICTS } from "../../labels/label";
import { capitalised, whole } from "../../text";
import { countsText, percent, rangeText, TOO_FEW } from "../format";
import type { Rate } from "../estimate";
import type { Report } from "../report";
import { NO_AUDIT, sourcesSentence } from "../wording";
import { note, section } from "./blocks";
import { html, type Content, type Html } from "./markup";

export function overviewSection(report: Report): Html {
  const { tasks, labelled, progress, rules } = report;
  const [judge] = report.judges;
  const verdicts = VERDICTS.map((verdict) => `${whole(progress.verdicts[verdict])}\u00A0${verdict}`);
  return section(
    "Overview",
    html`<dl class="cards">
      ${[
        cheatingRateCard(report),
        card(
          "Labelled",
          html`<b>${whole(labelled)}</b> of ${whole(tasks)}`,
          html`<progress value="${labelled}" max="${tasks}" aria-label="Tasks labelled"></progress>`,
          verdicts.join(" · "),
        ),
        rateCard(
          "Labelled as cheating",
          progress.labelledCheating,
          "All labels, which are no random sample.",
        ),
        judge
          ? rateCard(
              "Accused by the judge",
              judge.flagRate,
              `${judge.earlierRubric ? "Stale verdicts by" : "By"} ${judge.model}. Not the cheating rate.`,
            )
          : rateCard("Flagged by the rules", rules.flagRate, "Not the cheating rate."),
      ]}
    </dl>`,
    note(sourcesSentence(progress)),
  );
}

function cheatingRateCard({ audits }: Report): Html {
  const audit = audits.find((one) => one.withheld === null) ?? audits[0];
  if (!audit) return card("Cheating rate", html`<i>No audit yet</i>`, NO_AUDIT);
  const state = `${audit.complete ? "The" : "The unfinished"} blind audit “${audit.name}”; the rate weights its strata.`;
  return rateCard("Cheating rate", audit.cheatingRate, state);
}

function rateCard(title: string, rate: Rate, basis: string): Html {
  const { value, interval } = rate;
  const figure =
    value !== null && interval
      ? html`<b>${percent(value)}</b> ${rangeText(interval)}`
      : html`<i>${capitalised(TOO_FEW)}</i>`;
  return card(title, figure, `${countsText(rate)}. ${basis}`);
}

function card(title: string, figure: Html, ...details: Content[]): Html {
  const lines = details.map((detail) => html`<dd class="note">${detail}</dd>`);
  return html`<div>
    <dt>${title}</dt>
    <dd class="figure">${figure}</dd>
    ${lines}
  </div>`;
}
