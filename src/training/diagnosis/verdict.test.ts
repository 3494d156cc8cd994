import { describe, expect, test } from "vitest";
import { SAMPLES } from "../../experiment/samples";
import { effectOf, modelOf } from "../../experiment/trial";
import { finish } from "../../math/work";
import {
  DATA,
  hour,
  LONDON,
  noise,
  PENGUINS,
  plane,
  range,
  readPaths,
  SEATTLE,
  tableOf,
  wild,
} from "../../problem/testing/datasets";
import { suggestFeatures } from "../studies/suggest";
import { SEATTLE_LINE } from "../testing/tasks";
import { after, cardOf, experimentOn, verdictOf } from "./testing/advice";

const { a, b, c, y } = plane(200);
const [london, seattle, penguins, even] = await Promise.all([
  readPaths(LONDON),
  readPaths(SEATTLE),
  readPaths(PENGUINS),
  tableOf({ a, b, c, y }),
]);
const modelOn = (data, problem = {}, objective = {}) => experimentOn(data, { problem, objective, runs: [] });
const verdictFor = (...given) => verdictOf(modelOn(...given));
const columns = Object.fromEntries(range(30).map((j) => [`x${j}`, noise(200, j + 10)]));
const crowded = await tableOf({ ...columns, a, y });
const separable = await tableOf({ a, b, y: a.map((value, k) => Number(value > b[k])) });
const ring = await tableOf({ a, b, y: a.map((value, k) => Number(value ** 2 + b[k] ** 2 + c[k] / 5 > 0.6)) });
const CURVE = { ...SEATTLE_LINE, degree: 9, trainingSize: 15, split: "random" };
const WARNING = {
  target: "pm25",
  features: ["ws", "wd", "nox", "no2", "o3", "so2", "co"],
  positive: { above: 20 },
};

test.each([
  ["a wild curve", "overfitting", "degree", [seattle, CURVE]],
  [
    "many columns",
    "overfitting",
    "l1",
    [crowded, { target: "y", features: [...Object.keys(columns), "a"], holdout: 0.82 }],
  ],
  ["a curve that L2 flattens", "penalty", "l2", [seattle, CURVE, { l2: 100 }]],
  ["a line that L2 flattens", "penalty", "l2", [even, {}, { l2: 1000 }]],
  [
    "a forecast without the target's past",
    "worse",
    "own-past",
    [london, { features: ["ws"], forecast: { lags: 3 } }],
  ],
  ["a warning that loses to the last answer", "worse", "own-past", [london, WARNING]],
  ["no intercept", "worse", "intercept", [even, { intercept: false }]],
  [
    "a useless feature among useful ones",
    "no-better",
    "features",
    [crowded, { target: "y", features: ["x1"] }],
  ],
  ["a line through a ring", "no-better", "degree", [ring, { target: "y" }]],
  ["separable classes", "separable", "l2", [separable, { target: "y" }]],
])("%s is %s, and a remedy of kind %s cures it", (_, kind, remedy, [data, problem, objective]) => {
  const experiment = experimentOn(data, { problem, objective, runs: [{}] });
  const verdict = verdictOf(experiment);
  expect([verdict.kind, verdict.remedy?.kind]).toEqual([kind, remedy]);
  expect(verdictOf(after(experiment, verdict.remedy)).kind).not.toBe(kind);
});

test("exclusive or is offered a curve, though nothing is held out", async () => {
  const xor = await tableOf({ p: [0, 0, 1, 1], q: [0, 1, 0, 1], y: [0, 1, 1, 0] });
  const { remedy, figures } = verdictOf(experimentOn(xor, { problem: { target: "y" }, runs: [{}] }));
  expect([remedy.kind, remedy.value, figures.tried.after]).toEqual(["degree", 2, 1]);
  expect(verdictFor(even, { holdout: 0 }).remedy).toBeNull();
});

test("separable classes are named even with no run to score", () => {
  expect(verdictFor(separable, { target: "y" }).kind).toBe("separable");
});

test("a sound model stands beside the naive guess, with nothing to cure", () => {
  expect(verdictFor(london)).toMatchObject({
    kind: "better",
    remedy: null,
    sentence: expect.stringMatching(
      /^Validation RMSE is 3\.99\d, [\d.]+% better than the naive guess’s 4\.\d+\.$/,
    ),
  });
});

test("features that say nothing are within the noise, and nothing is offered that would not help", async () => {
  for (const target of [noise(200, 77), noise(200, 77).map((value) => Number(value > 0))]) {
    const { kind, figures, remedy } = verdictFor(await tableOf({ a, y: target }), { target: "y" });
    expect([kind, figures.standing.isNoise, remedy]).toEqual(["no-better", true, null]);
  }
});

test("a file that is sorted by its answer does not hide a clear gain in the noise", () => {
  const { problem } = SAMPLES.penguins.experiment;
  const kinds = range(6).map((seed) => verdictFor(penguins, { ...problem, seed }).kind);
  expect(new Set(kinds)).toEqual(new Set(["better"]));
});

test("overfitting is not blamed on a few doubtful readings, though cleaning them happens to help", () => {
  const { problem } = SAMPLES.london.experiment;
  const { kind, figures } = verdictFor(london, { ...problem, holdout: 0.95, forecast: { lags: 24 } });
  expect([kind, figures.tried.after < 6]).toEqual(["overfitting", true]);
});

test("separable classes get the L2 that Tune finds", () => {
  const experiment = experimentOn(penguins, { problem: { target: "species", classes: true }, runs: [{}] });
  const { kind, remedy } = verdictOf(experiment);
  const tuned = after(experiment, { change: { objective: { l2: "auto" } } });
  expect([kind, remedy.value]).toEqual(["separable", tuned.setup.objective.l2]);
});

test("separable classes get a penalty even where there are too few examples to tune it", async () => {
  const data = await tableOf({ x: [0, 1], y: ["fail", "pass"] });
  const experiment = experimentOn(data, { problem: { target: "y", holdout: 0 }, runs: [{}] });
  expect(verdictOf(experiment)).toMatchObject({ kind: "separable", remedy: { kind: "l2" } });
});

test("a penalty that catches no more of a missed class is not its remedy", () => {
  const verdict = verdictFor(penguins, { target: "island", classes: true });
  expect(verdict).toMatchObject({ kind: "rare-answer", remedy: null });
});

test("a few validation rows, or none, settle nothing", async () => {
  const data = await tableOf({ x: [10, 20, 30, 40, 50], y: [11, 19, 33, 41, 47] });
  const kinds = range(10).map((seed) => verdictFor(data, { target: "y", holdout: 0.2, seed }).kind);
  expect(new Set([...kinds, verdictFor(even, { holdout: 0 }).kind])).toEqual(new Set(["untested"]));
});

test("a few validation rows that happen to favour a flatter line are not overfitting", async () => {
  const data = await tableOf({ a: a.slice(0, 30), y: y.slice(0, 30) });
  expect(range(12).map((seed) => verdictFor(data, { seed }).kind)).not.toContain("overfitting");
});

test("accuracy is not left to flatter a rare answer, at whatever threshold", () => {
  const { problem } = SAMPLES.london.experiment;
  const model = modelOn(london, { ...problem, forecast: { lags: 9, horizon: 6 }, positive: { above: 35 } });
  expect(verdictOf(model)).toMatchObject({
    kind: "rare-answer",
    figures: { rare: { count: 111, caught: 13, caughtByNaive: 34 } },
  });
  expect(verdictOf({ ...model, threshold: 0.05 }).figures.rare).toBeUndefined();
});

test("one wild validation example is named as the cause", async () => {
  const [row] = modelOn(even).task.problem.sets.validation.rows;
  const { kind, figures } = verdictFor(await tableOf({ a, b, c, y: y.with(row, 40) }));
  expect([kind, figures.worstShare > 0.98]).toEqual(["outlier", true]);
});

test("a stormier validation period is not overfitting", async () => {
  const level = noise(1000, 5).map((value, k) => value * (k < 800 ? 1 : 10));
  const data = await tableOf({ time: range(1000).map(hour), level });
  expect(verdictFor(data, { target: "level" }).kind).toBe("shifted");
});

test("a run is not sent further towards an overfitted optimum", () => {
  expect(cardOf(experimentOn(seattle, { problem: CURVE })).remedy?.kind).not.toBe("longer");
});

test("suggested features are tried on the model as it is, derived features and all", () => {
  const model = modelOn(london, { derived: [{ kind: "hour" }] });
  const change = { problem: finish(suggestFeatures(london, model.setup.problem)).choice };
  expect(after(model, { change }).setup.problem.derived).toEqual([{ kind: "hour" }]);
  expect(finish(effectOf(finish(modelOf(model)), change)).count).toBeGreaterThan(1000);
});

describe.skipIf(!DATA)("on real files", () => {
  test.each([
    ["house-prices/train.csv", /overfitting|outlier/],
    ["cpcb-chennai-alandur-2024.csv", /shifted/],
  ])("%s is %s", async (name, kind) => {
    expect(verdictFor(await readPaths(wild(name))).kind).toMatch(kind);
  });

  test("Andrew Ng's curve overfits at degree 8, is sound at 3, and no run is told to go on", async () => {
    const data = await readPaths(...["train", "validation", "test"].map((set) => wild(`ng-ex5/${set}.csv`)));
    const [high, low] = [8, 3].map((degree) =>
      experimentOn(data, { problem: { target: "y", holdout: 0, degree } }),
    );
    expect([verdictOf(high).kind, verdictOf(low).kind]).toEqual(["overfitting", "better"]);
    expect(cardOf(high).remedy?.kind).not.toBe("longer");
  });
});

test("a gain of nearly the whole error is given as its two figures", () => {
  const { sentence } = verdictFor(seattle, CURVE);
  expect(sentence).toMatch(/cuts the RMSE from [\d.,e]+ to [\d.]+/);
});
