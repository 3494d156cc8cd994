import { describe, expect, test } from "vitest";
import { suitedRun } from "../experiment/default-runs";
import { logSpace } from "../math/vector";
import { finish } from "../math/work";
import { LONDON, noise, plane, readPaths, SEATTLE, tableOf } from "../problem/testing/datasets";
import { OPTIMIZER_NAMES } from "./optimizers";
import { scoresOf } from "./predict";
import { limitFor } from "./run-settings";
import { hastened, rateAfter } from "./schedule";
import { rescaledStages } from "./suited-rate";
import { bestTrial, SWEEP_POINTS, sweepRates, tryRate } from "./sweep";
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
import { fullSearch, quickSearch } from "./tune";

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
  ["stochastic descent", at("auto", 120, { batch: 1 })],
  ["Adagrad", at("auto", 120, { batch: 16, optimizer: "adagrad" })],
  [
    "a decay",
    { batch: 4, stages: [{ rate: "auto", epochs: 120, decay: { kind: "exponential", factor: 0.95 } }] },
  ],
  [
    "a second stage",
    {
      batch: 8,
      stages: [
        { rate: 1e-4, epochs: 100 },
        { rate: "auto", epochs: 20 },
      ],
    },
  ],
] satisfies [string, GivenRun][])(
  "the quick search is within 2 percent of the full one, for %s",
  (_, given) => {
    const task = taskOf(seattle, { target: "temp_max" });
    const run = requestOf(task, given);
    const [quick, full] = [quickSearch, fullSearch].map(
      (search) => finish(tryRate(task, run, finish(search(task, run, sweepRates(task, run))))).loss,
    );
    expect(quick).toBeLessThan(1.02 * full);
  },
);

test.each([
  ["the squared loss", taskOf(seattle, { target: "temp_max", scaling: "none" })],
  [
    "the Huber loss",
    taskOf(seattle, { ...SEATTLE_LINE, scaling: "none", trainingSize: 100 }, { loss: "huber" }),
  ],
  ["the log loss", taskOf(seattle, { ...SEATTLE_LINE, positive: { above: 20 }, trainingSize: 100 })],
])("on full batches of %s too, and it stays below the limit", (_, task) => {
  for (const optimizer of ["gd", "momentum", "adagrad", "adam"] as const) {
    const run = requestOf(task, at("auto", 1000, { optimizer }));
    const [quick, full] = [quickSearch, fullSearch].map((search) =>
      finish(tryRate(task, run, finish(search(task, run, sweepRates(task, run))))),
    );
    expect(quick.loss, optimizer).toBeLessThan(1.02 * full.loss);
    expect(quick.isUnstable, optimizer).toBe(false);
  }
});

test.each([
  { kind: "step", every: 200, factor: 0.1 },
  { kind: "step", every: 2, factor: 0.99 },
  { kind: "exponential", factor: 0.99 },
  { kind: "cosine", floor: 0.1 },
  { kind: "cosine", floor: 0, period: 300 },
] as const)("a hastened schedule has the same rates, sooner: %j", (decay) => {
  const stages = [
    { rate: 2, epochs: 100 },
    { rate: 1, epochs: 900, decay },
  ];
  for (const done of [0, 9, 10, 37, 99])
    expect(rateAfter(hastened(stages, 10), done)).toBeCloseTo(rateAfter(stages, 10 * done), 12);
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
  expect(bestTrial(trials)?.rate).toBe(0.033);
});

test("rescaled stages keep their lengths, decays and ratios", () => {
  const run = requestOf(taskOf(london, { scaling: "none" }), {
    stages: [
      { rate: 4e-8, epochs: 10 },
      { rate: "auto", epochs: 20 },
      { rate: 1e-8, epochs: 30, decay: { kind: "cosine", floor: 1e-9 } },
    ],
  });
  expect(rescaledStages(run, taskOf(london).scales)).toEqual([
    { rate: 0.02, epochs: 10 },
    { rate: "auto", epochs: 20 },
    { rate: 0.005, epochs: 30, decay: { kind: "cosine", floor: 0.0005 } },
  ]);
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
