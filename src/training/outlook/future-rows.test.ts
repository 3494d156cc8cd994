import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULTS } from "../../experiment/schema";
import { finish } from "../../math/work";
import { buildProblem } from "../../problem/building/build";
import { hour, noise, range, readNamed, settingsFor } from "../../problem/testing/datasets";
import { createTask } from "../create-task";
import { predict, scoresOf } from "../predict";
import { prepare } from "../task";
import { futureRows, withFuture } from "./future-rows";
import { nextAnswer } from "./next-answer";
import { outlookOf } from "./outlook";

const ROWS = 400;
const FORECAST = { target: "v", features: ["v"], forecast: { lags: 4 } };
const rising = (hours: number[]) => hours.map((at) => at + noise(2 * ROWS, 1)[at]);
const timed = (hours: number[]) => ({ time: hours.map(hour), v: rising(hours) });
const after = (count: number) => range(count).map((k) => ROWS + k);

async function forecastOf(tables, given = {}) {
  const dataset = await readNamed(tables, tables.test && { "test.csv": "test" });
  const task = finish(createTask(finish(prepare(dataset, settingsFor(dataset, given))), DEFAULTS.objective));
  const { problem, reference, settings } = task;
  const own = problem.sets.test && predict(reference, problem.sets.test.x, reference.weights);
  const predictions = own && withFuture(own, finish(futureRows(dataset, problem, settings)));
  return { dataset, task, problem, predictions };
}

test("rows after the end take the outlook's value for their step, in the file's order", async () => {
  const rows = fc.shuffledSubarray(after(30), { minLength: 3 });
  const property = fc.asyncProperty(
    rows,
    fc.integer({ min: 1, max: 3 }),
    fc.nat(5),
    async (hours, horizon, blank) => {
      const train = { ...timed(range(ROWS)), w: noise(ROWS, 2) };
      const v = train.v.map((value, row) => (row < ROWS - blank ? value : ""));
      const { dataset, problem, predictions } = await forecastOf(
        { train: { ...train, v }, test: { time: hours.map(hour) } },
        { target: "v", features: ["v", "w"], forecast: { lags: 4, horizon } },
      );
      const { steps } = finish(outlookOf(dataset, problem, DEFAULTS.objective, 40));
      for (const [k, at] of hours.entries())
        expect(predictions[k]).toBeCloseTo(
          steps.find(({ place }) => place === Date.parse(`${hour(at)}Z`)).value,
          6,
        );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test.each([
  [
    "in a gap of the training file",
    {
      train: timed(range(ROWS).filter((at) => at < 100 || at > 120)),
      test: { time: [hour(110), hour(115)] },
    },
    [110, 115],
  ],
  [
    "of which some lack their time",
    {
      train: timed(range(ROWS)),
      test: { time: ["", ...after(9).slice(1).map(hour).with(4, "")], id: after(9) },
    },
    after(9),
  ],
  [
    "with readings, of which one lacks its time",
    { train: timed(range(ROWS)), test: { ...timed(after(9)), time: after(9).map(hour).with(4, "") } },
    after(9),
  ],
  ["without times", { train: { id: range(ROWS), v: rising(range(ROWS)) }, test: { id: after(9) } }, after(9)],
])("rows %s are forecast from the readings before them", async (_, tables, expected) => {
  const { predictions } = await forecastOf(tables, FORECAST);
  for (const [k, value] of expected.entries()) expect(Math.abs(predictions[k] - value)).toBeLessThan(2);
});

test("rows beyond the outlook's reach repeat its last value, with a note", async () => {
  const test = { time: after(300).map(hour) };
  const { predictions, problem } = await forecastOf({ train: timed(range(ROWS)), test }, FORECAST);
  expect(predictions[299]).toBe(predictions[199]);
  expect(problem.notes).toContainEqual(expect.stringMatching(/200 steps.*100 rows/));
});

const partsOf = ({ settings }) => (settings.forecast ? "forecast" : settings.derived.map(({ part }) => part));
const spiky = range(ROWS).map((at) => (at % 24 === 8 ? 50 : 0) + noise(ROWS, 3)[at]);
let level = 0;
const wandering = noise(ROWS, 4).map((step) => (level += step));

test.each([
  ["a rise", rising(range(ROWS)), 300, ["trend"]],
  ["a rush hour", spiky, 48, ["hour"]],
  ["a random walk", wandering, 3, "forecast"],
])("for the future times of %s, the proposal is what validates best", async (_, v, count, expected) => {
  const dataset = await readNamed({
    train: { time: range(ROWS).map(hour), v },
    test: { time: after(count).map(hour) },
  });
  expect(partsOf(finish(buildProblem(dataset, settingsFor(dataset))))).toEqual(expected);
});

test("a yes-or-no forecast answers for its own horizon", async () => {
  const given = { ...FORECAST, forecast: { lags: 4, horizon: 2 }, positive: { above: 0 } };
  const v = range(ROWS).map((at) => Math.sin(at / 20) + noise(ROWS, 5)[at] / 2 + (at > ROWS - 6 ? 2 : 0));
  const { dataset, task } = await forecastOf({ train: { time: range(ROWS).map(hour), v } }, given);
  const { place, probabilities } = finish(nextAnswer(dataset, task));
  expect(place).toBe(Date.parse(`${hour(ROWS + 1)}Z`));
  expect(probabilities[0]).toBeGreaterThan(0.95);
});

test("with a logarithm, the outlook and future rows are in the file's units", async () => {
  const v = range(ROWS).map((at) => Math.exp(3 + at / 100 + noise(ROWS, 6)[at] / 20));
  const tables = { train: { time: range(ROWS).map(hour), v }, test: { time: after(9).map(hour) } };
  const { dataset, task, problem, predictions } = await forecastOf(tables, { ...FORECAST, log: ["v"] });
  const { past, steps } = finish(outlookOf(dataset, problem, DEFAULTS.objective, 9));
  expect(past.values.at(-1)).toBeCloseTo(v.at(-1), 6);
  expect(steps[0].rmse).toBeCloseTo(scoresOf(task, task.reference.weights).validation.rmse, 6);
  const { value, low, high } = steps[8];
  expect(value / Math.exp(3 + (ROWS + 8) / 100)).toBeCloseTo(1, 1);
  expect([low < value && low > 0.8 * value, high > value && high < 1.2 * value]).toEqual([true, true]);
  expect(predictions[8]).toBeCloseTo(value, 6);
});
