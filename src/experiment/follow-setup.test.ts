import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { finish } from "../math/work";
import type { ProblemSettings } from "../problem/problem";
import { questionsAbout } from "../problem/questions";
import { createTask } from "../training/create-task";
import type { ModelSettings } from "../training/models/model";
import { prepare } from "../training/task";
import { Trace } from "../training/trace";
import { followSetup } from "./follow-setup";
import { readDataset } from "./read-dataset";
import { SAMPLES } from "./samples";
import type { Experiment } from "./schema";

const { file, experiment: opening } = SAMPLES.penguins;
const dataset = await readDataset([new File([readFileSync(`public/samples/${file}`)], file)], {});
const NETWORK: ModelSettings = { kind: "network", hidden: [8], activation: "relu" };
const MASS = { target: "body_mass_g", positive: null };

const taskOf = ({ problem, objective, model }: Experiment) =>
  finish(createTask(finish(prepare(dataset, problem)), objective, model));

function moved(
  from: Experiment,
  change: Partial<ProblemSettings>,
  model = from.model,
  earlier: Experiment[] = [],
) {
  const next = { ...from, problem: { ...from.problem, ...change }, model };
  return {
    ...next,
    runs: followSetup(next, { from, earlier, before: taskOf(from).scales, after: taskOf(next).scales }),
  };
}

test.each([
  ["a network", moved(opening, {}, NETWORK)],
  ["a quantity", moved(opening, MASS)],
  ["a network of a quantity", moved(moved(opening, {}, NETWORK), MASS)],
  ["a wider network", moved(moved(opening, MASS, NETWORK), {}, { ...NETWORK, hidden: [32, 32] })],
  ["degree 12", moved(opening, { degree: 12 })],
  ["a quantity of degree 9", moved(moved(opening, MASS), { degree: 9 })],
  ["five examples", moved(moved(opening, MASS), { trainingSize: 5 })],
])("the runs still learn on %s, for the epochs that suit it", (_, experiment) => {
  const task = taskOf(experiment);
  for (const { stages, ...run } of experiment.runs) {
    expect(stages).toMatchObject([{ epochs: task.scales.network?.epochs ?? 1000 }]);
    const trace = new Trace(task, { ...run, stages: [{ rate: Number(stages[0].rate), epochs: 100 }] });
    finish(trace.train());
    expect(trace.losses[100]).toBeLessThan(0.8 * trace.losses[0]);
  }
});

test.each([
  [{}, NETWORK],
  [MASS, opening.model],
  [{ degree: 9 }, opening.model],
])("going back brings back the runs (%#)", (change, model) => {
  const there = moved(opening, change, model);
  expect(there.runs).not.toEqual(opening.runs);
  expect(moved(there, opening.problem, opening.model, [opening]).runs).toEqual(opening.runs);
});

test("epochs that were chosen stay, to a network and back", () => {
  const [gd, adagrad] = opening.runs;
  const chosen = { ...opening, runs: [{ ...gd, stages: [{ rate: 1, epochs: 77 }] }, adagrad] };
  const epochsOf = ({ runs }) => runs.map(({ stages }) => stages[0].epochs);
  const there = moved(chosen, {}, NETWORK);
  expect(epochsOf(there)).toEqual([77, taskOf(there).scales.network?.epochs]);
  expect(epochsOf(moved(there, {}, opening.model))).toEqual([77, 1000]);
});

test("runs that compare rates of one method keep their ratio, and a safe rate stays", () => {
  const [gd] = opening.runs;
  const timid = { ...gd, id: 1, stages: [{ rate: 0.01, epochs: 1000 }] };
  const pair = { ...opening, runs: [gd, timid] };
  const [high, low] = moved(pair, {}, NETWORK).runs.map(({ stages }) => Number(stages[0].rate));
  expect(high / low).toBeCloseTo(100);
  expect(moved(pair, { degree: 3 }).runs[1]).toEqual(timid);
});

test("text offers its levels, and a number its value, a threshold near the middle and its few values", () => {
  expect(questionsAbout(dataset, "species")).toEqual(["Adelie", "Chinstrap", "Gentoo"]);
  expect(questionsAbout(dataset, "body_mass_g")).toEqual([null, { above: 4000 }]);
  expect(questionsAbout(dataset, "year")).toEqual([null, { above: 2008 }, 2007, 2008, 2009]);
});
