import { range } from "d3-array";
import { expect, test } from "vitest";
import { squareOf } from "./layouts";
import { strengthsOf } from "./signs";

const inputsOf = (names) => names.map((source) => ({ source }));
const pixels = range(16).map((k) => `pixel${k}`);

test("pixels form a square, even where some are not features, and other columns do not", () => {
  expect(squareOf(inputsOf(pixels.slice(1)), ["id", ...pixels])).toEqual({ side: 4, places: range(1, 16) });
  expect(squareOf(inputsOf([...pixels, "id"]), ["id", ...pixels])).toBeNull();
  expect(squareOf(inputsOf(pixels.slice(1)), pixels.slice(1))).toBeNull();
  const letters = [..."abcdefghijklmnop"];
  expect(squareOf(inputsOf(letters), letters)).toBeNull();
});

test("a probability near one half is painted as undecided, though another unit fills its own scale", () => {
  const values = Float64Array.of(0.5 - 2 ** -10, 0.5);
  expect([...strengthsOf(values, 0.5, true)]).toEqual([2 ** -9, 0]);
  expect([...strengthsOf(values, 0.5, false)]).toEqual([1, 0]);
  expect([...strengthsOf(Float64Array.of(0, 1), 1 / 3, true)]).toEqual([1, 1]);
});
