import fc from "fast-check";
import { expect, test } from "vitest";
import type { Dataset } from "../../data/dataset";
import { momentsOf } from "../../math/moments";
import { expectClose, QUICK } from "../../math/testing/close";
import { finish } from "../../math/work";
import {
  type GivenProblem,
  hour,
  LONDON,
  noise,
  range,
  readPaths,
  settingsFor,
  tableOf,
} from "../testing/datasets";
import { buildProblem } from "./build";
import { overlappingMoments } from "./overlapping-moments";

/** Each covariance must be right to twelve digits of its columns' deviations. */
function expectSameAsFromEveryRow(dataset: Dataset, given: GivenProblem): void {
  const problem = finish(buildProblem(dataset, settingsFor(dataset, given)));
  const { x, y } = problem.sets.train;
  const [found, wanted] = [overlappingMoments(problem, problem.sets.train), momentsOf(x, y)].map(finish);
  const { data, width } = wanted.covariance;
  const deviation = (j: number): number => Math.sqrt(data[j * width + j]);
  const scaled = (value: number, at: number): number =>
    value && value / deviation(at % width) / deviation(Math.floor(at / width));
  expectClose(found.covariance.data.map(scaled), data.map(scaled), 0, 1e-12);
  expect(found.means).toEqual(wanted.means);
}

const london = await readPaths(LONDON);

test("a real series with gaps has the moments that its rows give", () => {
  const problems = fc.record({
    features: fc.shuffledSubarray(["pm25", "no2", "ws", "co"], { minLength: 1 }),
    derived: fc.shuffledSubarray([{ kind: "hour" }, { kind: "square", column: "o3" }]),
    forecast: fc.record({
      lags: fc.integer({ min: 1, max: 7 }),
      horizon: fc.integer({ min: 1, max: 3 }),
      acrossGaps: fc.boolean(),
    }),
    scaling: fc.constantFrom("standard", "none"),
    intercept: fc.boolean(),
  });
  fc.assert(
    fc.property(problems, (problem) => expectSameAsFromEveryRow(london, { ...problem, target: "pm25" })),
    QUICK,
  );
});

test.each([
  ["a wild first reading", noise(200, 1).with(0, 1e9)],
  ["a wild last reading", noise(200, 1).with(198, 1e9)],
  ["steady growth", range(200).map((k) => 1.3 ** k)],
  ["a constant", range(200).map(() => 0.1)],
  ["a constant but for its last reading", range(200).map((k) => (k === 198 ? 5 : 0.1))],
  ["an offset", noise(200, 1).map((value) => 100 + value)],
  ["a vast offset", noise(200, 1).map((value) => 1e9 + value)],
])("so has a series with %s", async (_, a) => {
  const dataset = await tableOf({ time: range(200).map(hour), a, y: noise(200, 2) });
  for (const scaling of ["standard", "none"] as const)
    expectSameAsFromEveryRow(dataset, {
      target: "y",
      features: ["a", "y"],
      forecast: { lags: 40 },
      holdout: 0,
      scaling,
    });
});

test("overlapping windows take a fraction of the work", () => {
  const problem = finish(buildProblem(london, settingsFor(london, { forecast: { lags: 24 } })));
  const { x, y } = problem.sets.train;
  const [steps, stepsFromEveryRow] = [overlappingMoments(problem, problem.sets.train), momentsOf(x, y)].map(
    (work) => [...work].length,
  );
  expect(steps).toBeLessThan(stepsFromEveryRow / 2);
});
