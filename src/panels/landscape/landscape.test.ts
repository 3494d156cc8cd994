import { range } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import type { Input } from "../../problem/problem";
import type { Point } from "../../training/studies/plane";
import { gridOf } from "../../training/studies/slice";
import { type Frame, pointIn } from "../../training/surfaces/frame";
import { coloursAt } from "../../ui/chart/ground-colours";
import { type Camera, FROM_ABOVE, projectionOf, USUAL_CAMERA } from "./camera";
import { equationAt } from "./describe";
import { flatLens, spotOf } from "./lens";
import { pixelAt, render } from "./render";
import { steered } from "./steering";
import { heightAt, terrainOf } from "./terrain";
import { wayOf } from "./way";

/** CIE L*, from "rgb(r, g, b)". */
function lightness(colour: string) {
  const [red, green, blue] = (colour.match(/\d+/g) ?? []).map(
    (part) => ((Number(part) / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 116 * Math.cbrt(0.2126 * red + 0.7152 * green + 0.0722 * blue) - 16;
}

test.each(["light", "dark"] as const)(
  "the %s scale is even, and leaves the page's colour a good way with height",
  (theme) => {
    const levels = [0, 0.25, 0.5, 0.75, 1].map((share) => lightness(coloursAt(share)[theme]));
    const step = (levels[4] - levels[0]) / 4;
    for (let k = 1; k < 5; k++) expect(Math.abs((levels[k] - levels[k - 1]) / step - 1)).toBeLessThan(0.3);
    expect((theme === "light" ? 1 : -1) * (levels[0] - levels[4])).toBeGreaterThan(40);
  },
);

test("the equation is given in the file's units", () => {
  const input = (centre: number, factor: number) => [{ label: "x", centre, factor } as Input];
  expect(equationAt("y", Float64Array.of(16, -6), input(8, 0.25))).toBe("y = 28 − 1.5 × x");
  expect(equationAt("y", Float64Array.of(-2, 3), input(0, 1))).toBe("y = −2 + 3 × x");
  expect(equationAt("y", Float64Array.of(-2, 0), input(0, 1))).toBe("y = −2");
  expect(equationAt("y", Float64Array.of(0, 0), input(0, 1))).toBe("y = 0");
});

const UNIT: Frame = { x: [0, 1], y: [0, 1] };
const AREA = { left: 0, top: 0, width: 400, height: 400 };
const flat = flatLens(UNIT, AREA);

describe("a path as it is drawn", () => {
  test("a dense zigzag keeps its own corners, on both sides and with room between its strokes", () => {
    const xs = range(801).map((k) => k / 800);
    const ys = xs.map((_, k) => (k % 2 ? 0.8 : 0.2));
    const { bold, faint } = wayOf(flat, { xs, ys, hasDiverged: false });
    expect(bold.ys.every((row, k) => Math.abs(row - (k % 2 ? 80 : 320)) < 1e-9)).toBe(true);
    const gaps = bold.xs.slice(7, -2).map((column, k) => column - bold.xs[k + 5]);
    expect(Math.min(...gaps)).toBeGreaterThan(6);
    expect(bold.xs.at(-1)).toBeCloseTo(400);
    expect(faint?.xs.length).toBeGreaterThan(3 * bold.xs.length);
  });

  test("so does one that dies away faster than it advances", () => {
    const xs = range(201).map((k) => k / 2000);
    const ys = xs.map((_, k) => 0.5 + 0.45 * (-0.98) ** k);
    expect(wayOf(flat, { xs, ys, hasDiverged: false }).bold.xs.length).toBeLessThan(30);
  });

  test("a smooth one loses nothing", () => {
    const xs = range(500).map((k) => k / 500);
    const { bold, faint } = wayOf(flat, { xs, ys: xs.map((x) => x * x), hasDiverged: false });
    expect([bold.xs.length, faint]).toEqual([500, null]);
  });

  test("a step from far outside a zoomed map crosses it where it should", () => {
    const { bold, leavesMap } = wayOf(flat, { xs: [-1000, 1000], ys: [-249.5, 250.5], hasDiverged: false });
    expectClose([...bold.xs.slice(0, 2), ...bold.ys.slice(0, 2)], [0, 400, 200, 100], 1e-9);
    expect(leavesMap).toBe(true);
  });
});

test("zooming keeps the spot under the pointer, and stops before the ticks run out of digits", () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const from: Frame = { x: [3, 7], y: [-200, 50] };
  fc.assert(
    fc.property(share, share, fc.double({ min: 0.1, max: 10, noNaN: true }), (u, v, times) => {
      const [a, b] = spotOf(steered(from, times, [u, v]), ...pointIn(from, u, v));
      expect(Math.hypot(a - u, b - v)).toBeLessThan(1e-9);
    }),
    { seed: 1 },
  );
  expect(steered(from, 1e9, [0.5, 0.5])).toEqual(from);
});

describe("tilted ground", () => {
  const ridge = finish(gridOf(([, y]) => Math.exp(-((8 * (y - 0.5)) ** 2)), [0, 1], [0, 1]));
  const terrain = terrainOf(ridge, []);
  const seenBy = (camera: Camera, spot: Point) => {
    const project = projectionOf(camera, AREA);
    const picture = render(
      terrain,
      project,
      { ...AREA, density: 1 },
      { bands: [[9, 9, 9]], light: [0, 0, 1] },
    );
    const [column, row] = project(spot, heightAt(terrain, spot));
    const at = pixelAt(picture, column, row);
    return [picture.us[at], picture.vs[at]];
  };

  test.each([FROM_ABOVE, USUAL_CAMERA])("shows a spot in front where it is projected: %o", (camera) => {
    const [u, v] = seenBy(camera, [0.3, 0.1]);
    expect(Math.hypot(u - 0.3, v - 0.1)).toBeLessThan(0.01);
  });

  test("hides what lies behind a ridge", () => {
    expect(seenBy({ turn: 0, elevation: 15 }, [0.5, 0.8])[1]).toBeLessThan(0.5);
  });
});
