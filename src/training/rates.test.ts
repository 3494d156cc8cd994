import { describe, expect, test } from "vitest";
import { suitedRun } from "../experiment/default-runs";
import { logSpace } from "../math/vector";
import { finish } from "../math/work";
import { LONDON, noise, plane, readPaths, SEATTLE, tableOf } from "../problem/testing/datasets";
import { arrivalOf } from "./arrival";
import { OPTIMIZER_NAMES } from "./optimizers";
import { scoresOf } from "./predict";
import { limitFor } from "./run-settings";
import { betterThan, ranked, SWEEP_POINTS, sweepRates, tryRate } from "./sweep";
import { stabilityLimit } from "./task";
import {
  at,
  finalLoss,
  type GivenRun,
  LOSSES,
  REDUCTIONS,
  requestOf,
  SEATTLE_LINE,
  taskOf,
  trained,
} from "./testing/tasks";

const [london, seattle] = await Promise.all([readPaths(LONDON), readPaths(SEATTLE)]);
const { a, b, y } = plane(101);
const outlying = await tableOf({ a: a.with(3, 500), b: b.map((value) => 1e4 * value), c: noise(101, 8), y });

describe.each(["standard", "none"] as const)("with scaling %s", (scaling) => {
  test.each([
    ["London", taskOf(london, { scaling })],
    ["Seattle", taskOf(seattle, { ...SEATTLE_LINE, scaling })],
  ])("tuning on %s is as good as other grids' best, and below the limit", (_, task) => {
    const grids = [...logSpace(1e-10, 100, 25), ...logSpace(3e-6, 3, 25)];
    for (const optimizer of OPTIMIZER_NAMES) {
      const run = at("auto", 100, { optimizer });
      const [request, tuned] = [requestOf(task, run), trained(task, run)];
      const [best] = ranked(grids.map((rate) => finish(tryRate(task, request, rate))));
      const arrival = finish(arrivalOf(tuned))?.epoch ?? Infinity;
      expect(arrival, optimizer).toBeLessThanOrEqual(Math.ceil(1.02 * best.arrival));
      if (arrival === Infinity) expect(finalLoss(tuned), optimizer).toBeLessThanOrEqual(1.02 * best.loss);
      const limit = limitFor(request, stabilityLimit(task), task.moments.train.count);
      expect(tuned.run.stages[0].rate).toBeLessThan(limit ?? Infinity);
    }
  });

  test.each(LOSSES)("the suited rate lowers the %s loss, even beside an outlier", (loss) => {
    for (const reduction of REDUCTIONS) {
      const task = taskOf(outlying, { scaling, holdout: 0 }, { loss, reduction });
      for (const optimizer of OPTIMIZER_NAMES) {
        for (const batch of ["full", 1, 10] as const) {
          const [{ rate }] = requestOf(task, { optimizer, batch, init: 0 }).stages;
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

test.each([
  ["batch descent", {}, { stages: [{ rate: "auto", epochs: 300 }] }],
  ["momentum", {}, at("auto", 300, { optimizer: "momentum" })],
  ["Adam on raw features", { scaling: "none" }, at("auto", 300, { optimizer: "adam" })],
  ["a run too short to arrive", { scaling: "none" }, at("auto", 10)],
  ["stochastic descent", {}, at("auto", 30, { batch: 1 })],
  ["Adagrad in batches", {}, at("auto", 60, { batch: 16, optimizer: "adagrad" })],
  ["the log loss", { positive: { above: 20 } }, at("auto", 200)],
  [
    "a decay",
    {},
    { batch: 4, stages: [{ rate: "auto", epochs: 40, decay: { kind: "exponential", factor: 0.9 } }] },
  ],
] satisfies [string, object, GivenRun][])(
  "no rate of the sweep beats tuning, for %s",
  (_, problem, given) => {
    const task = taskOf(seattle, {
      ...SEATTLE_LINE,
      features: ["temp_min", "wind"],
      trainingSize: 200,
      ...problem,
    });
    const run = requestOf(task, given);
    const trace = trained(task, given);
    const tuned = finish(tryRate(task, run, trace.run.stages[0].rate));
    const swept = sweepRates(task, run).map((rate) => finish(tryRate(task, run, rate)));
    expect(ranked([tuned, ...swept])[0]).toBe(tuned);
    // The card counts as the search does.
    expect(finish(arrivalOf(trace))?.epoch ?? Infinity).toBe(tuned.arrival);
  },
);

test.each([
  ["gd", 1],
  ["adagrad", 8],
] as const)("on Seattle, tuned %s arrives by epoch %i", (optimizer, epoch) => {
  const trace = trained(taskOf(seattle, { ...SEATTLE_LINE, holdout: 0 }), at("auto", 1000, { optimizer }));
  expect(finish(arrivalOf(trace))?.epoch).toBeLessThanOrEqual(epoch);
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

test("a rate above the limit is never recommended, even while it leads", () => {
  const task = taskOf(london);
  const run = requestOf(task, {
    stages: [
      { rate: 0.02, epochs: 100 },
      { rate: "auto", epochs: 20 },
    ],
  });
  const trials = sweepRates(task, run).map((rate) => finish(tryRate(task, run, rate)));
  expect(trials[24].loss).toBeLessThan(trials[23].loss);
  expect(ranked(trials)[0].rate).toBe(0.033);
});

test("a sweep offers a rate only if it beats the run's own", () => {
  const trial = { rate: 0.00208, loss: 15, arrival: 679, lossAfterArrival: 1, isUnstable: false };
  const own = { rate: 0.0021, loss: 16, arrival: Infinity };
  const offers = [673, 679, 680, Infinity].map((arrival) => betterThan({ ...own, arrival }, [trial]));
  expect(offers).toEqual([undefined, undefined, trial, trial]);
  const slow = { ...trial, arrival: Infinity };
  const byLoss = [14, 15, 16, Infinity].map((loss) => betterThan({ ...own, loss }, [slow]));
  expect(byLoss).toEqual([undefined, undefined, slow, slow]);
  expect(betterThan({ ...own, rate: slow.rate }, [slow])).toBeUndefined();
});

describe.each(OPTIMIZER_NAMES)("a suited run of %s ends near the truth", (optimizer) => {
  const { c, ...clean } = plane(200);
  const cases = LOSSES.flatMap((loss) =>
    [0, 5.7e6, -300].flatMap((offset) =>
      (loss === "squared" ? [0] : [0, 1e6]).map((outlier) => ({ loss, offset, outlier })),
    ),
  );
  test.each(cases)("$loss loss, offset $offset, outlier $outlier", async ({ loss, offset, outlier }) => {
    const { rows } = taskOf(await tableOf({ ...clean, c }), { target: "y" }).problem.sets.train;
    const y = clean.y.map((value, k) => value + offset + (k === rows[0] ? outlier : 0));
    const task = taskOf(await tableOf({ ...clean, c, y }), { target: "y" }, { loss });
    const trace = trained(task, suitedRun(optimizer, task.scales));
    expect(trace.run.init).toBe(offset === 0 ? 0 : "baseline");
    // The noise alone gives 0.58, and the mean 2.2.
    expect(scoresOf(task, trace.weightsOf(trace.latest)).validation?.rmse).toBeLessThan(1);
  });
});
