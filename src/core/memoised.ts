const MAX_ENTRIES = 500;

/** For a pure function of a short text that keeps coming up, such as a path or a header line. */
export function memoised<T>(compute: (text: string) => T, maxLength = 1000): (text: string) => T {
  const known = new Map<string, { value: T }>();
  return (text) => {
    if (text.length > maxLength) return compute(text);
    const entry = known.get(text);
    if (entry) return entry.value;
    if (known.size === MAX_ENTRIES) known.clear();
    const key = detached(text);
    const value = compute(key);
    known.set(key, { value });
    return value;
  };
}

/** A slice would keep its whole trace in memory. For short texts, this is quicker than `structuredClone`. */
function detached(text: string): string {
  return JSON.parse(JSON.stringify(text)) as string;
}
