import fc from "fast-check";
import { expect, test } from "vitest";
import { WrappedText } from "../../../../src/core/view/wrap";

function wrap(text, columns) {
  const wrapped = new WrappedText(text, { start: 0, end: text.length }, columns);
  return wrapped.slice(0, wrapped.rows).map(({ start, end }) => text.slice(start, end));
}

test.each([
  ["", 10, [""]],
  ["a\n\nb\n", 10, ["a", "", "b", ""]],
  ["0123456789\nx", 10, ["0123456789", "x"]],
  ["one two three four", 10, ["one two ", "three four"]],
  ["a 0123456789012", 10, ["a 01234567", "89012"]],
  ["\t\tabc", 10, ["\t\tab", "c"]],
  ["漢字漢字漢字", 10, ["漢字漢字漢", "字"]],
  ["a😀😀😀😀😀", 10, ["a😀😀😀😀", "😀"]],
])("wraps %j to %i columns", (text, columns, rows) => {
  expect(wrap(text, columns)).toEqual(rows);
});

test("loses no character, splits none, and finds each row again by its offset", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "b", " ", "\n", "\t", "😀", "漢"),
    maxLength: 900,
    size: "max",
  });
  fc.assert(
    fc.property(text, fc.integer({ min: 4, max: 30 }), (text, columns) => {
      const wrapped = new WrappedText(text, { start: 0, end: text.length }, columns);
      const spans = wrapped.slice(0, wrapped.rows);
      const rows = spans.map(({ start, end }) => text.slice(start, end));
      expect(rows.join("")).toBe(text.replaceAll("\n", ""));
      expect(rows.every((row) => row.isWellFormed() && row.length <= columns)).toBe(true);
      expect(spans.map(({ start }) => wrapped.rowOf(start))).toEqual([...spans.keys()]);
      expect(wrapped.slice(70, 5)).toEqual(spans.slice(70, 75));
    }),
  );
});

test("breaks rows in the same places whether or not it has to measure each character", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "a", "a", "a", " ", "\n"),
    maxLength: 300,
    size: "max",
  });
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 12 }), (text, columns) => {
      const measured = wrap(text.replaceAll("a", "─"), columns);
      expect(measured.map((row) => row.replaceAll("─", "a"))).toEqual(wrap(text, columns));
    }),
  );
});
