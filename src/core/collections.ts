/** `Map.groupBy`, which Node 20 lacks. Given `groups`, it adds to them. */
export function groupBy<T, K>(
  items: Iterable<T>,
  keyOf: (item: T) => K,
  groups = new Map<K, T[]>(),
): Map<K, T[]> {
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** `lists.flat()`, which is too slow for 100,000 items. */
export function concatenated<T>(lists: readonly (readonly T[])[]): T[] {
  const all = new Array<T>(sum(lists.map(({ length }) => length)));
  let filled = 0;
  for (const list of lists) for (const item of list) all[filled++] = item;
  return all;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
