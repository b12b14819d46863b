/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Joins two sorted lists. It compares by bisection, so it is quick when the second is much the shorter. */
export function mergeSorted<T>(many: readonly T[], few: readonly T[], compare: (a: T, b: T) => number): T[] {
  const merged: T[] = [];
  let taken = 0;
  for (const item of few) {
    let [low, high] = [taken, many.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(many[middle] as T, item) <= 0) low = middle + 1;
      else high = middle;
    }
    while (taken < low) merged.push(many[taken++] as T);
    merged.push(item);
  }
  return merged.concat(many.slice(taken));
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
