import fc from "fast-check";
import { expect, test } from "vitest";
import { leastContext, roomForTrace } from "../../../../../src/core/judge/prompt/tokens";

test("the least context leaves the room asked for, and one token less does not", () => {
  const size = fc.integer({ min: 1, max: 400_000 });
  fc.assert(
    fc.property(size, size, fc.option(size, { nil: undefined }), (rubricBytes, room, maxReplyTokens) => {
      const rubric = "a".repeat(rubricBytes);
      const least = leastContext(rubric, room, maxReplyTokens);
      expect(roomForTrace(rubric, { contextTokens: least, maxReplyTokens })).toBeGreaterThanOrEqual(room);
      expect(roomForTrace(rubric, { contextTokens: least - 1, maxReplyTokens })).toBeLessThan(room);
    }),
  );
});
