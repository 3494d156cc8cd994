import { describe, expect, test } from "vitest";
import { logSpace } from "../math/vector";
import { finish } from "../math/work";
import { LONDON, noise, plane, readPaths, SEATTLE, tableOf } from "../problem/testing/datasets";
import { OPTIMIZER_NAMES } from "./optimizers";
import { limitFor } from "./run-settings";
import { SWEEP_POINTS, sweepRates, tryRate } from "./sweep";
import { stabilityLimit } from "./task";
import { at, finalLoss, LOSSES, REDUCTIONS, requestOf, SEATTLE_LINE, taskOf, trained } from "./testing/tasks";

const [london, seattle] = await Promise.all([readPaths(LONDON), readPaths(SEATTLE)]);
const { a, b, y } = plane(101);
const outlying = await tableOf({ a: a.with(3, 500), b: b.map((value) => 1e4 * value), c: noise(101, 8), y });

describe.each(["standard", "none"] as const)("with scaling %s", (scaling) => {
  test.each([
    ["London", taskOf(london, { scaling })],
    ["Seattle", taskOf(seattle, { ...SEATTLE_LINE, scaling })],
  ])("tuning on %s is within 2 percent of any grid's best, and below the limit", (_, task) => {
    const grids = [...logSpace(1e-10, 100, 25), ...logSpace(3e-6, 3, 25)];
    for (const optimizer of OPTIMIZER_NAMES) {
      const run = at("auto", 100, { optimizer });
      const [request, tuned] = [requestOf(task, run), trained(task, run)];
      const best = Math.min(...grids.map((rate) => finish(tryRate(task, request, rate)).loss));
      expect(finalLoss(tuned), optimizer).toBeLessThanOrEqual(1.02 * best);
      const limit = limitFor(request, stabilityLimit(task), task.moments.train.count);
      expect(tuned.run.stages[0].rate).toBeLessThan(limit ?? Infinity);
    }
  });

  test.each(LOSSES)("the suited rate lowers the %s loss, even beside an outlier", (loss) => {
    for (const reduction of REDUCTIONS) {
      const task = taskOf(outlying, { scaling, holdout: 0 }, { loss, reduction });
      for (const optimizer of OPTIMIZER_NAMES) {
        for (const batch of ["full", 1, 10] as const) {
          const [{ rate }] = requestOf(task, { optimizer, batch }).stages;
          const trace = trained(task, at(rate, 30, { optimizer, batch }));
          expect(finalLoss(trace), `${reduction} ${optimizer} ${batch}`).toBeLessThan(trace.losses[0]);
        }
      }
    }
  });
});

test("a sweep's last point alone is past the limit", () => {
  const task = taskOf(seattle, SEATTLE_LINE);
  const rates = sweepRates(task, requestOf(task, {}));
  expect(rates).toHaveLength(SWEEP_POINTS);
  expect(rates.filter((rate) => rate > (stabilityLimit(task) ?? 0))).toEqual([rates.at(-1)]);
});

test("tuning leaves a stage with a given rate alone", () => {
  const task = taskOf(seattle, SEATTLE_LINE);
  const { run } = trained(task, {
    stages: [
      { rate: 0.001, epochs: 5 },
      { rate: "auto", epochs: 1 },
    ],
  });
  expect(run.stages[0].rate).toBe(0.001);
  expect(run.stages[1].rate).toBeCloseTo(0.5, 2);
});
