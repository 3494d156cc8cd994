import { sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sigmoid } from "../../../math/exponential";
import { allRows } from "../../../math/matrix";
import { expectClose, QUICK } from "../../../math/testing/close";
import { largestSize } from "../../../math/vector";
import { finish } from "../../../math/work";
import { noise, plane, range, tableOf } from "../../../problem/testing/datasets";
import { arrivalOf } from "../../arrival";
import { diagnose } from "../../diagnosis/diagnose";
import { logLoss } from "../../objectives/log-loss";
import { REDUCTIONS, taskOf, trained } from "../../testing/tasks";

function steepestSlope(task) {
  const gradient = new Float64Array(task.model.size);
  const loss = task.train.evaluate(task.reference.weights, gradient);
  return largestSize(gradient) / loss;
}

/** Answers drawn with the odds that `a` gives them. */
function coinFlips(count, seed = 0) {
  const [a, b, luck] = [1, 2, 3].map((k) => noise(count, seed + k));
  return { a, b, y: a.map((value, k) => Number((luck[k] + 1) / 2 < sigmoid(2 * value))) };
}

test("the log loss keeps its digits, and never overflows", () => {
  expect([logLoss.value(1e300, 0), logLoss.value(1e300, 1), logLoss.slope(-1e300, 1)]).toEqual([
    1e300, 0, -1,
  ]);
  expectClose([logLoss.value(40, 1), logLoss.value(0, 0)], [Math.exp(-40), Math.LN2], 1e-14);
});

test("a band of rows has the losses and slopes that its rows have alone", () => {
  const output = fc.tuple(fc.integer({ min: -1000, max: 1000 }), fc.constantFrom(1e-9, 1e-2, 0.7, 1e200));
  const rows = fc.array(
    fc.tuple(
      output.map(([a, b]) => a * b),
      fc.nat(1),
    ),
    { maxLength: 256 },
  );
  const property = fc.property(rows, (pairs) => {
    const [outputs, y] = [0, 1].map((side) => Float64Array.from(pairs, (pair) => pair[side]));
    const total = logLoss.sumLeavingSlopes(outputs, y, allRows(pairs.length), 0.5);
    expectClose(
      total,
      sum(pairs, ([z, answer]) => logLoss.value(z, answer)),
      1e-13,
    );
    expectClose(
      outputs,
      pairs.map(([z, answer]) => logLoss.slope(z, answer) / 2),
      1e-15,
    );
  });
  fc.assert(property, QUICK);
});

test("the gradient vanishes at the optimum", async () => {
  const objectives = fc.record({
    reduction: fc.constantFrom(...REDUCTIONS),
    l2: fc.constantFrom(0, 0.01, 50),
  });
  const problems = fc.record({
    intercept: fc.boolean(),
    scaling: fc.constantFrom("standard", "none"),
    degree: fc.constantFrom(1, 3),
  });
  const property = fc.asyncProperty(fc.nat(99), problems, objectives, async (seed, problem, objective) => {
    const task = taskOf(await tableOf(coinFlips(200, seed)), { target: "y", ...problem }, objective);
    expect(steepestSlope(task)).toBeLessThan(1e-9);
    expect(task.reference.isPartial).toBe(false);
  });
  await fc.assert(property, QUICK);
});

test("it does so where a sample of the rows finds the start, and misses a rare level", async () => {
  const columns = coinFlips(20_000);
  const kind = range(20_000).map((k) => (k % 2000 === 7 ? "rare" : "usual"));
  for (const features of [
    ["a", "b"],
    ["a", "kind"],
  ]) {
    const task = taskOf(await tableOf({ ...columns, kind }), { target: "y", features, holdout: 0 });
    expect(steepestSlope(task)).toBeLessThan(1e-7);
    expect(task.reference.isPartial).toBe(false);
  }
});

test("separable classes have no optimum and no finish line, until L2 gives them one", async () => {
  const { a, b } = plane(100);
  const dataset = await tableOf({ a, b, y: a.map((value, k) => Number(value > b[k])) });
  const task = taskOf(dataset, { target: "y" });
  expect([task.reference, task.best]).toEqual([null, undefined]);
  expect(finish(arrivalOf(trained(task)))).toBeNull();
  expect(finish(diagnose(trained(taskOf(dataset, { target: "y" }, { l2: 0.01 })))).kind).toBe("converged");
});

test.each([300, 20_000])("among %i examples, a level with one answer only is noticed", async (count) => {
  const { a, y } = coinFlips(count);
  for (const level of ["first", "third"]) {
    const kind = y.map((answer, k) => (answer && k % 9 === 0 ? level : "second"));
    const task = taskOf(await tableOf({ a, kind, y }), { target: "y", features: ["a", "kind"] });
    expect(task.reference.isPartial).toBe(true);
    expect(steepestSlope(task)).toBeLessThan(1e-7);
  }
});
