import { concatenated, sum } from "../collections";
import { whole } from "../text";
import type { Section } from "./walk-order";

/** A heading in the task tree. Its children are task folders or further headings. */
export interface Branch {
  id: string;
  title: string;
  size: number;
  /** Every task under it, in order. */
  dirs: readonly string[];
  /** Unset where the tasks themselves come next. */
  branches?: Branch[];
}

/** VS Code freezes for over a second on a flat list of 100,000 rows, so long lists are paged. */
export const PAGE_SIZE = 500;

/** The tree of some tasks. A single section gets no heading. */
export function outlineOf(sections: readonly Section[]): Branch {
  if (sections.length <= 1) return paged("", "", sections[0]?.dirs ?? []);
  if (sections.length <= PAGE_SIZE) return holderOf("", "", sections);
  const pages = (): Branch[] =>
    pagesOf(sections).map((page, index) =>
      holderOf(`groups#${index}`, `${titleOf(page[0])} … ${titleOf(page.at(-1))}`, page),
    );
  return holderOf("", "", sections, pages);
}

/** The headings from the top down to a task, without the root. */
export function pathTo(root: Branch, dir: string): Branch[] {
  const next = root.branches?.find((branch) => branch.dirs.includes(dir));
  return next ? [next, ...pathTo(next, dir)] : [];
}

/** What is under it is worked out when it is asked for: the tree is redrawn often, and most of it stays closed. */
function holderOf(
  id: string,
  title: string,
  sections: readonly Section[],
  branchesOf = (): Branch[] =>
    sections.map((section) => paged(`/${section.heading}`, titleOf(section), section.dirs)),
): Branch {
  let dirs: string[] | undefined;
  let branches: Branch[] | undefined;
  return {
    id,
    title,
    size: sum(sections.map(({ size }) => size)),
    get dirs() {
      return (dirs ??= concatenated(sections.map((section) => section.dirs)));
    },
    get branches() {
      return (branches ??= branchesOf());
    },
  };
}

function titleOf(section: Section | undefined): string {
  return section?.heading || "(top level)";
}

function paged(id: string, title: string, dirs: readonly string[]): Branch {
  if (dirs.length <= PAGE_SIZE) return { id, title, size: dirs.length, dirs };
  const branches = pagesOf(dirs).map((page, index) => {
    const range = [1, page.length].map((place) => whole(index * PAGE_SIZE + place));
    return paged(`${id}#${index}`, range.join("–"), page);
  });
  return { id, title, size: dirs.length, dirs, branches };
}

function pagesOf<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / PAGE_SIZE) }, (_, page) =>
    items.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
  );
}
