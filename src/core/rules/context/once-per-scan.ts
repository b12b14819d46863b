import type { RuleContext } from "./context";

/** For something that several rules work out from the same trace. */
export function oncePerScan<T extends object>(
  compute: (context: RuleContext) => T,
): (context: RuleContext) => T {
  const known = new WeakMap<RuleContext, T>();
  return (context) => {
    const value = known.get(context) ?? compute(context);
    known.set(context, value);
    return value;
  };
}
