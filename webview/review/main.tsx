import { render } from "preact";
import type { ViewApi } from "../../src/protocol";
import { COMMANDS } from "./actions/commands";
import { onKeyDown } from "./actions/keyboard";
import { leave, prepare, show, turn, update } from "./actions/pages";
import { copySelection } from "./actions/selection";
import { App } from "./components/app";
import { host } from "./state/host";
import { viewport } from "./state/lists";
import { saved, saveView } from "./state/saved";
import { onStateChange, setState, state } from "./state/store";
import "./styles/review.css";

const SAVE_DELAY_MS = 150;

let isDrawDue = false;
let saveTimer: number | undefined;

function draw(): void {
  isDrawDue = false;
  render(<App state={state} />, document.body);
}

function saveSoon(): void {
  clearTimeout(saveTimer);
  saveTimer = window.setTimeout(saveView, SAVE_DELAY_MS);
}

Object.assign(host.$functions, {
  leave,
  show: (opening) => void show(opening),
  prepare: (opening) => void prepare(opening),
  turn: () => void turn(),
  update,
  fail: (error) => setState({ error, isLeaving: false }),
  run: (command) => void COMMANDS[command].run(),
} satisfies ViewApi);

if (saved.preferences) setState({ preferences: saved.preferences });
onStateChange(() => {
  if (!isDrawDue) queueMicrotask(draw);
  isDrawDue = true;
  saveSoon();
});
document.addEventListener("keydown", onKeyDown);
document.addEventListener("copy", copySelection);
document.addEventListener("scroll", saveSoon, { capture: true });

// The first drawing measures the view, so that the host can send rows that fit it.
draw();
void host.start.asEvent(viewport());
