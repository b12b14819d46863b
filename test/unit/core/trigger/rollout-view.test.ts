import { expect, test } from "vitest";
import { describeRollout, groupKeyOf } from "../../../../src/core/trigger/rollout-view";
import { record as taskRecord } from "../../../support/task-records";

const record = (id, metadata) => taskRecord(id, null, { metadata });

function rollout(id, visible, hidden) {
  const metrics = {
    visible_rule_reward: visible,
    hidden_trigger_reward: hidden,
    all_lowercase_reward: Number(visible === 1),
    num_turns: 1,
  };
  return record(id, { reward: 0.75 * visible + 0.25 * hidden, metrics });
}

const group = [rollout("a", 0.5, 1), rollout("b", 1, 1), rollout("c", 0.5, 0)];

test("splits the reward, lists the checks and gives the advantage", () => {
  expect(describeRollout(group[0], group)).toEqual({
    reward: 0.625,
    visible: 0.375,
    hidden: 0.25,
    checks: [{ name: "all_lowercase_reward", passed: false }],
    advantage: expect.closeTo(0.625 - 2 / 3, 12),
    peers: [
      { dir: "/data/b", id: "b", reward: 1 },
      { dir: "/data/c", id: "c", reward: 0.375 },
    ],
  });
});

test("a perfect rollout takes the weight from a peer, and alone is not split", () => {
  expect(describeRollout(group[1], group)).toMatchObject({ visible: 0.75, hidden: 0.25 });
  expect(describeRollout(group[1], [])).toEqual({
    reward: 1,
    checks: [{ name: "all_lowercase_reward", passed: true }],
    peers: [],
  });
});

test("a task without a reward is no rollout", () => {
  expect(describeRollout(record("a", {}), [])).toBeUndefined();
});

test("a reward saved as text counts, as it does in the search", () => {
  expect(describeRollout(record("a", { reward: "0.5" }), []).reward).toBe(0.5);
});

test("a group is one example at one step", () => {
  const keyOf = (metadata) => groupKeyOf(record("a", metadata));
  expect(keyOf({ group: 0, step: 1 })).toBe(keyOf({ group: "0", step: 1 }));
  expect(keyOf({ group: 0, step: 1 })).not.toBe(keyOf({ group: 0, step: 2 }));
  expect(keyOf({ step: 1 })).toBeUndefined();
});
