import fc from "fast-check";
import { expect, test } from "vitest";
import { addScaled } from "../../math/vector";
import { finish } from "../../math/work";
import {
  csvOf,
  hour,
  LONDON,
  noise,
  plane,
  range,
  readPaths,
  readTexts,
  tableOf,
} from "../../problem/testing/datasets";
import { outlookOf } from "../outlook/outlook";
import { predict } from "../predict";
import { stabilityLimit, type Task } from "../task";
import { at, bestOf, finalLoss, REDUCTIONS, taskOf, trained } from "../testing/tasks";

/** At the optimum the slope is 0 along each weight that is not 0, and at most l1 along the others. The worst miss, beside l1. */
function worstMiss({ rows, settings: { l1 } }: Task, weights: Float64Array): number {
  const gradient = new Float64Array(weights.length);
  rows.evaluate(weights, gradient);
  return Math.max(...gradient.map((slope, j) => Math.abs(slope) - (weights[j] === 0 ? l1 : 0))) / l1;
}

/** With a copy, a sum, a constant, a large mean and levels among the features. */
function awkward(count: number, seed: number) {
  const [a, b, c, d, error] = range(5).map((k) => noise(count, 5 * seed + k));
  return tableOf({
    a,
    b: b.map((value) => 1000 + 30 * value),
    c,
    d,
    copy: a,
    sum: a.map((value, k) => value + c[k]),
    constant: a.map(() => 3),
    level: range(count).map((k) => "pqr"[k % 3]),
    y: a.map((value, k) => 2 * value - b[k] + c[k] / 4 + error[k] + (k % 2 === 0 ? 3 : -3) * Number(k < 4)),
  });
}
const AWKWARD = {
  target: "y",
  features: ["a", "b", "c", "d", "copy", "sum", "constant", "level"],
  holdout: 0,
};

test("the optimum is exact for a quantity and for yes or no, however awkward the features", async () => {
  const settings = fc.record({
    count: fc.integer({ min: 6, max: 80 }),
    seed: fc.nat(1000),
    positive: fc.constantFrom(null, { above: 0 }),
    scaling: fc.constantFrom("standard" as const, "none" as const),
    intercept: fc.boolean(),
    reduction: fc.constantFrom(...REDUCTIONS),
    l1: fc.constantFrom(1e-4, 0.003, 0.05, 0.4, 10),
    l2: fc.constantFrom(0, 0.1),
  });
  await fc.assert(
    fc.asyncProperty(settings, async ({ count, seed, reduction, l1, l2, ...problem }) => {
      const dataset = await awkward(count, seed);
      const isOneAnswer =
        new Set(taskOf(dataset, AWKWARD).problem.sets.train.y.map((y) => Number(y > 0))).size < 2;
      fc.pre(!isOneAnswer);
      const task = taskOf(dataset, { ...AWKWARD, ...problem }, { reduction, l1, l2 });
      expect(worstMiss(task, bestOf(task).weights)).toBeLessThan(1e-3);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("it has scikit-learn’s zeros, and a run has PyTorch’s losses", async () => {
  const problem = {
    target: "pm25",
    features: ["pm25", "no2", "ws", "so2"],
    forecast: { lags: 3, horizon: 1 },
  };
  const task = taskOf(await readPaths(LONDON), problem, { l1: 0.5 });
  const weights = task.model.equation?.(task.reference.weights).weights ?? [];
  expect(range(12).filter((j) => weights[j] !== 0)).toEqual([2, 8, 9]);
  expect(weights[8]).toBeCloseTo(0.8737433423448904, 8);
  expect(finalLoss(trained(task, at(0.05, 5)))).toBeCloseTo(166.3079680359705, 8);
});

test.each(["absolute", "huber"] as const)("the %s loss has true zeros at its lowest point", async (loss) => {
  const task = taskOf(await tableOf({ ...plane(), idle: noise(60, 9) }), { target: "y" }, { loss, l1: 0.15 });
  const best = bestOf(task);
  expect(best.weights.filter((weight) => weight === 0)).toHaveLength(1);
  for (const seed of range(50)) {
    const near = addScaled(best.weights.slice(), 0.02, Float64Array.from(noise(5, seed)));
    expect(task.rows.evaluate(near)).toBeGreaterThan(best.loss * (1 - 1e-4));
  }
});

test("classes that can be separated have an optimum with L1", async () => {
  const dataset = await tableOf({ x: range(20), y: range(20).map((k) => Number(k > 9)) });
  const task = taskOf(dataset, { target: "y", features: ["x"] }, { l1: 0.01 });
  expect(worstMiss(task, bestOf(task).weights)).toBeLessThan(1e-8);
});

test.each(["full", 1] as const)("no shortcut ignores it in batches of %s", async (batch) => {
  const columns = Object.fromEntries(range(20).map((j) => [`x${j}`, noise(60, 10 + j)]));
  const problem = { target: "y", features: [...Object.keys(columns), "a"] };
  const task = taskOf(await tableOf({ ...columns, ...plane() }), problem, { l1: 0.2, l2: 0.1 });
  const trace = trained(task, at(0.01, 3, { batch, shuffle: false }));
  const [weights, gradient] = [new Float64Array(22), new Float64Array(22)];
  const order = Int32Array.from(range(task.rows.count));
  const size = batch === "full" ? order.length : batch;
  for (const k of range((3 * order.length) / size)) {
    const from = (k * size) % order.length;
    task.rows.batchGradient(weights, { order, from, to: from + size }, gradient);
    addScaled(weights, -0.01, gradient);
  }
  expect(finalLoss(trace)).toBeCloseTo(task.rows.evaluate(weights), 10);
});

test("the stability limit is still where runs begin to diverge", async () => {
  const task = taskOf(await tableOf(plane()), { target: "y" }, { l1: 0.5 });
  const limit = stabilityLimit(task) ?? NaN;
  expect([0.98, 1.02].map((share) => trained(task, at(share * limit, 2000)).status)).toEqual([
    "finished",
    "diverged",
  ]);
});

test("the outlook’s first step is the penalised optimum’s", async () => {
  const load = noise(200, 1).map((error, k) => 10 + (k % 7) + error);
  const dataset = await readTexts(csvOf({ time: range(200).map(hour), load }));
  const task = taskOf(dataset, { target: "load", forecast: { lags: 2, horizon: 1 } }, { l1: 100 });
  const [flat] = predict(task, task.problem.sets.train.x, task.reference.weights);
  expect(finish(outlookOf(dataset, task.problem, task.settings, 1)).steps[0].value).toBeCloseTo(flat, 10);
});
