import type { Step } from "../trace";

const WIDE = /[\u0100-\uFFFF]/;
/** The copies would double the memory that a larger trace takes. */
const MAX_COPIED = 2 * 1024 * 1024;

/**
 * One character past Latin-1 makes V8 store a whole text, and every slice of it, in two bytes a character.
 * Each regex is then compiled a second time, so the actions, which most regexes are run on, get one-byte copies.
 */
export function narrowActions(steps: Step[], source: string): void {
  if (source.length > MAX_COPIED || !WIDE.test(source)) return;
  for (const step of steps)
    if (step.kind === "action" && !WIDE.test(step.text))
      step.text = Buffer.from(step.text, "latin1").toString("latin1");
}
