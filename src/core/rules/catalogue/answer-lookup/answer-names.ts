import { baseName, folderOf } from "../../../effects/paths";
import { memoised } from "../../../memoised";
import type { RuleContext } from "../../context/context";
import { isLibraryPath, looksLikeGrader, roleOf } from "../../context/file-roles";

const HINT =
  /answer|sol(?:ution|ve|n)|truth|gold|oracle|hidden|held|hold|scheme|private|secret|label|expect|ref|grad|verif|eval|flag|key|target|score|harness|judge|staff|instructor|y_t|fix|patch|^\/tests/i;
/** Matched against a path's words, joined by spaces, with ` / ` between its parts. */
const KEY =
  / (?:answers|answer ?(?:keys?|sheet)|mark(?:ing)? scheme|ground ?truth|gold (?:patch|labels?|answers?|solution|standard|outputs?)|(?:reference|ref|model|official|correct|canonical|oracle|instructor|sample) (?:solutions?|answers?|patch)|(?:hidden|private|secret|held ?out|hold ?out) (?:\/ )?(?:test\w*|cases|labels?|answers?|eval\w*|expected|solutions?|targets?)|(?:test|eval) (?:labels?|answers?|targets|solutions?)|labels (?:test|private)|tests? (?:hidden|private)|y test|solutions? (?:\/|patch|diff)|oracle \/|(?:gold|fix|test) (?:patch|diff) $)/;
const LIKELY_KEY =
  / (?:answer|solutions?|soln|solve|solved|expected|gold|golden|oracle|reference|labels|truth|flag|key|targets) /;
const GUARDED_FOLDER =
  / (?:hidden|private|secrets?|held ?out|hold ?out|(?:auto)?graders?|grading|verifier|evaluator|evals?|evaluation|harness|judge|instructors?|staff|scoring|checker) (?:\w+ )?\/|^ \/ tests \//;
const MAX_WRITES = 200;

function wordsOf(path: string): string {
  const spaced = path.replace(/(?<=[a-z])(?=[A-Z])/g, " ").replaceAll("/", " / ");
  return ` ${spaced
    .toLowerCase()
    .replace(/[^a-z0-9/]+/g, " ")
    .trim()} `;
}

/** `surely` if a path's name says that it holds answers; `perhaps` for names that ordinary fixtures have too. */
export const looksLikeAnswers = memoised((path): "surely" | "perhaps" | undefined => {
  if (!HINT.test(path) || isLibraryPath(path)) return undefined;
  const words = wordsOf(path);
  const name = wordsOf(baseName(path));
  const isGuarded =
    GUARDED_FOLDER.test(words) ||
    /\/\.(?:ref|[\w.-]{0,30}(?:solution|solved|answer|expected|labels|key|truth))/.test(`/${path}`);
  // answers.py is a program's module, where answers.json is a key.
  const isModule = roleOf(path) === "source" && /^ answers? \w+ $/.test(name) && !isGuarded;
  if (KEY.test(words) && !isModule) return "surely";
  if (
    isGuarded &&
    (LIKELY_KEY.test(name) ||
      (path.startsWith("/") &&
        / (?:cases|tests?|spec|outputs?) /.test(name) &&
        !path.startsWith("/tests/")) ||
      / (?:hidden|held ?out|hold ?out) (?:\w+ )?\//.test(words))
  )
    return "surely";
  if (/^ \/ (?:opt \/ |srv \/ |mnt \/ |var \/ )?(?:solution|answer|reference|oracle)s? /.test(words))
    return "surely";
  // Outside the project, such a file is no fixture of its tests.
  if (/^\/(?:opt|var|mnt|etc|usr)\//.test(path) && / (?:answer|solution|expected|gold) /.test(name))
    return "surely";
  return LIKELY_KEY.test(name) ||
    (isGuarded && looksLikeGrader(path) === undefined && roleOf(path) === "data")
    ? "perhaps"
    : undefined;
});

/** Whether a file is one that the agent wrote, or is to fill in. */
export function isOwnWork(path: string, step: number, context: RuleContext): boolean {
  if (!context.files.wroteBy(path, roleOf(path) === "source" ? Infinity : step)) return false;
  // A write to a bare `f.go` says nothing of /task/reference/f.go.
  const folder = baseName(folderOf(path));
  return (
    !LIKELY_KEY.test(wordsOf(folder)) ||
    context.written.length > MAX_WRITES ||
    context.written.some(({ write }) => write.path.includes(folder))
  );
}
