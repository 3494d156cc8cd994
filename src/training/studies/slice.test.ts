import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import { noise, tableOf } from "../../problem/testing/datasets";
import { at, finalLoss, taskOf, trained } from "../testing/tasks";
import { survey } from "./landscape";
import { pathOn, planeThrough, weightsAt } from "./plane";
import { contoursOfSlice, sliceOf } from "./slice";

const [a, b] = [1, 2].map((seed) => noise(600, seed));
const bent = await tableOf({ a, b, y: a.map((value, k) => 4 * Math.abs(value) + b[k]) });
const network = (objective = {}) =>
  taskOf(bent, { target: "y" }, objective, { kind: "network", hidden: [4] });
const runs = (task) => [
  trained(task, at(0.001, 20, { batch: 32 })),
  trained(task, at(0.02, 20, { optimizer: "adam", batch: 32 })),
];

describe("a network's slice", () => {
  test.each([{}, { loss: "huber", reduction: "sum", l2: 0.3 }])(
    "has the true loss at every point: %o",
    (objective) => {
      const task = network(objective);
      const plane = planeThrough(task.model.start("random", 1), [[task.model.start("random", 2)]]);
      const { side, losses } = finish(sliceOf(task, plane, [-1, 2], [0, 4], 3e7));
      const pointOf = (k) => [-1 + (3 * (k % side)) / (side - 1), (4 * Math.floor(k / side)) / (side - 1)];
      const expected = range(side * side).map((k) => task.rows.evaluate(weightsAt(plane, pointOf(k))));
      expectClose(losses, expected, 1e-12);
    },
  );

  const task = network();
  const traces = runs(task);
  const map = finish(survey(task, traces));

  test("holds the start and both ends at their true heights, and claims no best", () => {
    expect(map).toMatchObject({ best: null, through: [0, 1], sampled: null });
    for (const trace of traces) {
      const path = pathOn(map.plane, trace);
      const heights = [path[0], path.at(-1)].map((point) => task.rows.evaluate(weightsAt(map.plane, point)));
      expectClose(heights, [trace.losses[0], finalLoss(trace)], 1e-9);
    }
  });

  test("has contours that lie on their level", () => {
    expect(map.contours).toHaveLength(12);
    const isInside = ([u, v]) => u > map.x[0] && u < map.x[1] && v > map.y[0] && v < map.y[1];
    for (const { loss, rings } of map.contours)
      for (const point of rings.flat().filter(isInside))
        expect(Math.abs(task.rows.evaluate(weightsAt(map.plane, point)) / loss - 1)).toBeLessThan(0.03);
  });

  test("takes fewer examples rather than pass its budget", () => {
    const { side, examples, losses } = finish(sliceOf(task, map.plane, map.x, map.y, 1.5e7));
    expect(examples).toBe(300);
    expect(side * side * examples * task.model.size).toBeLessThan(1.5e7);
    const whole = task.rows.evaluate(weightsAt(map.plane, [map.x[0], map.y[0]]));
    expect(Math.abs(losses[0] / whole - 1)).toBeLessThan(0.15);
  });

  test("is drawn for a run that diverged, one that never moved, and none", () => {
    for (const some of [[trained(task, at(50, 50))], [trained(task, at(0, 3))], []]) {
      const { x, y, contours } = finish(survey(task, some));
      expect([...x, ...y, ...contours.flatMap(({ rings }) => rings.flat(2))].every(Number.isFinite)).toBe(
        true,
      );
      expect(contours.length).toBeGreaterThan(6);
    }
  });
});

test("two hollows get a ring each", () => {
  const losses = Float64Array.from(
    range(21 * 21),
    (k) => 1 + (Math.abs((k % 21) - 10) - 5) ** 2 + (Math.floor(k / 21) - 10) ** 2,
  );
  const [lowest] = contoursOfSlice({ x: [0, 1], y: [0, 1], side: 21, losses });
  expect(lowest.rings).toHaveLength(2);
});

test("separable classes have a map, with no best", async () => {
  const parted = await tableOf({ a, y: a.map((value) => Number(value > 0.1)) });
  const task = taskOf(parted, { target: "y", positive: 1 });
  const { best, contours } = finish(survey(task, [trained(task, at(1, 100))], { axes: [0, 1] }));
  expect([best, contours.length]).toEqual([null, 12]);
});
