import fc from "fast-check";
import { expect, test } from "vitest";
import { expm1 } from "../../math/exponential";
import { finish } from "../../math/work";
import { predict, scoresOf } from "../../training/predict";
import { taskOf } from "../../training/testing/tasks";
import { pinComparisons } from "../../worker/jobs/pin-jobs";
import { examples } from "../../worker/jobs/problem-jobs";
import { Workspace } from "../../worker/workspace";
import { axisOf, designAt } from "../axes";
import { typeOverLast } from "../test-set/typed-example";
import {
  hour,
  noise,
  range,
  readNamed,
  readTexts,
  settingsFor,
  tableOf,
  withTestWindows,
} from "../testing/datasets";
import { inFileUnits, skewedColumns } from "./logarithms";

// 1 + y = (1 + x)², which is a straight line in logarithms.
const x = range(30).map((k) => 3 * k);
const y = x.map((value) => value * (value + 2));
const LOGGED = { target: "y", features: ["x"], forecast: null, log: ["x", "y"] };

test("eˣ − 1 keeps its digits", () => {
  const isClose = (value: number): boolean =>
    Math.abs(expm1(value) - Math.expm1(value)) <= 1e-15 * Math.abs(Math.expm1(value));
  fc.assert(fc.property(fc.double({ min: -50, max: 50, noNaN: true }), isClose), { seed: 1 });
});

test("a logged column is the same as one logged in the file, fills included", async () => {
  const gappy = x.map((value, k) => (k % 7 ? value : ""));
  const ln = (value) => (value === "" ? "" : Math.log1p(value));
  const given = { ...LOGGED, missing: "fill", degree: 2 } as const;
  const own = taskOf(await tableOf({ x: gappy, y }), given).reference;
  const byHand = taskOf(await tableOf({ x: gappy.map(ln), y: y.map(ln) }), { ...given, log: [] }).reference;
  const [scores, expected] = [own, byHand].map((each) => scoresOf(each, each.weights).validation);
  expect(scores.rmsle).toBeCloseTo(expected.rmse, 10);
  expect(own.problem.inputs.map(({ label }) => label)).toEqual(["ln(1 + x)", "ln(1 + x)²"]);
});

test("test rows, typed values, curves and axes are all in the file's units", async () => {
  const dataset = await readNamed({ train: { x, y }, test: { x: [9.5, 19], y: [109.25, 403] } });
  const { problem, reference } = taskOf(dataset, { ...LOGGED, holdout: 0 });
  const at = (design): number => predict(reference, design, reference.weights)[0];
  const typed = finish(typeOverLast(dataset, problem, { "0 x": 9.5 }));
  for (const design of [problem.sets.test.x, typed.x, finish(designAt(problem, [Float64Array.of(9.5)]))])
    expect(at(design)).toBeCloseTo(109.25, 8);
  expect(scoresOf(reference, reference.weights).test.mae).toBeCloseTo(2, 8);
  expect(finish(typeOverLast(dataset, problem, {})).fields[0].value).toBe(87);
  expect([...inFileUnits(problem.settings, problem.sets.train.y)]).toEqual(y);
  expect(axisOf(problem, problem.sets.test, 0)).toEqual({ label: "x", values: Float64Array.of(9.5, 19) });
});

test("a pin without logarithms is compared with a model with them in the file's units", async () => {
  const dataset = await tableOf({ x, y });
  const [plain, logged] = [[], LOGGED.log].map((log) => taskOf(dataset, { ...LOGGED, log }));
  const contender = ({ problem, settings }) => ({
    setup: { problem: problem.settings, objective: settings },
    run: null,
    epoch: null,
  });
  const context = { workspace: new Workspace(dataset), preview() {} };
  const [{ pinned, current }] = finish(
    pinComparisons(context, [[contender(plain), contender(logged)]]),
  ).comparisons;
  expect(pinned).toBeCloseTo(scoresOf(plain, plain.reference.weights).validation.rmse, 8);
  expect(current).toBeCloseTo(0, 8);
  expect([
    ...finish(examples(context, { problem: logged.problem.settings, set: "validation" })).actual,
  ]).toEqual([...plain.problem.sets.validation.y]);
});

test("a threshold stays in the file's units when the target's past is logged", async () => {
  const dataset = await tableOf({ time: range(5).map(hour), y: [10, 40, 35, 20, 36] });
  const { sets } = taskOf(dataset, { forecast: { lags: 1 }, positive: { above: 35 }, log: ["y"] }).problem;
  expect([...sets.train.y]).toEqual([1, 0, 0, 1]);
});

test("test windows and their answers are logged alike", async () => {
  const { sets, settings } = taskOf(await readTexts(...withTestWindows()), { log: ["load"] }).problem;
  expect([sets.test.y, sets.test.naive].map((each) => [...inFileUnits(settings, each)])).toEqual([
    [10, 11, 12, 11],
    [13, 7, 12, 8],
  ]);
});

test("a negative value is refused, but in a test file it does not stop the training", async () => {
  const negative = await tableOf({ x: x.with(3, -0.5), y });
  expect(() => taskOf(negative, LOGGED)).toThrow(/“x” has negative values, such as -0.5/);
  expect(() => taskOf(negative, { ...LOGGED, log: ["z"] })).toThrow(/no column “z”/);
  const { problem } = taskOf(await readNamed({ train: { x, y }, test: { x: [1, -2] } }), LOGGED);
  expect(problem.test.obstacle).toMatch(/negative values in the test file/);
});

test("only columns that are skewed and never negative are candidates", async () => {
  const tail = (seed: number) => noise(200, seed).map((value) => Math.exp(4 * value));
  const dataset = await tableOf({
    even: noise(200, 1).map(Math.abs),
    rare: range(200).map((k) => Number(k % 20 === 0)),
    signed: tail(2).map((value) => value - 1),
    size: tail(3),
    y: tail(4),
  });
  expect(skewedColumns(dataset, settingsFor(dataset))).toEqual(["y", "size"]);
});
