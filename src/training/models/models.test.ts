import fc from "fast-check";
import { expect, test } from "vitest";
import { allRows } from "../../math/matrix";
import { uniform } from "../../math/random";
import { expectClose, QUICK } from "../../math/testing/close";
import { finish } from "../../math/work";
import { plane, tableOf } from "../../problem/testing/datasets";
import { OPTIMIZER_NAMES } from "../optimizers";
import { predict } from "../predict";
import { at, REDUCTIONS, taskOf, trained } from "../testing/tasks";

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
const graded = await tableOf({ ...plane(89), y: plane(89).y.map((value) => Math.round(value / 3)) });
const questions = fc.constantFrom({ positive: null }, { positive: { above: 5 } }, { classes: true });
const problems = fc
  .tuple(questions, fc.boolean())
  .map(([question, intercept]) => ({ ...question, intercept }));
const objectives = fc.record({
  loss: fc.constantFrom("squared", "huber", "log"),
  reduction: fc.constantFrom(...REDUCTIONS),
  l2: fc.constantFrom(0, 0.3),
});
const tasks = fc
  .tuple(problems, objectives, models)
  .map((settings) => taskOf(settings[0].classes ? graded : dataset, ...settings));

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
  expect([task.best, task.quadratic, task.target.optimum]).toEqual([undefined, undefined, "Least squares"]);
});

test("tuning finds a network a rate at least as good as the suited one", () => {
  const task = taskOf(dataset, {}, {}, { kind: "network", hidden: [4] });
  const { rate } = trained(task, { batch: 8 }).run.stages[0];
  const [tuned, suited] = ["auto", rate].map((each) => trained(task, at(each, 10, { batch: 8 })).losses[10]);
  expect(tuned).toBeLessThanOrEqual(suited);
});
