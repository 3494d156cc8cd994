import { describe, expect, test } from "vitest";
import { finish } from "../../math/work";
import {
  DATA,
  hour,
  LONDON,
  noise,
  plane,
  range,
  readPaths,
  tableOf,
  wild,
} from "../../problem/testing/datasets";
import type { Task } from "../task";
import { at, bestOf, type GivenRun, taskOf, trained } from "../testing/tasks";
import { diagnose } from "./diagnose";

// Data and runs on which a plausible verdict would be false.

const verdictOn = (task: Task, run: GivenRun = {}) => finish(diagnose(trained(task, run)));
const staged = (...stages: [number, number][]): GivenRun => ({
  stages: stages.map(([rate, epochs]) => ({ rate, epochs })),
});
const ratesAfter = ({ remedy }: ReturnType<typeof diagnose>) => remedy?.run?.stages?.map(({ rate }) => rate);

const london = taskOf(await readPaths(LONDON));
const { a, b, c, y } = plane(200);
const withTarget = async (values: number[], objective = {}): Promise<Task> =>
  taskOf(await tableOf({ a, b, c, y: values }), { target: "y", features: ["a", "b", "c"] }, objective);
const { sets } = (await withTarget(y)).problem;
const withOutlier = (row: number | undefined, size: number): number[] => y.with(row ?? NaN, size);

describe("divergence", () => {
  test("names the stage at fault, and its remedy leaves the others", () => {
    const first = verdictOn(london, staged([0.5, 100], [0.01, 100]));
    expect(first.sentence).toMatch(/: stage 1’s rate is 15 times the most/);
    expect([first.remedy?.label, ratesAfter(first)]).toEqual(["Use rate 0.02 in stage 1", [0.02, 0.01]]);
    const second = verdictOn(london, staged([0.035, 2], [0.03, 50], [0.1, 100]));
    expect([second.sentence, ratesAfter(second)]).toEqual([
      expect.stringMatching(/stage 3’s/),
      [0.035, 0.03, 0.02],
    ]);
  });

  test("spares a sound earlier stage where no limit is known", async () => {
    const found = verdictOn(await withTarget(y), { batch: 1, ...staged([0.1, 5], [0.9, 20]) });
    expect([found.sentence, ratesAfter(found)?.[0]]).toEqual([expect.stringMatching(/stage 2’s/), 0.1]);
  });

  test.each([0.03371, 0.033703, 0.034])("has the digits to show that %d is over the limit", (rate) => {
    const { sentence } = verdictOn(london, at(rate, 10));
    const [times, limit] = /is (\S+) times.*\((.*)\)/.exec(sentence)?.slice(1).map(Number) ?? [];
    expect(times).toBeGreaterThan(1);
    expect(limit).toBeLessThan(rate);
  });
});

test.each([
  ["a large mean", y.map((value) => value + 5.7e6)],
  ["a large spread", y.map((value, k) => value + 1e7 * a[k])],
])("%s does not pass for convergence", async (_, values) => {
  const task = await withTarget(values);
  const trace = trained(task, at(0.0065, 3000));
  const best = bestOf(task);
  const epochs = trace.losses.findIndex((loss) => loss < 100 * best.loss);
  expect(verdictOn(task, at(0.0065, epochs)).verdict).toBe("slow");
  expect(verdictOn(task).sentence).toMatch(/^Converged: within/);
});

test("an outlier's share of the loss does not hide a poor fit", async () => {
  const task = await withTarget(withOutlier(sets.train.rows[0], 1e9), { loss: "absolute" });
  expect(verdictOn(task, at(1e-4, 10)).verdict).toBe("slow");
  expect(verdictOn(task, at(800, 100)).verdict).toBe("bouncing");
});

test("a run far from its best is not compared with the naive guess, even if the best is no better", async () => {
  const task = await withTarget(noise(200, 77).map((value) => value + 100));
  expect([verdictOn(task, at(1e-4, 10)).verdict, verdictOn(task).verdict]).toEqual(["slow", "no-better"]);
});

test("a few validation rows settle nothing", async () => {
  const data = await tableOf({ x: [10, 20, 30, 40, 50], y: [11, 19, 33, 41, 47] });
  const verdicts = range(10).map((seed) => verdictOn(taskOf(data, { target: "y", seed })).verdict);
  expect(new Set(verdicts)).toEqual(new Set(["converged"]));
});

test("one wild validation example is named as the cause", async () => {
  expect(verdictOn(await withTarget(withOutlier(sets.validation?.rows[0], 60)))).toMatchObject({
    verdict: "outlier",
    sentence: expect.stringMatching(/validation RMSE is \S+ against 0\.5\d+ in training, and (99|100)% of/),
  });
});

test("a stormier validation period is not overfitting", async () => {
  const level = noise(1000, 5).map((value, k) => value * (k < 800 ? 1 : 10));
  const data = await tableOf({ time: range(1000).map(hour), level });
  expect(verdictOn(taskOf(data, { target: "level" }))).toMatchObject({
    verdict: "shifted",
    sentence: expect.stringMatching(
      /^The validation period differs.*naive guess’s also goes from 0\.8\d* to [78]/,
    ),
  });
});

test("a close fit to few rows that fails on the rest is not just called converged", async () => {
  const columns = Object.fromEntries(range(20).map((j) => [`x${j}`, noise(200, j + 10)]));
  const task = taskOf(await tableOf({ ...columns, a, y }), { target: "y", holdout: 0.85 });
  const init = Array.from(task.reference.weights);
  expect(verdictOn(task, at(0.01, 5, { init })).sentence).toMatch(/^Overfitting: 21 columns are many/);
  const penalised = { ...task, settings: { ...task.settings, l2: 1e-9 } };
  expect(verdictOn(penalised, at(0.01, 5, { init })).sentence).toMatch(/^The fit does not carry over/);
});

test.skipIf(!DATA).each([
  ["house-prices/train.csv", "outlier"],
  ["cpcb-chennai-alandur-2024.csv", "shifted"],
])("the default runs on %s get the verdict %s", async (name, verdict) => {
  const task = taskOf(await readPaths(wild(name)));
  for (const optimizer of ["gd", "adagrad"] as const)
    expect(verdictOn(task, { optimizer }).verdict).toBe(verdict);
});
