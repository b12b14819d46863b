import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeRegex, whole } from "../../../src/core/text";

test("whole numbers are grouped by commas", () => {
  expect([0, 999, 1234567].map(whole)).toEqual(["0", "999", "1,234,567"]);
});

test("an escaped text matches itself, with and without the u flag", () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom("", "u"), (text, flags) => {
      expect(new RegExp(escapeRegex(text), flags).exec(text)?.[0]).toBe(text);
    }),
  );
});
