import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { uniform } from "../../math/random";
import { expectClose } from "../../math/testing/close";
import { addScaled, bounds, dot } from "../../math/vector";
import { finish } from "../../math/work";
import { type GivenProblem, plane, tableOf } from "../../problem/testing/datasets";
import type { Curvature } from "../models/linear/curvature";
import { isIn } from "../surfaces/frame";
import { surfaceTask } from "../surfaces/surface-task";
import { stabilityLimit } from "../task";
import { at, bestOf, LOSSES, taskOf, trained } from "../testing/tasks";
import { contoursOf } from "./contours";
import type { Extent } from "./extent";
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
  const map = finish(survey(task, [calm]));

  test("holds the start at its true height, and the whole path", () => {
    const path = pathOn(map.plane, calm);
    const { origin, axes } = map.plane;
    const start = addScaled(addScaled(origin.slice(), path[0][0], axes[0]), path[0][1], axes[1]);
    expectClose(task.rows.evaluate(start), calm.losses[0], 1e-6);
    expect(path.every(([u, v]) => u > map.x[0] && u < map.x[1] && v > map.y[0] && v < map.y[1])).toBe(true);
  });

  test("shows a rate past the limit as a zigzag that grows, on the same plane", () => {
    const wild = runAt(1.1);
    expect(finish(survey(task, [wild])).plane).toEqual(map.plane);
    const heights = pathOn(map.plane, wild).map(([, v]) => v);
    expectClose(
      [1, 2, 3].map((k) => heights[k] / heights[k - 1]),
      [-1.2, -1.2, -1.2],
      1e-6,
    );
  });
});

describe("a map of two weights", () => {
  const task = taskOf(awkward, { target: "y", features: ["a"] });
  const { weights } = bestOf(task);

  test("holds the best and any path, which fill most of one side, whatever the plot's shape", () => {
    const away = fc.integer({ min: 1, max: 1e4 }).chain((size) => fc.constantFrom(size / 100, -size / 100));
    fc.assert(
      fc.property(away, fc.oneof(away, fc.constant(0)), fc.constantFrom(0.7, 1, 2), (a, b, aspect) => {
        const trace = trained(task, at(0.7, 30, { init: [weights[0] + b, weights[1] + a] }));
        const map = finish(survey(task, [trace], { axes: [0, 1], aspect }));
        const points = [...pathOn(map.plane, trace), map.best];
        const shares = [map.x, map.y].map(([low, high], k) =>
          bounds(points.map((point) => (point[k] - low) / (high - low))),
        );
        expect(shares.flat().every((share) => share > 0 && share < 1)).toBe(true);
        expect(Math.max(...shares.map(([low, high]) => high - low))).toBeGreaterThan(0.6);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test.each([false, true])(
    "has true contours in a small window far from the best; tilted: %s",
    (isTilted) => {
      const extent: Extent = { x: [40, 41], y: [-30, -29], isToScale: true };
      const map = finish(survey(task, [], { axes: [0, 1], extent, isTilted }));
      expect([map.x, map.relief !== null, map.contours.length]).toEqual([extent.x, isTilted, 12]);
      const inside = map.contours[6].rings.flat().filter(([u, v]) => isIn(extent, [u, v]) && u % 1 && v % 1);
      expect(inside.length).toBeGreaterThan(20);
      for (const point of inside)
        expectClose(task.rows.evaluate(Float64Array.from(point)), map.contours[6].loss, 1e-3);
    },
  );
});

test("a surface is mapped on its frame, with negative heights and each minimum", () => {
  const task = finish(surfaceTask({ formula: "x^2 + (y^2 - 1)^2 - 5", frame: { x: [-2, 2], y: [-2, 2] } }));
  const { x, best, minima, contours } = finish(survey(task, []));
  expect([x, best, minima.length, contours[0].rings.length]).toEqual([[-2, 2], null, 2, 2]);
  for (const [u, v] of contours[0].rings.flat()) expect(task.train.at(u, v)).toBeCloseTo(contours[0].loss, 2);
});

test("in a ravine, every point of a path stands at its true height", () => {
  const task = taskOf(awkward, { target: "y", features: ["a", "b", "far"], scaling: "none" });
  const trace = trained(task, at(0.05, 200, { optimizer: "adagrad" }));
  const { plane } = finish(survey(task, [trace]));
  expectClose(
    pathOn(plane, trace).map((point) => task.rows.evaluate(weightsAt(plane, point))),
    trace.marks.map(({ epoch }) => trace.losses[epoch]),
    1e-6,
  );
});
