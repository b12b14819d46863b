import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { capitalised } from "../../../src/core/text";
import type { OutlineEntry, OutlineKind } from "../../../src/core/view/outline";
import { IconButton } from "../../controls/buttons";
import { Icon } from "../../controls/icon";
import { memo } from "../../list/memo";
import { WindowedList } from "../../list/windowed-list";
import { COMMANDS } from "../actions/commands";
import { goToEdit, goToStep, reveal } from "../actions/moving";
import type { Layer } from "../state/lists";
import { state } from "../state/store";
import { OutcomeIcon } from "./badges";
import { ROLE_ICONS, TONE_ICONS } from "./wording";

const ENTRY_HEIGHT = 22;
const TITLES: Record<OutlineKind, string> = { steps: "Outline", writes: "Writes", files: "Files" };

interface Props {
  model: Layer["outline"];
  section: number;
  kind: OutlineKind;
}

export function Outline({ model, section, kind }: Props): JSX.Element {
  const drawEntry = useCallback(
    (entry: OutlineEntry, index: number) => {
      const next = model.window?.items[index + 1 - model.window.first];
      const isCurrent = entry.section <= section && (!next || next.section > section);
      return <Entry key={index} entry={entry} isCurrent={isCurrent} isTabStop={isCurrent || index === 0} />;
    },
    [model, section],
  );
  return (
    <nav class="outline" aria-label="Outline">
      <div class="column-title">
        <h2>{TITLES[kind]}</h2>
        {kind !== "files" && (
          <IconButton
            icon="edit"
            label="Show only the writes"
            shortcut="W"
            pressed={kind === "writes"}
            onClick={() => void COMMANDS.writesOnly.run()}
          />
        )}
      </div>
      <WindowedList
        model={model}
        rowHeight={ENTRY_HEIGHT}
        class="outline-list"
        onKeyDown={moveFocus}
        around={({ total }) => total === 0 && kind === "writes" && <p class="empty dim">No writes.</p>}
      >
        {drawEntry}
      </WindowedList>
    </nav>
  );
}

interface EntryProps {
  entry: OutlineEntry;
  isCurrent: boolean;
  isTabStop: boolean;
}

const Entry = memo(({ entry, isCurrent, isTabStop }: EntryProps): JSX.Element => {
  const { section, role, text, outcome, severity } = entry;
  return (
    <button
      class="entry"
      aria-current={isCurrent}
      tabIndex={isTabStop ? 0 : -1}
      title={text}
      onClick={() => void open(entry)}
    >
      {role !== "file" && <span class="number">{section}</span>}
      <Icon name={ROLE_ICONS[role]} label={capitalised(role)} />
      <span class="clipped">{text}</span>
      <OutcomeIcon outcome={outcome} />
      {severity && (
        <Icon name={TONE_ICONS[severity]} tone={severity} label={`${capitalised(severity)} finding`} />
      )}
    </button>
  );
});

function open({ section, role }: OutlineEntry): Promise<void> {
  if (role === "file") return goToEdit(section);
  const finding = state.page?.analysis?.findings.find(({ span }) => span.step === section);
  return finding ? reveal(finding.span) : goToStep(section);
}

function moveFocus(event: KeyboardEvent): void {
  const entry = event.target as HTMLElement;
  const next = { ArrowDown: entry.nextElementSibling, ArrowUp: entry.previousElementSibling }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
  next.click();
}
