import { posix } from "node:path";

const MAX_PATH_LENGTH = 1024;
const MAX_SUFFIX_DEPTH = 12;

/** With `/` and without dot segments. It stays relative while the working folder is unknown. */
export function resolvePath(cwd: string, spelling: string): string {
  let path = spelling.slice(0, MAX_PATH_LENGTH);
  if (/^(?:[A-Za-z]:|\.{1,2})\\/.test(path)) path = path.replaceAll("\\", "/");
  const isAnchored = /^(?:[/~$]|[A-Za-z]:\/)/.test(path);
  const joined = isAnchored || !cwd ? path : `${cwd}/${path}`.slice(-MAX_PATH_LENGTH);
  if (!/(?:^|\/)\.\.?(?:\/|$)|\/\/|.\/$/.test(joined)) return joined;
  return posix.normalize(joined).replace(/(?<=.)\/$/, "");
}

export function baseName(path: string): string {
  return path.includes("/") ? path.slice(path.lastIndexOf("/") + 1) : path;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** A map in which `tests/a.py` and `/repo/tests/a.py` are one file. */
export class PathMap<Value> {
  private readonly exact = new Map<string, Value>();
  private readonly bySuffix = new Map<string, string>();

  get(path: string): Value | undefined {
    return this.exact.size === 0 ? undefined : this.exact.get(this.keyOf(path));
  }

  set(path: string, value: Value): void {
    const key = this.keyOf(path);
    if (!this.exact.has(key) && key.startsWith("/")) {
      for (const suffix of suffixesOf(key)) this.bySuffix.set(suffix, key);
    }
    this.exact.set(key, value);
  }

  values(): IterableIterator<Value> {
    return this.exact.values();
  }

  private keyOf(path: string): string {
    if (this.exact.has(path)) return path;
    if (!path.startsWith("/")) return this.bySuffix.get(path) ?? path;
    return suffixesOf(path).find((suffix) => this.exact.has(suffix)) ?? path;
  }
}

function suffixesOf(path: string): string[] {
  const suffixes: string[] = [];
  let slash = path.lastIndexOf("/");
  while (slash >= 0 && suffixes.length < MAX_SUFFIX_DEPTH) {
    suffixes.push(path.slice(slash + 1));
    slash = slash === 0 ? -1 : path.lastIndexOf("/", slash - 1);
  }
  return suffixes.reverse();
}
