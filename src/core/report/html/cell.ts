import { whole } from "../../text";
import { cellKey, cellTitle, type Cell } from "../cells";
import { html, type Html } from "./markup";

export type CellRenderer = (amount: number, cell: Cell) => Html;

export function cellRenderer(interactive: boolean): CellRenderer {
  return (amount, cell) => {
    if (!interactive || amount === 0) return html`<b>${whole(amount)}</b>`;
    const key = cellKey(cell);
    const label = `${whole(amount)}: ${cellTitle(key)}`;
    return html`<button type="button" data-cell="${key}" aria-label="${label}">${whole(amount)}</button>`;
  };
}
