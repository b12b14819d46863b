import { mkdirSync, realpathSync } from "node:fs";
import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import { DEFAULT_FILES } from "../dataset/task";
import { messageOf } from "../errors";
import { writing } from "../io/writing";
import { UNKNOWN_FORMAT } from "../trace/entries";
import type { Run } from "../trace/json/read-json";
import { entriesOfSource } from "./source-entries";
import { sourcesOf, type Source } from "./sources";
import { surroundingsOf, type Surroundings } from "./surroundings";
import { TaskWriter } from "./task-writer";

interface ImportError {
  file: string;
  line?: number;
  message: string;
}

interface ImportResult {
  /** Task folders. */
  added: string[];
  existing: string[];
  errors: ImportError[];
  /** Files in a named folder that hold no trace. */
  skipped: string[];
}

interface ImportProgress {
  /** The traces dealt with so far. The total is not known until the end. */
  done: number;
  /** Those of them that were new. */
  added: number;
  file: string;
}

interface ImportOptions {
  signal?: AbortSignal;
  onProgress?: (progress: ImportProgress) => void;
}

/** In a folder, only these may hold a text dialect: source code and settings can look like one. */
const TEXT_FILE = /\.(?:txt|md|log|out)$|^[^.]+$/i;

/** Turns files and folders of traces into task folders. A cancelled import returns what it had done. */
export async function importTraces(
  paths: string[],
  outDir: string,
  { signal, onProgress }: ImportOptions = {},
): Promise<ImportResult> {
  const result: ImportResult = { added: [], existing: [], errors: [], skipped: [] };
  const root = writing(outDir, () => {
    mkdirSync(outDir, { recursive: true });
    return realpathSync.native(outDir);
  });
  const writer = new TaskWriter(root);
  for (const source of sourcesOf(paths, root)) {
    for (const { run, surroundings } of runsOf(source, result)) {
      if (signal?.aborted) return result;
      // A target that cannot be written ends the import, since every later trace would fail too.
      const { dir, isNew } = writing(root, () => writer.write(run, surroundings));
      (isNew ? result.added : result.existing).push(dir);
      onProgress?.({
        done: result.added.length + result.existing.length,
        added: result.added.length,
        file: source.path,
      });
      await setImmediate();
    }
    await setImmediate();
    if (signal?.aborted) return result;
  }
  if (result.added.length + result.existing.length + result.errors.length === 0) {
    result.errors.push(...paths.map((file) => ({ file, message: "It holds no trace in a known format." })));
  }
  return result;
}

function* runsOf(
  source: Source,
  { errors, skipped }: ImportResult,
): Generator<{ run: Run; surroundings: Surroundings }> {
  const file = source.path;
  const isAsked = source.kind !== "file" || source.isNamed || basename(file) === DEFAULT_FILES.trace;
  try {
    const surroundings = surroundingsOf(file);
    for (const entry of entriesOfSource(source)) {
      if (entry.error !== undefined) {
        errors.push({ file, line: entry.line, message: entry.error });
        continue;
      }
      const run = entry.read();
      const { format, steps, problems } = run.trace;
      const isText = typeof run.source === "string";
      if (
        !isAsked &&
        isText &&
        (format === UNKNOWN_FORMAT || steps.length === 0 || !TEXT_FILE.test(basename(file)))
      )
        skipped.push(file);
      else if (steps.length === 0)
        errors.push({
          file,
          line: isText ? undefined : entry.line,
          message: problems.join(" "),
        });
      else yield { run, surroundings };
    }
  } catch (error) {
    errors.push({ file, message: messageOf(error) });
  }
}
