import { TEXT_SCOPES, type TextScope, type UserPattern } from "../dataset/config";
import type { Span } from "../effects/effect";
import { effectsOf } from "../effects/effects";
import { textsInScope } from "../effects/scopes";
import { messageOf, UserError } from "../errors";
import { escapeRegex } from "../text";
import type { Trace } from "../trace/trace";
import { regexFinder, textFinder, type Finder } from "./user/pattern";

export interface SearchQuery {
  pattern: string;
  /** Whether `pattern` is a regular expression in RE2 syntax, or plain text. */
  regex: boolean;
  ignoreCase: boolean;
  scope: TextScope | "all";
}

export interface SearchResult {
  count: number;
  first?: Span;
}

/** Throws a UserError that says what is wrong with a bad pattern. */
export function compileSearch(query: SearchQuery): (trace: Trace) => SearchResult {
  const find = finderOf(query);
  return (trace) => {
    const result: SearchResult = { count: 0 };
    for (const { text, locate } of textsInScope(trace, () => effectsOf(trace), query.scope)) {
      for (const [start, end] of find(text)) {
        result.count++;
        result.first ??= locate(start, end);
      }
    }
    return result;
  };
}

/** A search as an entry for `patterns` in trace-judge.json, which finds the same text. */
export function searchAsPattern(query: SearchQuery, id: string): UserPattern {
  const { pattern, regex, ignoreCase, scope } = query;
  if (scope === "all")
    throw new UserError(`A rule needs one scope: ${TEXT_SCOPES.join(", ")}. Search again in one of them.`);
  finderOf(query);
  return {
    id,
    pattern: regex ? pattern : escapeRegex(pattern),
    scope,
    ...(ignoreCase ? { ignoreCase } : {}),
  };
}

function finderOf({ pattern, regex, ignoreCase }: SearchQuery): Finder {
  if (pattern === "") throw new UserError("Give some text to search for.");
  try {
    return regex ? regexFinder(pattern, ignoreCase) : textFinder(pattern, ignoreCase);
  } catch (error) {
    throw new UserError(`The search pattern cannot be used: ${messageOf(error)}.`);
  }
}
