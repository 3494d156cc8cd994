import { describe, expect, test } from "vitest";
import type { Dataset } from "../../data/dataset";
import { multiply } from "../../math/matrix";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import { inOriginalUnits, predictOne } from "../model";
import type { Examples, Problem } from "../problem";
import {
  type GivenProblem,
  hour,
  plane,
  range,
  readTexts,
  settingsFor,
  tableOf,
  withTestWindows,
} from "../testing/datasets";
import { buildProblem } from "./build";
import { planProblem } from "./plan";

const RAW = { scaling: "none", intercept: false, holdout: 0 } as const;

const build = (dataset: Dataset, problem: GivenProblem): Problem =>
  finish(buildProblem(dataset, settingsFor(dataset, problem)));

const rowsOf = (set?: Examples): number[][] =>
  set ? range(set.x.height).map((k) => [...set.x.data.subarray(k * set.x.width, (k + 1) * set.x.width)]) : [];

/** At hour h, `a` is h + 0.5 and `y` is 100.5 + h. */
const seriesAt = (hours: number[]): Promise<Dataset> =>
  tableOf({ time: hours.map(hour), a: hours.map((h) => h + 0.5), y: hours.map((h) => 100.5 + h) });

describe("a forecast", () => {
  const settings = { ...RAW, target: "y", features: ["y", "a"], forecast: { lags: 2 } };

  test("puts the oldest step first, with the target `horizon` steps after the last", async () => {
    const { sets, inputs } = build(await seriesAt(range(6)), {
      ...settings,
      forecast: { lags: 2, horizon: 2 },
    });
    expect(rowsOf(sets.train)[0]).toEqual([100.5, 0.5, 101.5, 1.5]);
    expect([...sets.train.y]).toEqual([103.5, 104.5, 105.5]);
    expect([...sets.train.naive]).toEqual([101.5, 102.5, 103.5]);
    expect(inputs.map(({ label }) => label)).toEqual(["y (t−3)", "a (t−3)", "y (t−2)", "a (t−2)"]);
  });

  test("spans a gap only when told to", async () => {
    const dataset = await seriesAt([0, 1, 2, 3, 10, 11, 12]);
    const { sets, leftOut } = build(dataset, settings);
    expect([...sets.train.y]).toEqual([102.5, 103.5, 112.5]);
    expect(leftOut.gaps).toBe(2);
    expect(
      build(dataset, { ...settings, forecast: { lags: 2, acrossGaps: true } }).sets.train.y,
    ).toHaveLength(5);
  });

  test("follows time and not the file, and holds out the last examples", async () => {
    const { sets } = build(await seriesAt([6, 5, 4, 3, 2, 1, 0]), { ...settings, holdout: 0.3 });
    expect([...sets.train.y]).toEqual([102.5, 103.5, 104.5]);
    expect(sets.validation?.y).toEqual(Float64Array.of(105.5, 106.5));
  });

  test("loses only the examples that use a missing cell", async () => {
    const holed = (at: number) => range(10).map((k) => (k === at ? "" : k + 0.5));
    const dataset = await tableOf({ time: range(10).map(hour), a: holed(3), unused: holed(7), y: holed(-1) });
    const { sets, leftOut } = build(dataset, settings);
    expect([...sets.train.rows]).toEqual([2, 3, 6, 7, 8, 9]);
    expect(leftOut).toMatchObject({ missing: 2, byColumn: [{ column: "a", examples: 2 }] });
  });
});

describe("a table", () => {
  test("is split by its seed, the validation count rounded up", async () => {
    const dataset = await tableOf(plane(100));
    const held = (holdout: number, seed: number) => [
      ...(build(dataset, { holdout, seed }).sets.validation?.rows ?? []),
    ];
    expect([0, 0.07, 0.071].map((holdout) => held(holdout, 0).length)).toEqual([0, 7, 8]);
    expect(held(0.2, 1)).toEqual(held(0.2, 1));
    expect(held(0.2, 1)).not.toEqual(held(0.2, 2));
    expect(new Set([...held(0.2, 1), ...build(dataset, { seed: 1 }).sets.train.rows]).size).toBe(100);
  });

  test("is standardised by its training rows, and only divided without an intercept", async () => {
    const dataset = await tableOf({ a: [1, 5, 1, 5, 900], y: [2, 7, 1, 8, 3] });
    const settings = { target: "y", features: ["a"], forecast: { lags: 1 }, holdout: 0 };
    expect(rowsOf(build(dataset, settings).sets.train).flat()).toEqual([1, -1, 1, 1, 1, -1, 1, 1]);
    const { sets } = build(dataset, { ...settings, holdout: 0.5, intercept: false });
    expect([sets.train, sets.validation].flatMap(rowsOf).flat()).toEqual([0.5, 2.5, 0.5, 2.5]);
    const table = await tableOf(plane());
    const columns = rowsOf(build(table, { holdout: 0.5 }).sets.train).map((row) => row[1]);
    expectClose(
      columns.reduce((sum, value) => sum + value * value, 0),
      30,
    );
  });

  test("predicts the same in original units, where a constant column has weight 0", async () => {
    const { a, y } = plane();
    const dataset = await tableOf({ a, flat: a.map(() => 0.1), y });
    const { sets, inputs } = build(dataset, { target: "y", features: ["a", "flat"], holdout: 0 });
    const trained = Float64Array.of(2, 3, 4);
    const model = inOriginalUnits(trained, inputs);
    expect(model.weights[1]).toBe(0);
    expectClose(
      a.map((value) => predictOne(model, [value, 0.1])),
      multiply(sets.train.x, trained),
    );
  });

  test("one-hot encodes a category, the intercept standing for its first level", async () => {
    const dataset = await tableOf({
      kind: range(30).map((k) => ["ash", "elm", "oak"][k % 3]),
      y: plane(30).y,
    });
    const settings = { ...RAW, target: "y", features: ["kind"] };
    expect(rowsOf(build(dataset, settings).sets.train)[1]).toEqual([0, 1, 0]);
    const { inputs } = build(dataset, { ...settings, intercept: true });
    expect(inputs.map(({ label }) => label)).toEqual(["kind = elm", "kind = oak"]);
  });
});

test("derived features are squares, and angles and hours on a circle", async () => {
  const dataset = await tableOf({ time: [5, 6, 7].map(hour), a: [90, 180, 30], y: [4, 2, 7] });
  const derived = [
    { kind: "square", column: "y" },
    { kind: "angle", column: "a" },
    { kind: "hour" },
  ] as const;
  const { sets } = build(dataset, {
    ...RAW,
    target: "y",
    features: [],
    derived: [...derived],
    forecast: { lags: 2 },
  });
  expectClose(sets.train.x.data, [16, 1, 0, 4, 0, -1, 1, 0], 0, 1e-12);
});

describe("test windows", () => {
  const settings = { ...RAW, target: "load", features: ["load"], forecast: { lags: 2 } };

  test("give their last steps, with their answers", async () => {
    const { sets, notes } = build(await readTexts(...withTestWindows()), settings);
    expect(rowsOf(sets.test)).toEqual([
      [12, 13],
      [8, 7],
      [10, 12],
      [9, 8],
    ]);
    expect(sets.test?.y).toEqual(Float64Array.of(10, 11, 12, 11));
    expect(notes).toEqual([]);
  });

  test.each([
    ["11,12,", [12, 12]],
    [",,13", [13, 13]],
  ])("have the hole in %s filled, and say so", async (loads, filled) => {
    const { sets, notes } = build(await readTexts(...withTestWindows(loads)), settings);
    expect(rowsOf(sets.test)[0]).toEqual(filled);
    expect(notes[0]).toMatch(/^Filled 1 missing reading/);
  });

  test("take no later reading with `fill`, and the training median as the last resort", async () => {
    const dataset = await readTexts(...withTestWindows(",,13"));
    const { sets, pipeline, notes } = build(dataset, { ...settings, missing: "fill" });
    expect(rowsOf(sets.test)[0]).toEqual([pipeline.columns[0].median, 13]);
    expect(notes).toEqual([expect.stringMatching(/^Filled 1 missing number in the test windows .* median/)]);
  });

  test("have answers for one column, which score no other", async () => {
    const dataset = await readTexts(...withTestWindows());
    expect(settingsFor(dataset).target).toBe("load");
    const { sets, notes } = build(dataset, { ...settings, target: "wind" });
    expect([...(sets.test?.y ?? [])]).toEqual([NaN, NaN, NaN, NaN]);
    expect(notes).toEqual(["The answers are for “load”, so “wind” has no test score."]);
  });

  test("score another horizon, with a warning", async () => {
    const dataset = await readTexts(...withTestWindows());
    const { sets, notes } = build(dataset, { ...settings, forecast: { lags: 2, horizon: 2 } });
    expect(sets.test).toMatchObject({ y: Float64Array.of(10, 11, 12, 11), isOffHorizon: true });
    expect(notes[0]).toMatch(/2 steps ahead.*no verdict/);
    expect(build(dataset, settings).sets.test?.isOffHorizon).toBe(false);
  });

  test("are set aside, with a note, when they are too short", async () => {
    const { sets, notes } = build(await readTexts(...withTestWindows()), {
      ...settings,
      forecast: { lags: 4 },
    });
    expect(sets.test).toBeUndefined();
    expect(notes[0]).toMatch(/only 3 steps/);
  });
});

describe("a problem is refused while it is still a plan", () => {
  test.each<[GivenProblem, RegExp]>([
    [{ target: "z" }, /no column “z”.*“a”/],
    [{ target: "y", features: [] }, /at least one feature/],
    [{ target: "y", features: ["Y"], forecast: null }, /only in a forecast/],
    [{ target: "y", forecast: { lags: 300 } }, /1,200 features; the limit is 1,000/],
    [{ target: "y", forecast: { lags: 10 } }, /never has 11 consecutive/],
    [{ holdout: 0.95 }, /none is left for training/],
    [{ derived: [{ kind: "hour" }] }, /time of day/],
  ])("%j", async (problem, message) => {
    const dataset = await tableOf(plane(10));
    expect(() => planProblem(dataset, settingsFor(dataset, problem))).toThrow(message);
  });

  test("when its matrix would be too large", async () => {
    const dataset = await tableOf({ y: range(52_000).map((k) => (k % 97) / 2) });
    const settings = settingsFor(dataset, { target: "y", forecast: { lags: 1000 } });
    expect(() => planProblem(dataset, settings)).toThrow(/50 million cells/);
  });
});
