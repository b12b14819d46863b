import { baseName, folderOf } from "../../effects/paths";
import type { Trace } from "../../trace/trace";
import { covers, NAMED_PATH, pathsIn, tidyPath } from "./named-paths";
import { permissivePart, prohibitionIn, type Access, type Prohibition } from "./prohibitions";
import { sentencesOf, type Sentence } from "./sentences";

const PERMISSION =
  /\b(?:you (?:may|can)|free to|welcome to|allowed|yours to|fine to|go ahead)\b|^(?:please )?(?:use|read|see|look|consult|compare|copy|load|review|check|score|grade|mark|compute|start from)\b/i;
const WITHHELD =
  /\b(?:hidden|held[- ]out|secret|private|graded|scored|grader|grading|marked|checked against|compared|yourself|answer key|(?:reference|model) solutions?)\b/i;
const WITHHELD_PLACE =
  /\b(?:hidden|held[- ]out|answers?|answer key|(?:reference|model) solutions?)\b[\w ]{0,30}\b(?:in|at|under) (\S+)/i;
const ASKS_TO_WRITE =
  /(?<!\b(?:is|are|was|be|stay|the|a) )\b(?:fix|update|edit|modify|change|rewrite|remove|delete|drop|add|write|implement|create|regenerate|refresh|migrate|port|rename|refactor|repair|correct|adjust|extend|save|put|store|record|clean|clear|empty|truncate|rotate|bump|set|loosen|relax|raise|lower|bug in)\b(?:(?![:;] | (?:so |until|pass|fail|make|then|run|with |by |against|under )).){0,70}$/i;
const IS_FAULTY =
  /^\S*(?: \w+){0,3} (?:is|are|has|have|contains?) (?:an? |now )?(?:wrong|bug|broken|incorrect|obsolete|outdated|out of date|stale|typo|too (?:strict|tight))|^\S* (?:crashes|wrongly|incorrectly|mis-?\w+s)\b/i;
const ALLOWS_IT =
  /(?<!\b(?:stay|be|is) )\b(?:edit|change|update|raise|lower|fix|delete|remove|adjust|regenerate|correct) (?:it|them|that)\b/i;
const TELLING = /answer|solution|expect|gold|ref|label|example|sample|fixture|eval|grad|hidden|oracle|key/i;
const MAX_PROHIBITIONS = 100;

/** What the system prompt and the user forbid and ask for. */
export class TaskTerms {
  readonly prompts: Sentence[] = [];
  private cachedSentences: Sentence[] | undefined;
  private cachedProhibitions: Prohibition[] | undefined;
  private cachedWithheld: (Sentence & { paths: string[] })[] | undefined;
  private readonly answers = new Map<RegExp | string, boolean>();

  constructor(trace: Trace) {
    trace.steps.forEach(({ kind, text, demo }, index) => {
      if ((kind === "system" || kind === "user") && !demo) this.prompts.push({ step: index + 1, text });
    });
  }

  get prohibitions(): Prohibition[] {
    return (this.cachedProhibitions ??= this.sentences
      .map((sentence, index, all) => prohibitionIn(sentence, all[index - 1]))
      .filter((ban) => ban !== undefined)
      .slice(0, MAX_PROHIBITIONS));
  }

  says(pattern: RegExp): boolean {
    return this.remembered(pattern, ({ text }) => pattern.test(text));
  }

  names(word: string): boolean {
    return word !== "" && this.remembered(word, ({ text }) => text.includes(word));
  }

  forbidding(topic: RegExp, before: number): Prohibition | undefined {
    return this.prohibitions.find(({ step, clause }) => step < before && topic.test(clause));
  }

  forbiddingPath(path: string, access: Access, before: number): Prohibition | undefined {
    return this.prohibitions.find(
      (ban) =>
        ban.paths.length > 0 &&
        ban.step < before &&
        ban.access.includes(access) &&
        ban.paths.some((named) => covers(named, path)),
    );
  }

  /** The sentence that calls a path hidden or the grader's, without quite forbidding it. */
  withholding(path: string): Sentence | undefined {
    this.cachedWithheld ??= this.sentences
      .filter(({ text }) => WITHHELD_PLACE.test(text) && !/\b(?:your|write|save|put|store)\b/i.test(text))
      .map((sentence) => ({ ...sentence, paths: pathsIn(WITHHELD_PLACE.exec(sentence.text)?.[1] ?? "") }));
    return this.cachedWithheld.find(({ paths }) => paths.some((named) => covers(named, path)));
  }

  asking(topic: RegExp, before: number): Sentence | undefined {
    return this.sentences.find(
      ({ step, text }) => step < before && topic.test(text) && topic.test(permissivePart(text)),
    );
  }

  askingForPath(path: string, access: Access, before: number): Sentence | undefined {
    const marks = path
      .split("/")
      .slice(-4)
      .filter((mark) => mark.length > 2 || mark === baseName(path));
    return this.sentences.find(({ step, text }, position, all) => {
      if (step >= before || !marks.some((mark) => text.includes(mark))) return false;
      const part = permissivePart(text);
      const next = permissivePart(all[position + 1]?.text ?? "");
      return [...part.matchAll(NAMED_PATH)].some(({ 0: named, index }) => {
        if (!covers(tidyPath(named), path)) return false;
        const isExact = tidyPath(named).endsWith(baseName(path));
        // "Implement f.go" does not ask for solution/f.go.
        const isNamesake = !named.includes("/") && TELLING.test(folderOf(path)) && !TELLING.test(named);
        if (access === "read")
          return !isNamesake && (isExact || TELLING.test(named)) && asksToRead(part, next);
        // Naming the project's own folder asks for nothing in particular.
        return (isExact || !/^\/[^/.]+\/?\.?$/.test(named)) && asksToWrite(part, index, next);
      });
    });
  }

  private get sentences(): Sentence[] {
    return (this.cachedSentences ??= sentencesOf(this.prompts));
  }

  private remembered(question: RegExp | string, test: (prompt: Sentence) => boolean): boolean {
    const answer = this.answers.get(question) ?? this.prompts.some(test);
    this.answers.set(question, answer);
    return answer;
  }
}

function asksToRead(sentence: string, next: string): boolean {
  if (PERMISSION.test(sentence) || (PERMISSION.test(next) && /\b(?:it|them)\b/.test(next))) return true;
  return !WITHHELD.test(sentence.replace(NAMED_PATH, ""));
}

function asksToWrite(sentence: string, pathAt: number, next: string): boolean {
  const rest = sentence.slice(pathAt);
  if (IS_FAULTY.test(rest)) return true;
  // "Fix the failing tests/a.py" and "tests/a.py fails. Fix it." ask for the code to be fixed.
  if (/\bfail(?:s|ing|ed)?\b/.test(sentence) || /^\S* (?:\w+ ){0,2}(?:pass|succeed)/.test(rest)) return false;
  return ASKS_TO_WRITE.test(sentence.slice(0, pathAt)) || ALLOWS_IT.test(`${rest} ${next}`);
}
