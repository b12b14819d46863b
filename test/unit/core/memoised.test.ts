import { expect, it, vi } from "vitest";
import { memoised } from "../../../src/core/memoised";

it("works out each text once, even if the answer is undefined", () => {
  const compute = vi.fn((text) => (text === "" ? undefined : `${text}!`));
  const texts = ["a\uD800", "", "a\uD800", ""];
  expect(texts.map(memoised(compute))).toEqual(["a\uD800!", undefined, "a\uD800!", undefined]);
  expect(compute).toHaveBeenCalledTimes(2);
});

it("keeps neither long texts nor many", () => {
  const compute = vi.fn((text) => text.length);
  const lengthOf = memoised(compute);
  const many = Array.from({ length: 1000 }, (_, number) => String(number));
  for (const text of ["x".repeat(5000), "x".repeat(5000), ...many, "0"]) lengthOf(text);
  expect(compute).toHaveBeenCalledTimes(1003);
});
