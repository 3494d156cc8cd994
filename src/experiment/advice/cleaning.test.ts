import { readFileSync } from "node:fs";
import { mean } from "d3-array";
import { describe, expect, test } from "vitest";
import { readFiles } from "../../data/read";
import { finish } from "../../math/work";
import { COURSE, DATA, hour, noise, range, readPaths, tableOf, wild } from "../../problem/testing/datasets";
import { after, experimentOn, verdictOf } from "../../training/diagnosis/testing/advice";
import { searchFor } from "../../training/penalties/tune-penalty";
import { scoresOf } from "../../training/predict";
import { parseSettings } from "../schema";
import { modelOf } from "../trial";
import { rankedDoubts } from "./for-data";
import { Trials } from "./trials";

const modelOn = (data, problem = {}) => experimentOn(data, { problem, runs: [] });
const time = range(1000).map(hour);
const wave = noise(1000, 3).map((value, k) => 40 + 20 * Math.sin(k / 4) + value);
const forecastOf = async (columns) => modelOn(await tableOf({ time, ...columns }), { target: "level" });

/** The verdicts met by following every remedy, and the experiment at the end. */
function followed(start) {
  const [verdicts, steps] = [[verdictOf(start)], [start]];
  while (verdicts.at(-1).remedy) {
    steps.push(after(steps.at(-1), verdicts.at(-1).remedy));
    verdicts.push(verdictOf(steps.at(-1)));
  }
  return { verdicts, end: steps.at(-1), remedies: verdicts.flatMap(({ remedy }) => remedy?.kind ?? []) };
}

test("wild training readings are the cause, and before and after are on the same examples", async () => {
  const model = await forecastOf({ level: wave.with(200, 919).with(500, 919) });
  const [{ kind, figures, remedy }, next] = followed(model).verdicts;
  expect([kind, remedy.kind, next.kind]).toEqual(["doubtful", "clean", "better"]);
  expect(figures.tried.count).toBe(next.figures.standing.count);
  expect(figures.tried.after).toBeCloseTo(next.figures.standing.after, 9);
});

test("a wild validation reading is the cause too, though cleaning teaches the model nothing", async () => {
  const { verdicts, remedies } = followed(await forecastOf({ level: wave.with(900, 919) }));
  expect([verdicts[0].kind, remedies[0], verdicts[1].kind]).toEqual(["doubtful", "clean", "better"]);
  expect(Math.abs(verdicts[0].figures.tried.gain)).toBeLessThan(0.02);
});

test("readings that do a little harm are not why a model loses to the naive guess", async () => {
  const other = noise(1000, 9)
    .map((value, k) => wave[k] + 20 * value)
    .with(300, 400);
  const data = await tableOf({ time, other, level: wave });
  const { kind, remedy } = verdictOf(
    modelOn(data, { target: "level", features: ["other"], forecast: { lags: 1 } }),
  );
  expect([kind, remedy.kind]).toEqual(["worse", "clean"]);
});

test("the doubt that changes the result comes first, and a harmless one is no remedy", async () => {
  const other = noise(1000, 8)
    .map((value) => 40 + value)
    .with(30, -1);
  const doubts = finish(rankedDoubts(await forecastOf({ other, level: wave.with(200, 919) })));
  expect(doubts.map(({ rule, effect }) => [rule.column, effect !== null])).toEqual([
    ["level", true],
    ["other", false],
    ["other", false],
  ]);
  expect(verdictOf(await forecastOf({ other, level: wave })).remedy).toBeNull();
});

test("a stormy validation period is named, and can be left out", async () => {
  const level = noise(1000, 5).map((value, k) => value * (k < 802 ? 1 : 4));
  const model = await forecastOf({ level });
  const { kind, figures, remedy } = verdictOf(model);
  const { rows } = model.task.problem.sets.validation;
  expect([kind, remedy.kind]).toEqual(["shifted", "leave-out"]);
  expect(figures.period).toBe(`${time[rows[0]]} to ${time[999]}`.replaceAll("T", " "));
  expect(after(model, remedy).task.problem.leftOut.skipped).toBe(rows.length);
});

test("a series that keeps getting stormier is not cut short", async () => {
  const level = noise(1000, 5).map((value, k) => value * Math.exp(k / 250));
  expect(verdictOf(await forecastOf({ level }))).toMatchObject({ kind: "shifted", remedy: null });
});

test("logarithms are offered for a power law, and not for a straight line through skewed values", async () => {
  const size = noise(400, 6).map((value) => 100 * Math.exp(1.5 * value));
  const errors = noise(400, 7);
  const remedyFor = async (y) => verdictOf(modelOn(await tableOf({ size, y }), { target: "y" })).remedy;
  const curved = await remedyFor(size.map((value, k) => value ** 2 * Math.exp(0.03 * errors[k])));
  expect(curved).toMatchObject({ kind: "log", columns: expect.arrayContaining(["size"]) });
  expect(await remedyFor(size.map((value, k) => 500 + value + errors[k]))).toBeNull();
});

const noisy = (rows, width) =>
  tableOf(Object.fromEntries(range(width + 1).map((j) => [j ? `x${j}` : "y", noise(rows, j + 20)])));

test("the penalty that is offered is the one that Tune finds", async () => {
  const model = modelOn(await noisy(100, 60), { target: "y" });
  const [{ task }, { remedy }] = [model, verdictOf(model)];
  const { value } = finish(searchFor(task, task.settings, task.model.settings, remedy.kind).best());
  expect([remedy.value, after(model, remedy).setup.objective[remedy.kind]]).toEqual([value, value]);
});

test("a large problem is fitted only twice more, and never searched", async () => {
  const model = finish(modelOf(modelOn(await noisy(100, 3), { target: "y" })));
  const { task } = model;
  const large = { ...task, model: { ...task.model, size: 991 }, scales: { ...task.scales, examples: 2400 } };
  const trials = new Trials({ ...model, task: large });
  expect([6, 1, 1, 1].map((fits) => trials.afford(fits))).toEqual([false, true, true, false]);
});

describe.skipIf(!DATA)("following the verdict on real files", { timeout: 120_000 }, () => {
  test("one cleaning takes the 2018 course data past the naive guess", async () => {
    const model = modelOn(await readPaths(wild("ntu-2018-train.csv")));
    const { remedy } = verdictOf(model);
    expect([remedy.kind, verdictOf(after(model, remedy)).kind]).toEqual(["clean", "better"]);
  });

  test("the 2017 course data gets fewer features and loses its negative readings, which head its notes", async () => {
    const model = modelOn(await readPaths(COURSE[0]));
    expect(finish(rankedDoubts(model))[0].rule).toEqual({ column: "PM2.5", below: 0 });
    expect(followed(model).remedies).toEqual(["features", "clean"]);
  });

  test("logarithms and a penalty take house prices to a five-fold RMSLE of 0.14", async () => {
    const path = wild("house-prices/train.csv");
    const start = modelOn(await readPaths(path));
    const logged = after(start, verdictOf(start).remedy);
    const { problem, objective } = after(logged, verdictOf(logged).remedy).setup;
    const [header, ...lines] = readFileSync(path, "utf8").trim().split("\n");
    const squares = [];
    for (const fold of range(5)) {
      const files = ["train", "validation"].map((name, isHeld) => {
        const own = lines.filter((_, k) => Number(k % 5 === fold) === isHeld);
        return new File([[header, ...own].join("\n")], `${name}.csv`);
      });
      const data = await readFiles(files, parseSettings({}).read);
      const { task } = after(modelOn(data, problem), {
        change: { objective: { [objective.tuned[0]]: "auto" } },
      });
      squares.push(scoresOf(task, task.reference.weights).validation.rmsle ** 2);
    }
    expect(Math.sqrt(mean(squares))).toBeLessThan(0.14);
  });
});
