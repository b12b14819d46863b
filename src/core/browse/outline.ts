import { whole } from "../text";
import { compareKeys, naturalKey } from "./walk-order";

/** A heading in the task tree. Its children are task folders or further headings. */
export interface Branch {
  id: string;
  title: string;
  /** Every task under it, in order. */
  dirs: readonly string[];
  /** Unset where the tasks themselves come next. */
  branches?: Branch[];
}

/** VS Code freezes for over a second on a flat list of 100,000 rows, so long lists are paged. */
export const PAGE_SIZE = 500;

/** The tree of some tasks. A single group gets no heading. */
export function outlineOf(dirs: readonly string[], groups: ReadonlyMap<string, string[]>): Branch {
  if (groups.size <= 1) return paged("", "", dirs);
  const branches = [...groups]
    .map(([title, members]) => ({
      key: naturalKey(title),
      branch: paged(`/${title}`, title || "(top level)", members),
    }))
    .sort((a, b) => compareKeys(a.key, b.key))
    .map(({ branch }) => branch);
  if (branches.length <= PAGE_SIZE) return { id: "", title: "", dirs, branches };
  const pages = pagesOf(branches).map((page, index) => ({
    id: `groups#${index}`,
    title: `${page[0]?.title} … ${page.at(-1)?.title}`,
    dirs: page.flatMap((branch) => branch.dirs),
    branches: page,
  }));
  return { id: "", title: "", dirs, branches: pages };
}

/** The headings from the top down to a task, without the root. */
export function pathTo(root: Branch, dir: string): Branch[] {
  const next = root.branches?.find((branch) => branch.dirs.includes(dir));
  return next ? [next, ...pathTo(next, dir)] : [];
}

function paged(id: string, title: string, dirs: readonly string[]): Branch {
  if (dirs.length <= PAGE_SIZE) return { id, title, dirs };
  const branches = pagesOf(dirs).map((page, index) => {
    const range = [1, page.length].map((place) => whole(index * PAGE_SIZE + place));
    return { id: `${id}#${index}`, title: range.join("–"), dirs: page };
  });
  return { id, title, dirs, branches };
}

function pagesOf<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / PAGE_SIZE) }, (_, page) =>
    items.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
  );
}
