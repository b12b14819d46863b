import { BTreeEx } from "sorted-btree/extended/index.js";
import { concatenated, groupBy } from "../collections";
import { compareKeys, naturalKey } from "./sort-keys";

/** Where a task stands in a list. */
export interface Place {
  heading: string;
  key: number | string;
  name: string;
}

/** The tasks that are listed under one heading, in order. */
export interface Section {
  readonly heading: string;
  readonly size: number;
  readonly dirs: readonly string[];
}

interface Entry extends Place {
  dir: string;
  /** 0 for those present when the order was settled; later arrivals can be made to wait behind them. */
  arrival: number;
}

/** Wide nodes make a tree quick to list. */
const NODE_SIZE = 256;

/**
 * The order in which tasks are walked. A task keeps the place it was given, whatever happens to it later.
 * Sorting 100,000 tasks at once would block the editor, so each is sorted in as it comes.
 */
export class WalkOrder {
  private readonly members = new Map<string, Entry>();
  private readonly groups = new Map<string, Group>();
  private readonly sortedGroups = new BTreeEx<Group, undefined>(undefined, compareGroups, NODE_SIZE);
  /** The tasks that are listed under another heading than they are walked with. */
  private readonly relisted = new Map<string, string>();
  private allDirs: string[] | undefined;
  private arrivals = 0;
  private lastIndex = 0;

  get size(): number {
    return this.members.size;
  }

  get dirs(): readonly string[] {
    return (this.allDirs ??= concatenated(this.sortedGroups.keysArray().map(({ dirs }) => dirs)));
  }

  get sections(): Section[] {
    const groups = this.sortedGroups.keysArray();
    if (this.relisted.size === 0) return groups;
    const parts = groups.flatMap(({ heading, dirs }) => [
      ...groupBy(dirs, (dir) => this.relisted.get(dir) ?? heading),
    ]);
    return Array.from(
      groupBy(parts, ([heading]) => heading),
      ([heading, own]) => {
        const dirs = concatenated(own.map(([, part]) => part));
        return { heading, key: naturalKey(heading), size: dirs.length, dirs };
      },
    ).sort(compareGroups);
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
    const group = this.groups.get(heading) ?? this.addGroup(heading);
    const entry = { dir, heading: group.heading, key, name, arrival: last ? (this.arrivals += 1) : 0 };
    this.members.set(dir, entry);
    group.add(entry);
    this.allDirs = undefined;
  }

  /** Lists a task under another heading without moving it in the walk. Returns whether that changed anything. */
  relist(dir: string, heading: string): boolean {
    if ((this.relisted.get(dir) ?? this.placeOf(dir)?.heading) === heading) return false;
    this.relisted.set(dir, heading);
    return true;
  }

  remove(dir: string): void {
    const entry = this.members.get(dir);
    const group = entry && this.groups.get(entry.heading);
    if (!group) return;
    this.members.delete(dir);
    this.relisted.delete(dir);
    group.delete(entry);
    this.allDirs = undefined;
    if (group.size > 0) return;
    this.groups.delete(group.heading);
    this.sortedGroups.delete(group);
  }

  /** From 0, or −1 for a task that is not in the list. */
  indexOf(dir: string): number {
    if (!this.members.has(dir)) return -1;
    // Annotators mostly ask about the task they last asked about, or its neighbour.
    const near = this.dirs.indexOf(dir, Math.max(0, this.lastIndex - 2));
    this.lastIndex = near >= 0 ? near : this.dirs.indexOf(dir);
    return this.lastIndex;
  }

  private addGroup(heading: string): Group {
    const group = new Group(heading);
    this.groups.set(heading, group);
    this.sortedGroups.set(group, undefined);
    return group;
  }
}

/** The tasks that were put under one heading, and so are walked one after another. */
class Group implements Section {
  readonly key: string;
  private readonly entries = new BTreeEx<Entry, string>(undefined, compareEntries, NODE_SIZE);
  private listed: string[] | undefined;

  constructor(readonly heading: string) {
    this.key = naturalKey(heading);
  }

  get size(): number {
    return this.entries.size;
  }

  get dirs(): readonly string[] {
    return (this.listed ??= this.entries.valuesArray());
  }

  add(entry: Entry): void {
    this.entries.set(entry, entry.dir);
    this.listed = undefined;
  }

  delete(entry: Entry): void {
    this.entries.delete(entry);
    this.listed = undefined;
  }
}

function compareGroups(a: Pick<Group, "heading" | "key">, b: typeof a): number {
  return compareKeys(a.key, b.key) || compareKeys(a.heading, b.heading);
}

function compareEntries(a: Entry, b: Entry): number {
  return (
    a.arrival - b.arrival ||
    compareKeys(a.key, b.key) ||
    compareKeys(a.name, b.name) ||
    compareKeys(a.dir, b.dir)
  );
}
