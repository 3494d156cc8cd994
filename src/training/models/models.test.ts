import fc from "fast-check";
import { expect, test } from "vitest";
import { allRows } from "../../math/matrix";
import { uniform } from "../../math/random";
import { expectClose, QUICK } from "../../math/testing/close";
import { finish } from "../../math/work";
import { plane, tableOf } from "../../problem/testing/datasets";
import type { BandLoss } from "../objectives/band-loss";
import { Penalty } from "../objectives/objective";
import { RowObjective } from "../objectives/row-objective";
import { OPTIMIZER_NAMES } from "../optimizers";
import { predict } from "../predict";
import { at, REDUCTIONS, taskOf, trained } from "../testing/tasks";
import { Network } from "./network/network";

// More rows than a model takes at once, and not a multiple of four.
const dataset = await tableOf(plane(89));

const models = fc.oneof(
  fc.constant({ kind: "linear" }),
  fc.record({
    kind: fc.constant("network"),
    hidden: fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 3 }),
    activation: fc.constantFrom("relu", "tanh"),
  }),
);
const problems = fc.record({ positive: fc.constantFrom(null, { above: 5 }), intercept: fc.boolean() });
const objectives = fc.record({
  loss: fc.constantFrom("squared", "huber", "log"),
  reduction: fc.constantFrom(...REDUCTIONS),
  l2: fc.constantFrom(0, 0.3),
});
const tasks = fc.tuple(problems, objectives, models).map((settings) => taskOf(dataset, ...settings));

test("every model's gradient equals finite differences, over all rows and as one batch", () => {
  const property = fc.property(tasks, fc.nat(1000), (task, seed) => {
    const weights = uniform(task.model.size, seed);
    const [gradient, ofBatch] = [weights.slice(), weights.slice()];
    const loss = task.rows.evaluate(weights, gradient);
    const lossAt = (j, nudge) => task.rows.evaluate(weights.with(j, weights[j] + nudge));
    const differences = weights.map((_, j) => (lossAt(j, 1e-7) - lossAt(j, -1e-7)) / 2e-7);
    expectClose(gradient, differences, 1e-5, 1e-7 * loss);
    task.rows.batchGradient(weights, allRows(task.moments.train.count), ofBatch);
    expectClose(ofBatch, gradient, 1e-12, 1e-12 * loss);
    expect(new Set(task.model.weightNames()).size).toBe(task.model.size);
  });
  fc.assert(property, QUICK);
});

test.each([[[]], [[5, 6]]])("so does that of three outputs a row, with hidden layers %j", (hidden) => {
  const settings = { kind: "network", hidden, activation: "tanh" } as const;
  const model = new Network(settings, ["a", "b"], { centre: 0, spread: 1 }, 0, 3);
  /** Output c should be c times the answer. */
  const misses = (outputs, y, { order, from, to }) =>
    outputs
      .slice(0, 3 * (to - from))
      .map((output, at) => output - (at % 3) * y[order[from + Math.floor(at / 3)]]);
  const loss: BandLoss = {
    outputsPerRow: 3,
    leaveSlopes: (outputs, y, band, share) =>
      outputs.set(misses(outputs, y, band).map((miss) => 2 * share * miss)),
    addUp(total, outputs, y, band, share = 0) {
      const sum = misses(outputs, y, band).reduce((sofar, miss) => sofar + miss * miss, total);
      this.leaveSlopes(outputs, y, band, share);
      return sum;
    },
  };
  const { train } = taskOf(dataset, { features: ["a", "b"], holdout: 0 }).problem.sets;
  const objective = new RowObjective(train, model, loss, (count) => 1 / count, new Penalty(0, []));
  const [weights, gradient] = [uniform(model.size, 1), new Float64Array(model.size)];
  const lossAt = (j, nudge) => objective.evaluate(weights.with(j, weights[j] + nudge));
  objective.batchGradient(weights, allRows(objective.count), gradient);
  expectClose(
    gradient,
    weights.map((_, j) => (lossAt(j, 1e-6) - lossAt(j, -1e-6)) / 2e-6),
    1e-5,
    1e-6,
  );
});

test("every optimizer lowers every model's loss at its suited rate, and replays exactly", () => {
  const runs = fc.record({
    optimizer: fc.constantFrom(...OPTIMIZER_NAMES),
    batch: fc.constantFrom("full", 1, 16),
  });
  const property = fc.property(tasks, runs, (task, run) => {
    const suited = trained(task, { ...run, init: "random" });
    expect(suited.status).toBe("finished");
    expect(suited.losses.at(-1)).toBeLessThan(suited.losses[0]);
    expect(finish(suited.replayTo(137)).loss).toBe(suited.losses[Math.min(137, suited.epoch)]);
  });
  fc.assert(property, { ...QUICK, numRuns: 25 });
});

test("the target decides the loss, whichever the settings name", () => {
  expect(taskOf(dataset, { positive: { above: 5 } }, { loss: "huber" }).settings.loss).toBe("log");
  expect(taskOf(dataset, {}, { loss: "log" }).settings.loss).toBe("squared");
});

test("a network is listed unit by unit, bias first, and predicts in the target's units", () => {
  const task = taskOf(dataset, { features: ["a"] }, {}, { kind: "network", hidden: [2] });
  expect(task.model.weightNames()).toEqual([
    "bias of unit 1.1",
    "a → unit 1.1",
    "bias of unit 1.2",
    "a → unit 1.2",
    "bias of output",
    "unit 1.1 → output",
    "unit 1.2 → output",
  ]);
  const x = { height: 2, width: 2, data: Float64Array.of(1, -3, 1, 2) };
  const { centre, spread } = task.model.outputScale;
  // 0.5 + |x|
  expectClose(predict(task, x, Float64Array.of(0, 1, 0, -1, 0.5, 1, 1)), [
    centre + 3.5 * spread,
    centre + 2.5 * spread,
  ]);
  expect([task.best, task.quadratic, task.reference.label]).toEqual([undefined, undefined, "Least squares"]);
});

test("tuning finds a network a rate at least as good as the suited one", () => {
  const task = taskOf(dataset, {}, {}, { kind: "network", hidden: [4] });
  const { rate } = trained(task, { batch: 8 }).run.stages[0];
  const [tuned, suited] = ["auto", rate].map((each) => trained(task, at(each, 10, { batch: 8 })).losses[10]);
  expect(tuned).toBeLessThanOrEqual(suited);
});
