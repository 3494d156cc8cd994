import fc from "fast-check";
import { expect, test } from "vitest";
import { stepsAfter } from "../../data/time/later-times";
import { UTC } from "../../data/time/zone";
import { DEFAULTS } from "../../experiment/schema";
import { LeastSquares } from "../../math/least-squares";
import { multiply } from "../../math/matrix";
import { momentsOf } from "../../math/moments";
import { difference, rootMeanSquare } from "../../math/vector";
import { finish } from "../../math/work";
import { buildProblem } from "../../problem/building/build";
import { hour, LONDON, noise, range, readPaths, settingsFor, tableOf } from "../../problem/testing/datasets";
import { outlookOf } from "./outlook";

const build = (dataset, given) => finish(buildProblem(dataset, settingsFor(dataset, given)));
const look = (dataset, given, count, l2 = 0) =>
  finish(outlookOf(dataset, build(dataset, given), { ...DEFAULTS.objective, l2 }, count));

const ROWS = 300;
const GIVEN = { target: "v", features: ["v", "w"], forecast: { lags: 3 } };
function series(seed, edit = (value, _row) => value) {
  const [w, error] = [noise(ROWS, seed), noise(ROWS, seed + 1)];
  let level = 0;
  const v = range(ROWS).map((row) => {
    level = 0.8 * level + (w[row - 1] ?? 0) + error[row];
    return edit(20 + level, row);
  });
  return { time: range(ROWS).map(hour), v, w };
}
const holes = (value, row) => (row % 17 === 5 ? "" : value);

test("London's next day agrees with NumPy, and its band holds when the air is bad", async () => {
  const given = { target: "pm25", features: ["pm25", "no2", "ws"], forecast: { lags: 6 } };
  const { steps, notes } = look(await readPaths(LONDON), given, 24);
  expect(steps[0].value).toBeCloseTo(15.666943698467996, 8);
  expect(steps[23].value).toBeCloseTo(17.098610248680828, 8);
  expect(steps[5].rmse).toBeCloseTo(9.3858969327878, 8);
  expect(new Date(steps[23].place).toISOString()).toBe("2004-01-01T23:00:00.000Z");
  for (const share of steps.flatMap(({ coverage, coverageWhenHigh }) => [coverage, coverageWhenHigh]))
    expect(Math.abs(share - 0.79)).toBeLessThan(0.11);
  expect(notes).toEqual([]);
});

test("each step is the problem's own fit at that horizon", async () => {
  const choices = fc.record({
    intercept: fc.boolean(),
    scaling: fc.constantFrom("standard", "none"),
    missing: fc.constantFrom("drop", "fill"),
    trainingSize: fc.constantFrom(null, 60),
    degree: fc.constantFrom(1, 2),
  });
  const property = fc.asyncProperty(
    choices,
    fc.nat(99),
    fc.integer({ min: 1, max: 6 }),
    fc.constantFrom(0, 0.3),
    async (choice, seed, horizon, l2) => {
      const dataset = await tableOf(series(seed, holes));
      const { train, validation } = build(dataset, {
        ...GIVEN,
        ...choice,
        forecast: { lags: 3, horizon },
      }).sets;
      const solver = new LeastSquares(train.x, finish(momentsOf(train.x, train.y)), choice.intercept, l2);
      const errors = difference(multiply(validation.x, finish(solver.solve(train.y))), validation.y);
      const { rmse, naiveRmse } = look(dataset, { ...GIVEN, ...choice }, 6, l2).steps[horizon - 1];
      expect(rmse / rootMeanSquare(errors)).toBeCloseTo(1, 5);
      expect(naiveRmse).toBeCloseTo(rootMeanSquare(difference(validation.naive, validation.y)), 10);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("validation values change no step’s value", async () => {
  const property = fc.asyncProperty(fc.nat(99), fc.integer({ min: -50, max: 50 }), async (seed, shift) => {
    const [before, after] = await Promise.all(
      [0, shift].map(async (by) => {
        const moved = (value, row) => holes(row > 250 && row < ROWS - 3 ? value + by : value, row);
        const { steps } = look(await tableOf(series(seed, moved)), GIVEN, 5);
        return steps.map(({ value }) => value);
      }),
    );
    expect(after).toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test("a short gap at the end is filled and widens the band; after a long one it starts from the last reading", async () => {
  const without = async (count) =>
    look(await tableOf(series(1, (value, row) => (row < ROWS - count ? value : ""))), GIVEN, 4);
  const [whole, short, long] = await Promise.all([0, 2, 10].map(without));
  const width = ({ steps: [{ low, high }] }) => high - low;
  expect(short.notes).toEqual([expect.stringMatching(/^Filled 2 missing readings in the last window/)]);
  expect(short.steps[0].place).toBe(whole.steps[0].place);
  expect(width(short)).toBeGreaterThan(1.3 * width(whole));
  expect(long.notes).toEqual([
    "The data ends with 10 hours without “v”, so the outlook starts from the last reading.",
  ]);
  expect(long.steps[0].place).toBe(whole.steps[0].place - 10 * 3_600_000);
});

test("it stops where the data is too short, and is refused for a table", async () => {
  const dataset = await tableOf(series(1));
  const { steps, notes } = look(dataset, GIVEN, 400);
  expect(notes).toEqual([`The data is too short to look more than ${steps.length} steps ahead.`]);
  expect(steps.every(({ low, high }) => low <= high)).toBe(true);
  expect(() => look(dataset, { target: "v", forecast: null }, 3)).toThrow(/needs a forecast/);
});

test.each([
  ["2023-01-28 2023-02-28", { unit: "month", size: 1 }, ["2023-03-28", "2023-04-28"]],
  ["2023-01-30 2023-02-28", { unit: "month", size: 1 }, ["2023-03-30", "2023-04-30"]],
  ["2023-01-31 2023-02-28", { unit: "month", size: 1 }, ["2023-03-31", "2023-04-30"]],
  ["2024-01-31", { unit: "month", size: 1 }, ["2024-02-29", "2024-03-31"]],
  ["2024-10-01", { unit: "month", size: 3 }, ["2025-01-01", "2025-04-01"]],
  ["2024-03-07", { unit: "millisecond", size: 86_400_000, workdays: true }, ["2024-03-08", "2024-03-11"]],
])("the steps after %s follow the calendar", (past, step, next) => {
  expect(stepsAfter(Float64Array.from(past.split(" "), Date.parse), 2, { step, zone: UTC })).toEqual(
    next.map(Date.parse),
  );
});

test("a falling quantity that was never negative stops at 0", async () => {
  const v = range(ROWS).map((row) => ROWS + 5 - row + noise(ROWS, 1)[row]);
  const dataset = await tableOf({ time: range(ROWS).map(hour), v });
  const { steps, notes } = look(dataset, { ...GIVEN, features: ["v"] }, 24);
  expect(steps[0].value).toBeGreaterThan(3);
  expect(steps[23]).toMatchObject({ value: 0, low: 0, high: 0 });
  expect(notes).toHaveLength(1);
});
