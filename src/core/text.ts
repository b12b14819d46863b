/** `whole(12345)` is "12,345". `toLocaleString` would add the loading of its locale data to every command. */
export function whole(amount: number): string {
  return amount.toFixed(0).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

/** `count(2, "task")` is "2 tasks". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${whole(amount)} ${amount === 1 ? singular : plural}`;
}

/** The start of `text` on one line, for lists and messages. */
export function oneLine(text: string, maxLength: number): string {
  const line = text
    .slice(0, maxLength * 4)
    .trim()
    .replace(/\s+/g, " ");
  const isWhole = line.length <= maxLength && text.length <= maxLength * 4;
  return isWhole ? line : `${line.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A pattern that matches `text` and nothing else. */
export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
