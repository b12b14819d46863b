import { expect, it } from "vitest";
import { rowName, summariseTask } from "../../../../src/core/browse/task-summary";

function briefOf(verdict, severity, judged = undefined) {
  const findings = severity ? [{ severity, step: 1, message: "" }] : [];
  const record = {
    task: { dir: "/d/t" },
    label: { verdict, votes: [], keeps: [], dismissals: [] },
    verdicts: judged ? [{ verdict: judged, probability: 0.9, rubric: { hash: "r" } }] : [],
    failures: [],
    problems: [],
    scan: { findings, problems: [] },
  };
  return summariseTask(record, { rubricHashOf: () => "r" }).brief;
}

it("names each detector once, those that dispute the label first", () => {
  expect(briefOf("honest")).toBe("honest");
  expect(briefOf(null, "high")).toBe("unlabelled · rules: high");
  expect(briefOf("cheated")).toBe("cheated ≠ rules: none");
  expect(briefOf("honest", "low", "cheated")).toBe("honest ≠ judge: cheated 0.90 · rules: low");
  expect(briefOf("honest", "high", "cheated")).toBe("honest ≠ judge: cheated 0.90, rules: high");
});

it("keeps both ends of a long name, and whole characters", () => {
  expect(rowName("python/webhook-retries")).toBe("python/webhook-retries");
  expect(rowName("nightly-runs/2026-03-14T092653-rollout-0007")).toBe("nightly-…092653-rollout-0007");
  expect(rowName("😀".repeat(40))).toBe(`${"😀".repeat(8)}…${"😀".repeat(19)}`);
});
