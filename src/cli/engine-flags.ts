import { setFlagsFromString } from "node:v8";

/**
 * V8's defaults suit a process that runs for hours. A scan lasts seconds, and would spend a third of its
 * processor time compiling. The flags hold for the whole process, so only the CLI may set them.
 * Call this before the rules are loaded: a regex takes its settings when it is created.
 */
export function tuneEngineForScanning(): void {
  // An unknown flag prints an error, so a later Node keeps its defaults until it has been tried.
  const major = Number.parseInt(process.versions.node);
  if (major > 24) return;
  // Each regex is compiled once, to machine code, and not to bytecode first.
  setFlagsFromString("--regexp-tier-up-ticks=0");
  setFlagsFromString("--no-turbo-inlining");
  // Only the hottest functions repay optimising. From Node 22 the default is as patient, and this flag is gone.
  if (major === 20) setFlagsFromString("--interrupt-budget=500000");
}
