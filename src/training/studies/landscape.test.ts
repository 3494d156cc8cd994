import { describe, expect, test } from "vitest";
import { uniform } from "../../math/random";
import { expectClose } from "../../math/testing/close";
import { addScaled, dot } from "../../math/vector";
import { finish } from "../../math/work";
import { type GivenProblem, plane, tableOf } from "../../problem/testing/datasets";
import type { Curvature } from "../models/linear/curvature";
import { stabilityLimit } from "../task";
import { at, bestOf, LOSSES, taskOf, trained } from "../testing/tasks";
import { contoursOf } from "./contours";
import { survey } from "./landscape";
import { pathOn, planeOfWeights, planeThrough, project, weightsAt } from "./plane";

const { a, b, y } = plane(120);
const awkward = await tableOf({ a, b, far: a.map((value) => 300 + 50 * value), twin: a, y });

describe.each(LOSSES)("contours of the %s loss lie on their level", (loss) => {
  test.each<[string, GivenProblem]>([
    ["a bowl", { features: ["a"] }],
    ["a ravine", { features: ["far"], scaling: "none" }],
    ["a flat direction", { features: ["a", "twin"], intercept: false }],
    ["a single weight", { features: ["a"], intercept: false }],
    ["a slice", { features: ["a", "far", "twin"], scaling: "none" }],
  ])("in %s", (_, problem) => {
    const task = taskOf(awkward, { target: "y", ...problem }, { loss });
    const best = bestOf(task);
    const { origin, axes } = planeThrough(
      best.weights,
      [3, 4].map((seed) => [uniform(best.weights.length, seed)]),
    );
    const contours = finish(
      contoursOf(task, task.curvature as Curvature, { origin, axes, centre: [0, 0] }, [5, 2]),
    );
    expect(contours).toHaveLength(12);
    for (const contour of contours) {
      const rises = contour.rings[0].map(
        ([u, v]) =>
          task.rows.evaluate(addScaled(addScaled(origin.slice(), u, axes[0]), v, axes[1])) - best.loss,
      );
      expectClose(
        rises,
        rises.map(() => contour.loss - best.loss),
        0.005,
      );
    }
  });
});

test("a plane through two places holds them, at their true distances", () => {
  const visited = [uniform(6, 5), uniform(6, 6)];
  const found = planeThrough(new Float64Array(6), [[visited[0]], [visited[0]], [visited[1]]]);
  const lengths = visited.map((weights) => Math.hypot(...project(found, weights)));
  expectClose(
    lengths,
    visited.map((weights) => Math.sqrt(dot(weights, weights))),
    1e-6,
  );
});

test("the plane of two weights shows those weights", () => {
  expect(project(planeOfWeights(Float64Array.of(1, 2, 3), [2, 0]), Float64Array.of(7, 8, 9))).toEqual([9, 7]);
});

describe.each(["standard", "none"] as const)("the map of a valley, with scaling %s", (scaling) => {
  const task = taskOf(awkward, { target: "y", features: ["a", "b", "far"], scaling });
  const runAt = (share: number) => trained(task, at(share * Number(stabilityLimit(task)), 200));
  const calm = runAt(0.5);
  const map = finish(survey(task, [calm], null));

  test("holds the start at its true height, and the whole path", () => {
    const path = pathOn(map.plane, calm);
    const { origin, axes } = map.plane;
    const start = addScaled(addScaled(origin.slice(), path[0][0], axes[0]), path[0][1], axes[1]);
    expectClose(task.rows.evaluate(start), calm.losses[0], 1e-6);
    expect(path.every(([u, v]) => u > map.x[0] && u < map.x[1] && v > map.y[0] && v < map.y[1])).toBe(true);
  });

  test("shows a rate past the limit as a zigzag that grows, on the same plane", () => {
    const wild = runAt(1.1);
    expect(finish(survey(task, [wild], null)).plane).toEqual(map.plane);
    const heights = pathOn(map.plane, wild).map(([, v]) => v);
    expectClose(
      [1, 2, 3].map((k) => heights[k] / heights[k - 1]),
      [-1.2, -1.2, -1.2],
      1e-6,
    );
  });
});

test("a map of two weights stays put when the start moves within it", () => {
  const task = taskOf(awkward, { target: "y", features: ["a"] });
  const { weights } = bestOf(task);
  const from = (init) => finish(survey(task, [trained(task, at(0.1, 50, { init }))], [0, 1]));
  expect(from([0.7 * weights[0], 1.5 * weights[1]])).toEqual(from(0));
  expect(from(0).best).toEqual([...weights]);
});

test("in a ravine, every point of a path stands at its true height", () => {
  const task = taskOf(awkward, { target: "y", features: ["a", "b", "far"], scaling: "none" });
  const trace = trained(task, at(0.05, 200, { optimizer: "adagrad" }));
  const { plane } = finish(survey(task, [trace], null));
  expectClose(
    pathOn(plane, trace).map((point) => task.rows.evaluate(weightsAt(plane, point))),
    trace.marks.map(({ epoch }) => trace.losses[epoch]),
    1e-6,
  );
});
