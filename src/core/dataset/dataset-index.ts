import { dirname } from "node:path";
import { JobClient } from "../workers/job-client";
import { unpackRecord, type PackedRecord } from "../workers/packed-record";
import type { FolderProblem } from "./discover";
import { datasetAt } from "./open";
import { rereadRecord } from "./read-record";
import type { TaskRecord } from "./record";
import { scanCacheFile, stampOf, type CachedScan } from "./scan-cache";
import { ScanQueue } from "./scan-queue";
import type { Dataset, Task } from "./task";

/** Listing a task's folder costs as much as reading its label, so a whole dataset is split between threads. */
const WALKERS = 2;

export interface IndexOptions {
  workerFile: string;
  /** Outside the dataset. It can be deleted at any time. */
  cacheFolder?: string;
  /** With the folders of the tasks that were added, changed or removed. */
  onChange: (dirs: string[]) => void;
}

/** The records of every task under some folders: labels first, then findings, all read in worker threads. */
export class DatasetIndex {
  readonly records = new Map<string, TaskRecord>();
  readonly datasets = new Map<string, Dataset>();
  problems: FolderProblem[] = [];
  private readonly scans: ScanQueue;
  private readonly cacheFile: string | undefined;
  private readonly rereadDuringWalk = new Set<string>();
  private walkers: JobClient[] = [];
  private walks: Promise<void> = Promise.resolve();
  private isDisposed = false;

  constructor(private readonly options: IndexOptions) {
    const { workerFile, cacheFolder } = options;
    this.cacheFile = cacheFolder && scanCacheFile(cacheFolder, workerFile);
    this.scans = new ScanQueue({
      workerFile,
      cacheFile: this.cacheFile,
      requestFor: (dir) => {
        const record = this.records.get(dir);
        return record && { task: record.task, stamp: record.scan?.stamp };
      },
      onScans: (scans) => this.takeScans(scans),
    });
  }

  get unscanned(): number {
    return this.scans.size;
  }

  /** Reads the tasks under these real paths afresh. Resolves when their labels are in. */
  load(folders: string[], { cached = true } = {}): Promise<void> {
    const walk = this.walks.then(() => this.walk(folders, cached));
    this.walks = walk.catch(() => undefined);
    return walk;
  }

  /** Resolves when every load so far has its findings too. */
  async scanned(): Promise<void> {
    await this.walks;
    await this.scans.idle();
  }

  /** Reads one task's label, history and verdicts now, as is needed straight after writing them. */
  reread(task: Task): TaskRecord {
    const dataset = this.datasets.get(task.dataset.root) ?? task.dataset;
    const record = { ...rereadRecord({ ...task, dataset }), scan: this.records.get(task.dir)?.scan };
    if (this.walkers.length > 0) this.rereadDuringWalk.add(task.dir);
    this.records.set(task.dir, record);
    this.datasets.set(dataset.root, dataset);
    if (!record.scan) this.rescan(task.dir);
    this.options.onChange([task.dir]);
    return record;
  }

  /** Brings a setting that was just saved to every task of the dataset, without waiting for the next walk. */
  renewConfig(root: string): void {
    const dataset = this.datasets.get(root);
    if (dataset) dataset.config = datasetAt(root).config;
  }

  /** Scans the trace ahead of the others, unless it is unchanged. */
  rescan(dir: string): void {
    const record = this.records.get(dir);
    if (record?.scan?.stamp && record.scan.stamp === stampOf(record.task)) return;
    this.scans.add([dir]);
    this.hurry(dir);
  }

  hurry(dir: string): void {
    this.scans.hurry(dir);
  }

  forget(folders: string[]): void {
    const isUnder = isUnderAny(folders);
    this.problems = this.problems.filter(({ path }) => !isUnder(path));
    for (const root of this.datasets.keys()) if (isUnder(root)) this.datasets.delete(root);
    this.remove([...this.records.keys()].filter(isUnder));
  }

  dispose(): void {
    this.isDisposed = true;
    for (const walker of this.walkers) walker.dispose();
    this.scans.dispose();
  }

  private async walk(folders: string[], cached: boolean): Promise<void> {
    if (this.isDisposed) return;
    const isUnder = isUnderAny(folders);
    const missing = new Set([...this.records.keys()].filter(isUnder));
    const toScan: string[] = [];
    const renewed = new Set<string>();
    const records = (packed: PackedRecord[]): void => {
      const batch = packed.map(unpackRecord);
      for (const record of batch) {
        const { dir, dataset } = record.task;
        // Each batch brings its own copy of the dataset; the first serves for the whole walk.
        if (!renewed.has(dataset.root)) this.datasets.set(dataset.root, dataset);
        renewed.add(dataset.root);
        record.task.dataset = this.datasets.get(dataset.root) ?? dataset;
        if (!record.scan) toScan.push(dir);
        const scan = record.scan ?? this.records.get(dir)?.scan;
        const current = this.rereadDuringWalk.has(dir) ? rereadRecord(record.task) : record;
        current.scan = scan;
        this.records.set(dir, current);
        missing.delete(dir);
      }
      this.options.onChange(batch.map(({ task }) => task.dir));
    };
    this.walkers = Array.from(
      { length: cached ? WALKERS : 1 },
      () => new JobClient(this.options.workerFile, { records }),
    );
    try {
      const cacheFile = cached ? this.cacheFile : undefined;
      const walks = this.walkers.map(({ jobs }, index, { length }) =>
        jobs.walkFolders({ folders, cacheFile, share: { index, of: length } }),
      );
      const problems = [
        ...this.problems.filter(({ path }) => !isUnder(path)),
        ...(await Promise.all(walks)).flat(),
      ];
      this.problems = [...new Map(problems.map((problem) => [problem.path, problem])).values()];
      this.remove([...missing]);
      this.scans.add(toScan);
    } finally {
      for (const walker of this.walkers.splice(0)) walker.dispose();
      this.rereadDuringWalk.clear();
    }
  }

  private takeScans(scans: CachedScan[]): void {
    for (const [dir, scan] of scans) {
      const record = this.records.get(dir);
      if (record) this.records.set(dir, { ...record, scan });
    }
    this.options.onChange(scans.map(([dir]) => dir));
  }

  private remove(dirs: string[]): void {
    for (const dir of dirs) this.records.delete(dir);
    this.options.onChange(dirs);
  }
}

function isUnderAny(folders: string[]): (path: string) => boolean {
  const tops = new Set(folders);
  const isUnder = (path: string): boolean =>
    tops.has(path) || (dirname(path) !== path && isUnder(dirname(path)));
  return isUnder;
}
