import fc from "fast-check";
import { expect, test } from "vitest";
import { allRows } from "../math/matrix";
import { shuffleInto } from "../math/random";
import { QUICK } from "../math/testing/close";
import { finish } from "../math/work";
import { LONDON, noise, range, readPaths, tableOf } from "../problem/testing/datasets";
import { BLOW_UP, Descent } from "./descent";
import { OPTIMIZER_NAMES, OPTIMIZERS, parametersOf } from "./optimizers";
import { batchSize } from "./run-settings";
import { rateAfter } from "./schedule";
import { startingWeights } from "./start";
import { suitedRate } from "./suited-rate";
import { limitOf } from "./task";
import { requestOf, taskOf, trained } from "./testing/tasks";
import type { Status, Trace } from "./trace";

/** x² + 10y², which has no examples. */
const bowl = {
  cost: 4,
  evaluate([x, y]: Float64Array, gradient?: Float64Array) {
    gradient?.set([2 * x, 20 * y]);
    return x * x + 10 * y * y;
  },
};
const course = { objective: bowl, start: Float64Array.of(4, 1) };
const method = (optimizer, rate) => ({ optimizer, parameters: {}, stages: [{ rate, epochs: 100 }] });

test("an objective with no dataset descends as its formula says, and diverges past its limit", () => {
  const descent = new Descent(course, method("gd", 1 / 16));
  finish(descent.until(3));
  expect([...descent.update.weights]).toEqual([4 * (7 / 8) ** 3, (-1 / 4) ** 3]);
  expect(descent.loss).toBe(bowl.evaluate(descent.update.weights));
  const wild = new Descent(course, method("gd", 0.2));
  finish(wild.until(100));
  expect([wild.diverged, wild.epoch]).toEqual([true, 10]);
});

test.each(OPTIMIZER_NAMES)("%s carries on from a checkpoint as if it had never stopped", (name) => {
  const whole = new Descent(course, method(name, 0.01));
  finish(whole.until(7));
  const resumed = new Descent(course, method(name, 0.01), whole.checkpoint());
  for (const descent of [whole, resumed]) finish(descent.until(20));
  expect(resumed.checkpoint()).toEqual(whole.checkpoint());
});

/** The run as a student would write it: every gradient and every loss from the rows. */
function plainLoop({ task, run, total }: Trace): { status: Status; epoch: number } {
  const { height, width } = task.problem.sets.train.x;
  const { seed } = task.problem.settings;
  const optimizer = OPTIMIZERS[run.optimizer];
  const weights = startingWeights(run, width, seed);
  const [gradient, ...memory] = range(3).map(() => new Float64Array(width));
  const ceiling = optimizer.traits.adaptive ? Number.MAX_VALUE : BLOW_UP * task.rows.evaluate(weights);
  const { order } = allRows(height);
  const size = batchSize(run, height);
  for (let epoch = 1, count = 1; epoch <= total; epoch++) {
    if (size < height) shuffleInto(order, seed + epoch);
    const rate = rateAfter(run.stages, epoch - 1);
    for (let from = 0; from < height; from += size, count++) {
      task.rows.batchGradient(weights, { order, from, to: Math.min(height, from + size) }, gradient);
      optimizer.update({ weights, gradient, memory, rate, count }, parametersOf(run));
    }
    if (!(task.rows.evaluate(weights) <= ceiling)) return { status: "diverged", epoch };
  }
  return { status: "finished", epoch: total };
}

test.each([
  [100, 0.05],
  [500, 0.04],
])(
  "London, settled for %d epochs and then at %d, blows up when the plain loop does",
  async (epochs, rate) => {
    const stages = [
      { rate: 0.02, epochs },
      { rate, epochs: 500 },
    ];
    const trace = trained(taskOf(await readPaths(LONDON)), { stages });
    const plain = plainLoop(trace);
    expect([trace.status, plain.status]).toEqual(["diverged", "diverged"]);
    // NumPy's own wait varies by a tenth with the order of the rows.
    expect(Math.abs(trace.epoch - plain.epoch)).toBeLessThan(0.1 * (plain.epoch - epochs));
  },
);

test("on both sides of the limit, every fast path ends as the plain loop does", async () => {
  const cases = fc.record({
    seed: fc.nat(1000),
    width: fc.constantFrom(3, 8, 20, 30),
    scaling: fc.constantFrom("standard" as const, "none" as const),
    l2: fc.constantFrom(0, 0.1),
    optimizer: fc.oneof(
      fc.constantFrom("gd" as const, "momentum" as const),
      fc.constantFrom(...OPTIMIZER_NAMES),
    ),
    batch: fc.constantFrom<("full" | number)[]>("full", "full", "full", 1, 16),
    shares: fc.array(fc.constantFrom(0.3, 0.6, 0.95, 1.3, 2, 20), { minLength: 1, maxLength: 3 }),
  });
  const seen = new Set<Status>();
  const property = fc.asyncProperty(cases, async ({ seed, width, scaling, l2, optimizer, batch, shares }) => {
    const common = noise(80, seed);
    const columns = range(width).map((j) => noise(80, seed + j + 1).map((value, k) => value + common[k]));
    const y = noise(80, seed + 99).map((error, k) => 3 + error + columns[0][k] - 2 * columns[1][k]);
    const named = Object.fromEntries(columns.map((values, j) => [`x${j}`, values]));
    const task = taskOf(await tableOf({ ...named, y }), { target: "y", scaling }, { l2 });
    const request = requestOf(task, { optimizer, batch });
    const unit = limitOf(task, request) ?? suitedRate(request, task.scales);
    const stages = shares.map((share) => ({ rate: share * unit, epochs: batch === "full" ? 800 : 30 }));
    const trace = trained(task, { optimizer, batch, stages });
    expect(trace.status).toBe(plainLoop(trace).status);
    seen.add(trace.status);
  });
  await fc.assert(property, { ...QUICK, numRuns: 150 });
  expect([...seen].sort()).toEqual(["diverged", "finished"]);
});
