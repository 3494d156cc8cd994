import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose, QUICK } from "../../../math/testing/close";
import { finish } from "../../../math/work";
import { LONDON, noise, range, readPaths, tableOf } from "../../../problem/testing/datasets";
import { OPTIMIZERS, parametersOf } from "../../optimizers";
import { startingWeights } from "../../start";
import { pathOn, planeOfWeights } from "../../studies/plane";
import { workStep } from "../../studies/worked-step";
import { stabilityLimit, type Task } from "../../task";
import { at, type GivenRun, taskOf, trained, untrained } from "../../testing/tasks";
import type { Trace } from "../../trace";

const london = await readPaths(LONDON);
const forecast = { lags: 3 };

function isTurned(task: Task, run: GivenRun): boolean {
  const start = new Float64Array(task.reference.weights.length);
  return (task.quadratic?.basisFor(untrained(task, run).run, start) ?? task).train !== task.train;
}

/** The run by its definition: over every row, along the weights' own axes. */
function byDefinition({ task, run, total }: Trace) {
  const weights = startingWeights(run, task.reference.weights.length, 0);
  const [gradient, ...memory] = range(2).map(() => new Float64Array(weights.length));
  const losses = [task.rows.evaluate(weights, gradient)];
  for (let count = 1; count <= total; count++) {
    const update = { weights, gradient, memory, rate: run.stages[0].rate, count };
    OPTIMIZERS[run.optimizer].update(update, parametersOf(run));
    losses.push(task.rows.evaluate(weights, gradient));
  }
  return { weights, losses };
}

test("along the eigenvectors, a run takes the path that it would along the weights", () => {
  const settings = fc.record({
    optimizer: fc.constantFrom("gd", "momentum", "nesterov"),
    scaling: fc.constantFrom("standard", "none"),
    intercept: fc.boolean(),
    l2: fc.constantFrom(0, 0.5),
    init: fc.constantFrom(0, 0.01),
    share: fc.constantFrom(1e-3, 0.6),
  });
  const property = fc.property(settings, ({ optimizer, scaling, intercept, l2, init, share }) => {
    const task = taskOf(london, { forecast, scaling, intercept }, { l2 });
    const run = at(share * (stabilityLimit(task) ?? NaN), 60, { optimizer, init });
    const trace = trained(task, run);
    const { weights, losses } = byDefinition(trace);
    expect(isTurned(task, run)).toBe(true);
    expectClose(trace.losses, losses, 1e-10);
    expectClose(trace.latest.validation, task.validation?.evaluate(weights) ?? NaN, 1e-10);
    expectClose(trace.weightsOf(trace.latest), weights, 1e-10, 1e-12);
  });
  fc.assert(property, { ...QUICK, numRuns: 15 });
});

const wide = taskOf(
  london,
  { features: ["pm25", "nox", "no2", "o3", "co"], forecast: { lags: 85 }, missing: "fill" },
  { l2: 0.1 },
);

test("a wide problem has its limit, and trains, without the eigenvectors", () => {
  expect([wide.curvature?.isWide, isTurned(wide, {})]).toEqual([true, false]);
  expectClose(stabilityLimit(wide) ?? NaN, 2 / (wide.curvature?.spectrum.values.at(-1) ?? NaN), 1e-12);
});

test("its condition numbers need no eigenvectors either", () => {
  const { condition, ifStandardised } = finish(wide.curvature.conditions());
  expectClose([condition, ifStandardised], [wide.curvature.condition, wide.curvature.condition], 1e-6);
});

test("the worked update is in terms of the weights, whatever the axes", () => {
  const trace = trained(taskOf(london, { forecast }), at(0.01, 5, { optimizer: "momentum" }));
  const { lines, gradient } = finish(workStep(trace, 3, 7));
  const expected = new Float64Array(trace.task.reference.weights.length);
  trace.task.rows.evaluate(trace.weightsOf(trace.marks[3]), expected);
  expectClose([gradient, lines[1].result], [expected[7], trace.weightsOf(trace.marks[4])[7]]);
});

test("a path on the landscape is that of the weights, whatever the axes", () => {
  const trace = trained(taskOf(london, { forecast }), at(0.01, 5, { optimizer: "momentum", init: "random" }));
  const path = pathOn(planeOfWeights(trace.task.reference.weights, [3, 20]), trace);
  expectClose(
    path.flat(),
    trace.marks.flatMap((mark) => [3, 20].map((j) => trace.weightsOf(mark)[j])),
  );
});

test("runs that depend on the axes keep to the weights", () => {
  const task = taskOf(london, { forecast });
  expect([isTurned(task, { optimizer: "adam" }), isTurned(task, { batch: 32 })]).toEqual([false, false]);
  expect(isTurned(taskOf(london, { forecast }, { loss: "huber" }), {})).toBe(false);
});

test("features of wildly different sizes keep to the weights, and so keep their digits", async () => {
  const columns = range(20).map((j) => noise(200, j).map((value) => value * 10 ** (j / 2 - 4)));
  const y = noise(200, 99).map((error, k) => error + 1e4 * columns[0][k]);
  const dataset = await tableOf({ ...Object.fromEntries(columns.map((values, j) => [`x${j}`, values])), y });
  const task = taskOf(dataset, { target: "y", scaling: "none" });
  const trace = trained(task, at((stabilityLimit(task) ?? NaN) / 2, 60));
  expect(isTurned(task, {})).toBe(false);
  expectClose(trace.losses, byDefinition(trace).losses, 1e-12);
});

test("zeros stay exactly zero: those of a start, and the weight of a column of zeros", async () => {
  const init = range(28).map((j) => Number(j === 0));
  const unmoved = trained(taskOf(london, { forecast }), at(0.01, 0, { init }));
  expect([...unmoved.weightsOf(unmoved.latest)]).toEqual(init);

  const columns = Object.fromEntries(
    range(20).map((j) => [`x${j}`, noise(200, j).map((value) => (j === 7 ? 0 : value))]),
  );
  const task = taskOf(
    await tableOf({ ...columns, y: noise(200, 99) }),
    { target: "y", features: Object.keys(columns), scaling: "none" },
    { l2: 0.1 },
  );
  const trace = trained(task, at(0.1, 50));
  expect(trace.weightsOf(trace.latest)[8]).toBe(0);
});
