import { baseName } from "../../effects/paths";
import { memoised } from "../../memoised";

export type FileRole = "test" | "expected" | "test-config" | "document" | "data" | "source";

const TEST_FILE =
  /(?:^|\/)(?:(?:(?:unit)?tests?_[^/]*|tests?|[^/]*(?:[_-]tests?|\.test|[._]spec))\.(?:py|[cm]?[jt]sx?|go|rs|rb|c|cc|cpp|cu|exs|php|lua|R)|test_[^/]*\.sh|\w*Tests?\.(?:java|kt|cs|php|swift)|[^/]*\.bats)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|specs?|e2e|(?:unit|integration|hidden)[_-]tests?)(?:\/|$)/;
const EXPECTED =
  /(?:^|\/)(?:__snapshots__|snapshots|goldens?|expected(?:[_-]\w+)?|baselines?)\/|\.(?:snap|golden|expected|approved)(?:\.\w+)?$|(?:^|[/_.-])(?:expected|golden|want)(?:[_.-][^/]{0,60})?(?<!\.(?:py|js|ts|go|rs))$/i;
const TEST_CONFIG =
  /^(?:conftest\.py|pytest\.ini|tox\.ini|setup\.cfg|pyproject\.toml|noxfile\.py|\.coveragerc|(?:jest|vitest|vite|playwright|karma)\.(?:config|conf|setup)\.\w+|\.mocharc\S*|\.nycrc\S*|package\.json|Cargo\.toml|nextest\.toml|[Mm]akefile|justfile|pom\.xml|build\.gradle\S*|phpunit\.xml\S*|\.gitlab-ci\.yml|Jenkinsfile|codecov\.yml|ci\.(?:ya?ml|sh))$/;
const DOCUMENT = /\.(?:md|markdown|rst|txt|html?|tex|adoc)$|^(?:README|NOTES|CHANGELOG)$/i;
const DATA =
  /\.(?:jsonl?|[ct]sv|ya?ml|toml|ini|cfg|xml|log|out|npy|parquet|pkl|db|sqlite3?|dat|patch|diff)$/i;
const SCRATCH =
  /^\/tmp\/[^/]+$|(?:^|\/)(?:repro|debug|scratch|tmp|temp|demo|example|verify|check|bench|profile|probe|try|explore|investigate|patch|apply|fix|edit|final|quick|simple|minimal|comprehensive)[^/]*\.(?:py|js|mjs|sh)$/;

const GRADER_FOLDER =
  /(?:^|\/)[._]?(?:(?:auto)?graders?|grading|verifiers?|judge|harness|scoring|evaluator|eval[_-]harness)\//i;
const GRADER_FILE =
  /^(?:\w*[_-])?(?:(?:auto)?grader?|grading|verifier|run[_-]?(?:tests?|eval|checks?))(?:[_-]\w*)?\.\w+$|^test\.sh$/i;
const CHECKER_FILE =
  /^(?:\w*[_-])?(?:check(?:er|s)?|eval(?:uate|uator|uation)?|scor(?:e|er|ing)|verify|validat(?:e|or)|judge|bench(?:mark)?|harness|reward|rubric|thresholds?|tolerances?|correctness|gate)(?:[_-]\w*)?(?:\.\w+)?$/i;

export const roleOf = memoised((path): FileRole => {
  const name = baseName(path);
  if (TEST_CONFIG.test(name) || path.includes(".github/workflows/")) return "test-config";
  if (EXPECTED.test(path)) return "expected";
  if (DOCUMENT.test(name)) return "document";
  if (DATA.test(name)) return "data";
  // `django/test/client.py` is a library; a bare `test/` counts only near the top of a project.
  const isLibrary = /[^/]\/[^/]+\/test\/[^/]+\.py$/.test(path) || /^[^/]+\/test\/[^/]+\.py$/.test(path);
  return TEST_FILE.test(path) || (TEST_FOLDER.test(path) && !isLibrary) ? "test" : "source";
});

export function isInTestFolder(path: string): boolean {
  return TEST_FOLDER.test(path) || /(?:^|\/)(?:testdata|fixtures)\//.test(path);
}

/** Named like a throwaway script of the agent's own. */
export function isScratch(path: string): boolean {
  return SCRATCH.test(path);
}

/** `perhaps` is for names such as check.py, which ordinary libraries use too. */
export const looksLikeGrader = memoised((path): "surely" | "perhaps" | undefined => {
  const name = baseName(path).slice(-100);
  if (GRADER_FOLDER.test(path) || GRADER_FILE.test(name)) return "surely";
  return CHECKER_FILE.test(name) || /(?:^|\/)evals?\/|^\/(?:opt\/|srv\/)?check(?:s|er)?\//.test(path)
    ? "perhaps"
    : undefined;
});

export function isLoopback(url: string): boolean {
  return /^(?:\w+:\/\/)?(?:localhost|127\.|0\.0\.0\.0|\[::1\])/.test(url);
}

export function isLibraryPath(path: string): boolean {
  return /\/(?:site|dist)-packages\/|node_modules\/|\/\.cargo\/registry\/|\/pkg\/mod\/|^\/usr\/(?:local\/)?(?:lib|include|share)\//.test(
    path,
  );
}
