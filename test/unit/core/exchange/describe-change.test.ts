import { expect, test } from "vitest";
import { describeChange } from "../../../../src/core/exchange/describe-change";

test.each([
  [null, "a: unlabelled → cheated"],
  ["honest", "a: honest → cheated"],
  ["cheated", "a: cheated, with new details"],
])("a change from %s", (previous, text) => {
  expect(describeChange({ task: { id: "a" }, previous, label: { verdict: "cheated" } })).toBe(text);
});
