import type { JudgeRequest } from "../provider";

const CONTEXT_STEP = 1024;
const NEAR_CONTEXT_SIZE = 8;
// Traces run at three to four characters a token. Both figures leave a wide margin over that.
const UNLIKELY_CHARACTERS_PER_TOKEN = 5;
const IMPOSSIBLE_CHARACTERS_PER_TOKEN = 10;
/** Any context would keep over a tenth of a shorter prompt, so a count below that is a placeholder. */
const SHORT_PROMPT_CHARACTERS = CONTEXT_STEP * IMPOSSIBLE_CHARACTERS_PER_TOKEN;

/** What tokenisers seldom merge: two CJK characters, a word, three digits, or the end of a run of punctuation. */
const PIECE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]{1,2}|[\p{L}\p{M}]{1,100}|\p{N}{1,3}|\S(?=\s)/gu;

/** Whether the server counted so few tokens that it must have dropped text, as Ollama does without a word. */
export function looksTruncated({ system, user }: JudgeRequest, promptTokens: number): boolean {
  if (promptTokens <= 0) return false;
  // Tokenisers take a whole run of padding or ruling as one token.
  const text = system + user.replace(/([\s\-=_*#.~/+─━█])[\s\-=_*#.~/+─━█]{2,64}/g, "$1");
  const charactersPerToken = text.length / promptTokens;
  if (!isContextSize(promptTokens)) {
    return text.length > SHORT_PROMPT_CHARACTERS && charactersPerToken > IMPOSSIBLE_CHARACTERS_PER_TOKEN;
  }
  // Hashes, numbers and Chinese take far more tokens than their length suggests.
  return (
    charactersPerToken > UNLIKELY_CHARACTERS_PER_TOKEN || (text.match(PIECE)?.length ?? 0) > promptTokens
  );
}

/** A cut prompt fills the context to the brim, and contexts come in round sizes. */
function isContextSize(tokens: number): boolean {
  const nearest = Math.max(1, Math.round(tokens / CONTEXT_STEP)) * CONTEXT_STEP;
  return Math.abs(tokens - nearest) <= NEAR_CONTEXT_SIZE;
}
