import { least } from "d3-array";
import { expect, test } from "vitest";
import { parseSettings } from "../../experiment/schema";
import { finish } from "../../math/work";
import { noise, plane, range, tableOf } from "../../problem/testing/datasets";
import { diagnose } from "../diagnosis/diagnose";
import { LINEAR } from "../models/model";
import { changeObjective, PENALTIES } from "../objectives/objective";
import { at, taskOf, trained } from "../testing/tasks";
import { penaltyCurve, weightPath } from "./curves";
import { searchFor, tunePenalties } from "./tune-penalty";

const idle = Object.fromEntries(range(20).map((j) => [`x${j}`, noise(50, 10 + j)]));
const columns = { ...idle, ...plane(50) };
const problem = { target: "y", features: [...Object.keys(idle), "a", "b", "c"] };
const dataset = await tableOf(columns);
const auto = (objective: object) => parseSettings({ objective }).objective;

test.each([
  ["l1", "squared", null],
  ["l2", "squared", null],
  ["l1", "huber", null],
  ["l1", "log", { above: 5 }],
  ["l2", "log", { above: 5 }],
] as const)("Tune gives the lowest point of the curve: %s, %s loss", (name, loss, positive) => {
  const [task, other] = range(2).map(() => taskOf(dataset, { ...problem, positive }, { loss }));
  const { points } = finish(penaltyCurve(other, other.settings, name, { points: [], best: null }));
  const tuned = finish(tunePenalties(task, auto({ loss, [name]: "auto" })));
  expect(tuned[name]).toBe(least(points, ({ crossValidated }) => crossValidated)?.at);
});

test("the validation examples play no part", async () => {
  const task = taskOf(dataset, problem);
  const held = new Set(task.problem.sets.validation?.rows);
  const spoilt = await tableOf({ ...columns, y: columns.y.map((y, k) => (held.has(k) ? -y : y)) });
  const [was, is] = [task, taskOf(spoilt, problem)].map((each) =>
    finish(searchFor(each, each.settings, LINEAR, "l1").best()),
  );
  expect(is).toEqual(was);
});

test("two tuned penalties are each the best beside the other", () => {
  const task = taskOf(dataset, problem);
  const tuned = finish(tunePenalties(task, auto({ l1: "auto", l2: "auto" })));
  for (const name of PENALTIES)
    expect(finish(searchFor(task, tuned, LINEAR, name).best()).value).toBe(tuned[name]);
});

test("a penalty stays tuned until it is given a number", () => {
  const tuned = auto({ l1: "auto" });
  expect(changeObjective(tuned, { l2: 1 }).tuned).toEqual(["l1"]);
  expect(changeObjective(tuned, { l1: 1 })).toEqual(auto({ l1: 1 }));
});

test("the path starts with no weight, and takes in the strongest feature first", () => {
  const task = taskOf(dataset, problem);
  const { names, points } = finish(weightPath(task, task.settings, { names: [], points: [] }));
  const kept = points.map(({ weights }) => names.filter((_, j) => weights[j] !== 0));
  expect([kept[0], kept.find(({ length }) => length > 0)]).toEqual([[], ["a"]]);
});

test("a run that L1 keeps from the line is told so, and a decay takes it there", () => {
  const task = taskOf(dataset, problem, { l1: 1 });
  expect(finish(diagnose(trained(task, at(0.1, 500))))).toMatchObject({ figures: { isChatter: true } });
  const fading = { stages: [{ rate: 0.1, epochs: 1000, decay: { kind: "cosine" as const } }] };
  expect(finish(diagnose(trained(task, fading))).kind).toBe("converged");
  expect(finish(diagnose(trained(task, at(1e-4, 500)))).kind).toBe("slow");
});
