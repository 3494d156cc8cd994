import fc from "fast-check";
import { expect, test } from "vitest";
import { counted, formatFigure, formatNumber, listed, roundDown } from "./format";
import { histogramOf } from "./histogram";
import { shuffleInto, uniform } from "./random";
import { QUICK } from "./testing/close";
import { thin } from "./thin";
import { bounds } from "./vector";
import { asPart, finish, share, type Work } from "./work";

test("seeded draws are NumPy's", () => {
  expect([...shuffleInto(new Int32Array(10), 42)]).toEqual([8, 1, 5, 0, 7, 2, 9, 4, 3, 6]);
  expect([...uniform(3, 7)]).toEqual([-0.8473834212520857, 0.5598375844802292, -0.123181537118213]);
});

test("thinning keeps both ends and both extremes, in order, holes or not", () => {
  const series = fc.array(fc.oneof(fc.integer(), fc.integer(), fc.constant(NaN)), {
    minLength: 2,
    size: "medium",
  });
  const keepsExtremes = (values: number[], width: number): void => {
    const kept = thin(values, 0, values.length - 1, () => width);
    expect([kept[0], kept.at(-1)]).toEqual([0, values.length - 1]);
    expect(kept).toEqual([...new Set(kept)].sort((a, b) => a - b));
    expect(bounds(kept.map((k) => values[k]))).toEqual(bounds(values));
    expect(kept.length).toBeLessThanOrEqual(4 + (2 * values.length) / width);
  };
  fc.assert(fc.property(series, fc.integer({ min: 1, max: 20 }), keepsExtremes), QUICK);
});

test("a histogram counts each finite value once", () => {
  expect(histogramOf([0, 1, 2, 4, NaN, Infinity], 2)).toEqual({ low: 0, high: 4, counts: [2, 2] });
  expect(histogramOf([3, 3], 2).counts).toEqual([2, 0]);
  expect(histogramOf([NaN], 2).counts).toEqual([0, 0]);
});

test("numbers are written for people", () => {
  const values = [0, 1.23456, -999.96, 5903514.11, 2.9614e-10, 3e12, NaN, Infinity, null];
  expect(values.map((value) => formatNumber(value)).join(" ")).toBe(
    "0 1.235 -1,000 5,903,514 2.961e-10 3e12 – ∞ –",
  );
  expect(formatFigure(2.5)).toBe("2.500");
  expect([formatFigure(843, 2), counted(1.514e10, "epoch")]).toEqual(["840", "15,140,000,000 epochs"]);
  expect([counted(1, "epoch"), counted(1000, "epoch")]).toEqual(["1 epoch", "1,000 epochs"]);
  expect(listed(["a", "b", "c"])).toBe("a, b and c");
});

test("rounding down stays below a limit, and leaves a round number alone", () => {
  expect([0.0299, 0.3, 7e-13, 1000].map((value) => roundDown(value, 1))).toEqual([0.02, 0.3, 7e-13, 1000]);
});

function* halves(onStart = (): void => {}): Work<string> {
  onStart();
  yield 0.5;
  yield 1;
  return "done";
}

test("a part's progress is a stretch of the whole", () => {
  expect([...asPart(halves(), 0.5, 1)]).toEqual([0.75, 1]);
});

test("shared work is done once, and every caller gets its result or its error", () => {
  let starts = 0;
  const shared = share(halves(() => starts++));
  const first = shared();
  first.next();
  expect([finish(shared()), finish(first), starts]).toEqual(["done", "done", 1]);

  const failing = share(halves(() => JSON.parse("{")));
  expect(() => finish(failing())).toThrow(SyntaxError);
  expect(() => finish(failing())).toThrow(SyntaxError);
});
