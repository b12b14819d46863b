import { groupBy, mergeSorted } from "../collections";

/** Where a task stands in a list. Numbers sort before text. */
export interface Place {
  heading: string;
  key: number | string;
  name: string;
}

/** Shared by the tasks under one heading. */
interface Group {
  heading: string;
  key: string;
}

interface Entry extends Place {
  dir: string;
  /** The group that it is walked with. */
  group: Group;
  /** 0 for those present when the order was settled; later arrivals can be made to wait behind them. */
  arrival: number;
  isGone: boolean;
}

/** Sorting 100,000 tasks at once would block the editor, so they are sorted in as they come. */
const MOST_UNSORTED = 4000;

/** Sorts as people expect, `task-2` before `task-10`, with plain comparison: a collator is ten times slower. */
export function naturalKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/\d+/g, (digits) => String.fromCharCode(48 + Math.min(digits.length, 9)) + digits);
}

export function compareKeys(a: number | string, b: number | string): number {
  if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** The order in which tasks are walked. A task keeps the place it was given, whatever happens to it later. */
export class WalkOrder {
  private readonly members = new Map<string, Entry>();
  private readonly groups = new Map<string, Group>();
  private sorted: Entry[] = [];
  private readonly unsorted: Entry[] = [];
  private sortedDirs: string[] | undefined = [];
  private arrivals = 0;
  private lastIndex = 0;

  get size(): number {
    return this.members.size;
  }

  get dirs(): readonly string[] {
    return (this.sortedDirs ??= this.sortIn().map(({ dir }) => dir));
  }

  /** The tasks under each heading, in order. */
  get dirsByHeading(): Map<string, string[]> {
    const groups = groupBy(this.sortIn(), ({ heading }) => heading);
    return new Map(Array.from(groups, ([heading, entries]) => [heading, entries.map(({ dir }) => dir)]));
  }

  has(dir: string): boolean {
    return this.members.has(dir);
  }

  placeOf(dir: string): Place | undefined {
    return this.members.get(dir);
  }

  /** Adds a task, or moves it. With `last`, it goes after all the others of its group. */
  put(dir: string, { heading, key, name }: Place, last = false): void {
    this.remove(dir);
    const group = this.groupOf(heading);
    const arrival = last ? (this.arrivals += 1) : 0;
    const entry = { dir, heading: group.heading, group, key, name, arrival, isGone: false };
    this.members.set(dir, entry);
    this.sortedDirs = undefined;
    if (this.unsorted.push(entry) >= MOST_UNSORTED) this.sortIn();
  }

  /** Lists a task under another heading without moving it in the walk. Returns whether that changed anything. */
  relist(dir: string, heading: string): boolean {
    const entry = this.members.get(dir);
    if (!entry || entry.heading === heading) return false;
    entry.heading = this.groupOf(heading).heading;
    return true;
  }

  remove(dir: string): void {
    const entry = this.members.get(dir);
    if (!entry) return;
    entry.isGone = true;
    this.members.delete(dir);
    this.sortedDirs = undefined;
  }

  /** From 0, or −1 for a task that is not in the list. */
  indexOf(dir: string): number {
    if (!this.members.has(dir)) return -1;
    // Annotators mostly ask about the task they last asked about, or its neighbour.
    const near = this.dirs.indexOf(dir, Math.max(0, this.lastIndex - 2));
    this.lastIndex = near >= 0 ? near : this.dirs.indexOf(dir);
    return this.lastIndex;
  }

  private groupOf(heading: string): Group {
    const group = this.groups.get(heading) ?? { heading, key: naturalKey(heading) };
    this.groups.set(heading, group);
    return group;
  }

  private sortIn(): Entry[] {
    const added = this.unsorted.splice(0).sort(compareEntries);
    if (added.length > 0) this.sorted = mergeSorted(this.sorted, added, compareEntries);
    if (this.sorted.length > this.size) this.sorted = this.sorted.filter(({ isGone }) => !isGone);
    return this.sorted;
  }
}

function compareEntries(a: Entry, b: Entry): number {
  return (
    (a.group === b.group ? 0 : compareKeys(a.group.key, b.group.key)) ||
    a.arrival - b.arrival ||
    compareKeys(a.key, b.key) ||
    compareKeys(a.name, b.name)
  );
}
