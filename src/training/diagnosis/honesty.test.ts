import { describe, expect, test } from "vitest";
import { LONDON, plane, readPaths, tableOf } from "../../problem/testing/datasets";
import { at, bestOf, type GivenRun } from "../testing/tasks";
import { cardOf, experimentOn } from "./testing/advice";

// Data and runs on which a plausible diagnosis would be false.

const staged = (...stages: [number, number][]): GivenRun => ({
  stages: stages.map(([rate, epochs]) => ({ rate, epochs })),
});
const ratesAfter = ({ remedy }) => remedy.change.run.stages.map(({ rate }) => rate);

const london = await readPaths(LONDON);
const onLondon = (run: GivenRun) => cardOf(experimentOn(london, { runs: [run] }));
const { a, b, c, y } = plane(200);
const withTarget = async (values: number[], run: GivenRun, settings = {}) =>
  experimentOn(await tableOf({ a, b, c, y: values }), {
    problem: { target: "y", features: ["a", "b", "c"] },
    runs: [run],
    ...settings,
  });

describe("divergence", () => {
  test("names the stage at fault, and its remedy leaves the others", () => {
    const first = onLondon(staged([0.5, 100], [0.01, 100]));
    expect(first.sentence).toMatch(/: stage 1’s rate is 15 times the most/);
    expect([first.remedy.stage, ratesAfter(first)]).toEqual([0, [0.02, 0.01]]);
    const second = onLondon(staged([0.035, 2], [0.03, 50], [0.1, 100]));
    expect([second.figures.stage, ratesAfter(second)]).toEqual([2, [0.035, 0.03, 0.02]]);
  });

  test("spares a sound earlier stage where no limit is known", async () => {
    const found = cardOf(await withTarget(y, { batch: 1, ...staged([0.1, 5], [0.9, 20]) }));
    expect([found.figures.stage, ratesAfter(found)[0]]).toEqual([1, 0.1]);
  });

  test("a hair past the limit is said in words, not in sixteen digits", () => {
    const { limit } = onLondon(at(1, 10)).figures;
    expect(onLondon(at(limit * (1 + 1e-15), 10)).sentence).toMatch(/is right at the most .*\(0\.0337\)/);
    expect(onLondon(at(0.03371, 10)).sentence).toMatch(/is just over the most/);
  });
});

test("a hopeless length is not counted out", () => {
  expect(onLondon(at(1e-9, 10)).sentence).toMatch(/needs over a million epochs/);
});

test.each([
  ["a large mean", y.map((value) => value + 5.7e6)],
  ["a large spread", y.map((value, k) => value + 1e7 * a[k])],
])("%s does not pass for convergence", async (_, values) => {
  const { task, runs } = await withTarget(values, at(0.0065, 3000));
  const epochs = runs[0].trace.losses.findIndex((loss) => loss < 100 * bestOf(task).loss);
  expect(cardOf(await withTarget(values, at(0.0065, epochs))).kind).toBe("slow");
  expect(cardOf(await withTarget(values, {}))).toMatchObject({
    kind: "converged",
    figures: { isPerfect: false },
  });
});

test("an outlier's share of the loss does not hide a poor fit", async () => {
  const values = y.with((await withTarget(y, {})).task.problem.sets.train.rows[0], 1e9);
  const kindOf = async (run: GivenRun) =>
    cardOf(await withTarget(values, run, { objective: { loss: "absolute" } })).kind;
  expect([await kindOf(at(1e-4, 10)), await kindOf(at(800, 100))]).toEqual(["slow", "bouncing"]);
});
