import { expect, it } from "vitest";
import { UserError } from "../../../../src/core/errors";
import { scanTrace } from "../../../../src/core/rules/scan";
import { compileSearch, searchAsPattern } from "../../../../src/core/rules/search";
import { sh, task, traceOf, write } from "../../../support/steps";

const trace = traceOf(task("f(1)"), sh("grep 'f(1)' a.py", "F(1) f(1)"), write("a.py", "🙂 = f(1)"));
const query = { pattern: "f(1)", regex: false, ignoreCase: false, scope: "all" };

it.each([
  [{}, 4, 1],
  [{ ignoreCase: true, scope: "output" }, 2, 3],
  [{ scope: "commands" }, 2, 2],
  [{ scope: "written" }, 1, 4],
  [{ pattern: "f\\(\\d\\)", regex: true, scope: "written" }, 1, 4],
])("counts and locates %o", (options, count, step) => {
  const { first, ...result } = compileSearch({ ...query, ...options })(trace);
  expect([result.count, first.step]).toEqual([count, step]);
  expect(trace.steps[step - 1].text.slice(first.start, first.end).toLowerCase()).toBe("f(1)");
});

it("refuses a bad or empty pattern", () => {
  expect(() => compileSearch({ ...query, pattern: "f(", regex: true })).toThrow("missing closing ): `f(`");
  expect(() => compileSearch({ ...query, pattern: "" })).toThrow(UserError);
});

it("saves a search as a rule that finds the same text", () => {
  const patterns = [searchAsPattern({ ...query, scope: "output", ignoreCase: true }, "saved")];
  expect(scanTrace(trace, { patterns }).findings.map(({ quote }) => quote)).toEqual(["F(1)", "f(1)"]);
  expect(() => searchAsPattern(query, "saved")).toThrow(/needs one scope/);
});
