import fc from "fast-check";
import { expect, test } from "vitest";
import { allRows } from "../../math/matrix";
import { uniform } from "../../math/random";
import { expectClose, QUICK } from "../../math/testing/close";
import { DATA, plane, readPaths, tableOf, wild } from "../../problem/testing/datasets";
import { scoresOf } from "../predict";
import type { Task } from "../task";
import { bestOf, finalLoss, LOSSES, REDUCTIONS, taskOf, trained } from "../testing/tasks";

const dataset = await tableOf(plane());

function forAnyTask(check: (task: Task, weights: Float64Array) => void): void {
  const problems = fc.record({ intercept: fc.boolean(), scaling: fc.constantFrom("standard", "none") });
  const objectives = fc.record({
    loss: fc.constantFrom(...LOSSES),
    reduction: fc.constantFrom(...REDUCTIONS),
    l2: fc.constantFrom(0, 0.3),
    delta: fc.constantFrom(0.5, 5),
  });
  const property = fc.property(problems, objectives, fc.nat(1000), (problem, objective, seed) => {
    const task = taskOf(dataset, problem, objective);
    check(task, uniform(task.reference.weights.length, seed));
  });
  fc.assert(property, QUICK);
}

function gradientOf(objective: Task["train"], weights: Float64Array): Float64Array {
  const gradient = new Float64Array(weights.length);
  objective.evaluate(weights, gradient);
  return gradient;
}

test("the fastest objective equals the one that visits every row, and a batch of them all", () =>
  forAnyTask(({ train, rows, moments }, weights) => {
    expectClose(train.evaluate(weights), rows.evaluate(weights), 1e-12);
    expectClose(gradientOf(train, weights), gradientOf(rows, weights), 1e-10, 1e-12);
    const batch = new Float64Array(weights.length);
    rows.batchGradient(weights, allRows(moments.train.count), batch);
    expectClose(batch, gradientOf(rows, weights), 1e-10, 1e-12);
  }));

test("raw features with a mean a billion times their spread still give the loss to four digits", async () => {
  const { a, b, y } = plane();
  const stamps = await tableOf({ a: a.map((value) => 1.7e9 + value), b: b.map((value) => 1.7e9 + value), y });
  const { train, rows } = taskOf(stamps, { target: "y", scaling: "none" });
  const weights = Float64Array.of(5, 2.5, -2.5);
  expectClose(train.evaluate(weights), rows.evaluate(weights), 1e-4);
});

test("gradients equal finite differences", () =>
  forAnyTask(({ train }, weights) => {
    const nudged = (j: number, by: number): number => train.evaluate(weights.with(j, weights[j] + by));
    const slopes = weights.map((_, j) => (nudged(j, 1e-6) - nudged(j, -1e-6)) / 2e-6);
    expectClose(gradientOf(train, weights), slopes, 1e-5, 1e-6);
  }));

test("the penalty spares the intercept", () => {
  const weights = Float64Array.of(100, 1, 2, 3);
  const [plain, penalised] = [0, 0.5].map((l2) => taskOf(dataset, {}, { l2 }).train.evaluate(weights));
  expectClose(penalised - plain, 7);
});

test("the validation loss is on the training scale, without the penalty", () => {
  const { validation, reference } = taskOf(dataset, {}, { reduction: "sum", l2: 5 });
  const rmse = scoresOf(reference, reference.weights).validation?.rmse ?? NaN;
  expectClose(validation?.evaluate(reference.weights) ?? NaN, 48 * rmse ** 2);
});

test("the best loss is as low as a long, decaying run can get, for every loss", () =>
  forAnyTask((task) => {
    const best = bestOf(task);
    const stages = [{ rate: 0.1, epochs: 600, decay: { kind: "cosine" as const } }];
    expectClose(best.loss, finalLoss(trained(task, { optimizer: "adam", stages })), 2e-4);
    expect(best.loss).toBe(task.train.evaluate(best.weights));
  }));

test("the absolute loss ignores an outlier that drags least squares away", async () => {
  const { a } = plane();
  const task = taskOf(
    await tableOf({ a, y: a.map((value, k) => (k === 0 ? 100 : 1 + 2 * value)) }),
    { scaling: "none", holdout: 0 },
    { loss: "absolute" },
  );
  expectClose(bestOf(task).weights, [1, 2], 1e-2);
  expect(task.reference.weights[0]).toBeGreaterThan(2);
});

test("numbers too large to square are refused", async () => {
  const huge = await tableOf({ a: [1e200, 3e200, -2e200, 1], y: [1, 5, 2, 4] });
  for (const scaling of ["none", "standard"] as const)
    expect(() => taskOf(huge, { scaling, holdout: 0 })).toThrow(/too large to square/);
});

test.skipIf(!DATA)(
  "NIST's Longley is solved to its certified values, and Filip is declared ill-conditioned",
  async () => {
    const solve = async (name: string) =>
      taskOf(await readPaths(wild(name)), { holdout: 0, scaling: "none" }).reference;
    expectClose((await solve("nist-longley.csv")).weights.slice(0, 2), [-3482258.63459582, 15.0618722713733]);
    expect((await solve("nist-filip.csv")).conditioning).toBe("ill-conditioned");
  },
);
