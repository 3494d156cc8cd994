import { expect, test } from "vitest";
import { gridAround, outlineOfYes } from "./outline";

const grid = gridAround([
  [-2, 2],
  [10, 30],
]);

function outlineOf(logOdds: (x: number, y: number) => number) {
  const [xs, ys] = grid.map(({ from, to, count }) =>
    Array.from({ length: count }, (_, k) => from + ((to - from) * k) / (count - 1)),
  );
  const predictions = Float64Array.from(ys.flatMap((y) => xs.map((x) => 1 / (1 + Math.exp(-logOdds(x, y))))));
  return outlineOfYes({ grid, predictions })
    .flat()
    .filter(([x, y]) => Math.abs(x) <= 2 && y >= 10 && y <= 30);
}

test("a straight boundary is drawn where it is, however steep, and closes out of sight", () => {
  const points = outlineOf((x, y) => 40 * x + 3 * (y - 21));
  expect(points.length).toBeGreaterThan(50);
  for (const [x, y] of points) expect(40 * x + 3 * (y - 21)).toBeCloseTo(0, 6);
});

test("a start at 0 has no boundary", () => {
  expect(outlineOf(() => 0)).toEqual([]);
});
