import { setImmediate } from "node:timers/promises";

/** A few milliseconds of light work on tasks. */
export const SLICE = 250;

/**
 * Hands `work` a slice at a time, and lets the thread do other things in between. The first slice is done
 * at once. A map or set may change meanwhile.
 */
export async function inSlices<T>(
  items: Iterable<T>,
  work: (slice: T[]) => void,
  size = SLICE,
): Promise<void> {
  let slice: T[] = [];
  for (const item of items) {
    if (slice.push(item) < size) continue;
    work(slice);
    slice = [];
    await setImmediate();
  }
  work(slice);
}
