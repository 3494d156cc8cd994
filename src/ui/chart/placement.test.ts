import fc from "fast-check";
import { expect, test } from "vitest";
import { edgeOf, gapOf, overlap, type Pixel, placeLabels, trace } from "./placement";

const AREA = { left: 50, top: 10, width: 380, height: 190 };
const along = (...line: Pixel[]) => trace(line, AREA);
const label = (anchors: Pixel[], width = 70) => ({ width, height: 15, anchors, clearance: 0 });
const covers = (place, [left, top]: Pixel) => overlap(place, { left, top, width: 0.1, height: 0.1 });

test("however lines run, each gets a label inside the plot, and no two labels touch", () => {
  const point = fc.tuple(fc.integer({ min: 50, max: 430 }), fc.integer({ min: 10, max: 200 }));
  const line = fc.tuple(fc.array(point, { minLength: 1, maxLength: 5 }), fc.integer({ min: 20, max: 140 }));
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 10 }), (lines) => {
    const requests = lines.map(([points, width]) => label(along(...points), width));
    const ink = requests.flatMap(({ anchors }) => anchors);
    const places = placeLabels(requests, ink, AREA).filter((place) => place !== null);
    expect(places).toHaveLength(lines.length);
    places.forEach((place, k) => {
      expect(place.left >= 50 && place.left + place.width <= 430).toBe(true);
      expect(place.top >= 10 && place.top + place.height <= 200).toBe(true);
      expect(places.slice(0, k).some((other) => overlap(place, other))).toBe(false);
    });
  });
  fc.assert(property, { seed: 12, numRuns: 200 });
});

test("a label stands beside its line, where that has parted from the others, and covers none", () => {
  const lines = [along([50, 100], [250, 100], [430, 20]), along([50, 100], [250, 100], [430, 190])];
  const places = placeLabels(
    lines.map((line) => label(line)),
    lines.flat(),
    AREA,
  );
  for (const place of places) {
    expect(place?.anchor[0]).toBeGreaterThan(255);
    expect(place && gapOf(place)).toBeLessThan(15);
    expect(lines.flat().some((point) => covers(place, point))).toBe(false);
  }
});

test("a leader does not run through another label", () => {
  const [first, second] = placeLabels([label([[240, 200]]), label([[240, 200]])], [], AREA);
  const [x, y] = edgeOf(second);
  expect(covers(first, [(x + 240) / 2, (y + 200) / 2])).toBe(false);
});

test("twelve labels for one point all find room", () => {
  const requests = Array.from({ length: 12 }, () => label([[430, 200]], 120));
  expect(placeLabels(requests, [], AREA)).not.toContain(null);
});

test("a label stays by its old place when its line moves a little", () => {
  const line = along([50, 101], [430, 101]);
  const before = { left: 300, top: 80, width: 70, height: 15 };
  const [place] = placeLabels([{ ...label(line), before }], line, AREA);
  expect(Math.abs((place?.left ?? 0) - 300)).toBeLessThan(15);
});

test("a line is followed only inside the plot, and not across its gaps", () => {
  expect(placeLabels([label(along([0, -50], [500, -50]))], [], AREA)).toEqual([null]);
  const points = along([0, 50], [100, 50], [NaN, NaN], [300, 50], [3000, 50]);
  expect(points.every(([x]) => (x > 49 && x <= 100) || (x >= 300 && x < 431))).toBe(true);
  expect(points.length).toBeGreaterThan(50);
});
