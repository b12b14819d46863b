/** Sorts as people expect, `task-2` before `task-10`, with plain comparison: a collator is ten times slower. */
export function naturalKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/\d+/g, (digits) => String.fromCharCode(48 + Math.min(digits.length, 9)) + digits);
}

/** Numbers sort before text. */
export function compareKeys(a: number | string, b: number | string): number {
  if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
  if (a === b) return 0;
  return a < b ? -1 : 1;
}
