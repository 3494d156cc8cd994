import { expect, test } from "vitest";
import { softmax } from "../../training/objectives/cross-entropy";
import { gridAround, regionsOf } from "./outline";

const grid = gridAround([
  [-2, 2],
  [10, 30],
]);

function outlineOf(logOdds: (x: number, y: number) => number) {
  const [xs, ys] = grid.map(({ from, to, count }) =>
    Array.from({ length: count }, (_, k) => from + ((to - from) * k) / (count - 1)),
  );
  const predictions = Float64Array.from(ys.flatMap((y) => xs.map((x) => 1 / (1 + Math.exp(-logOdds(x, y))))));
  return regionsOf({ grid, predictions })
    .flatMap(({ borders }) => borders.flat())
    .filter(([x, y]) => Math.abs(x) <= 2 && y >= 10 && y <= 30);
}

test("a straight boundary is drawn where it is, however steep, and closes out of sight", () => {
  const points = outlineOf((x, y) => 40 * x + 3 * (y - 21));
  expect(points.length).toBeGreaterThan(50);
  for (const [x, y] of points) expect(40 * x + 3 * (y - 21)).toBeCloseTo(0, 6);
});

test("each class has its region, each border is drawn once, and level classes have neither", () => {
  const surfaceOf = (steepness: number) => {
    const [across, up] = grid;
    const scores = Array.from({ length: across.count * up.count }, (_, k) => {
      const x = across.from + ((across.to - across.from) * (k % across.count)) / (across.count - 1);
      return [-steepness * (x + 1), 0, steepness * (x - 0.5)];
    });
    return { grid, predictions: softmax(Float64Array.from(scores.flat()), 3) };
  };
  const regions = regionsOf(surfaceOf(3));
  const edges = regions.map(({ borders }) => [
    ...new Set(borders.flat().flatMap(([x, y]) => (Math.abs(x) < 2 && y > 10 && y < 30 ? x.toFixed(4) : []))),
  ]);
  expect(edges).toEqual([["-1.0000"], ["0.5000"], []]);
  expect(regionsOf(surfaceOf(0)).flatMap(({ rings }) => rings)).toEqual([]);
});

test("a start at 0 has no boundary", () => {
  expect(outlineOf(() => 0)).toEqual([]);
});
