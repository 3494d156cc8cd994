import fc from "fast-check";
import { expect, test } from "vitest";
import { indices, mean } from "../../math/vector";
import { noise } from "../../problem/testing/datasets";
import { adaptBand, learnBand } from "./band";
import { doubtsAbout } from "./doubts";

const COUNT = 2000;
const TIMES = new Float64Array(indices(COUNT));
const ZEROS = new Float64Array(COUNT);
const errors = (seed: number, size = 1) => Float64Array.from(noise(COUNT, seed), (value) => size * value);
const adapted = (horizon: number, actual: Float64Array) =>
  adaptBand(learnBand(ZEROS, errors(0), 1), horizon, TIMES, ZEROS, actual);

test("the band comes to hold 80% when the errors grow or shrink", () => {
  const cases = [fc.nat(99), fc.constantFrom(0.3, 1, 4), fc.constantFrom(1, 24)] as const;
  const property = fc.property(...cases, (seed, size, horizon) => {
    const { hits, band } = adapted(horizon, errors(seed + 1, size));
    expect(Math.abs(mean(new Float64Array(hits)) - 0.8)).toBeLessThan(0.04);
    expect(Math.abs(Math.log(band.factor / size))).toBeLessThan(0.4);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("a band learns from an outcome only once it is known", () => {
  // One miss would widen the band enough, but a forecast 50 steps ahead hears of it 50 steps later.
  const justOutside = 1.001 * learnBand(ZEROS, errors(0), 1).above[0];
  const actual = ZEROS.map(() => justOutside);
  const { hits } = adapted(50, actual);
  expect(hits.indexOf(1)).toBe(50);
});

test("a band of no width stays finite however often it misses", () => {
  const many = new Float64Array(50_000);
  const times = many.map((_, k) => k);
  const { band } = adaptBand(learnBand(ZEROS, ZEROS, 1), 1, times, many, many.slice().fill(1));
  expect(band.factor * band.above[0]).toBe(0);
});

test.each([
  [{ rmse: 3, naiveRmse: 4, coverage: 0.78 }, []],
  [{ rmse: 8.58, naiveRmse: 3.36, coverage: 0.78 }, ["naive"]],
  [{ rmse: 3, naiveRmse: 4, coverage: 0.3 }, ["band"]],
  [{}, ["untested"]],
])("a step that did %o has the doubts %o", (trial, kinds) => {
  expect(doubtsAbout(trial).map(({ kind }) => kind)).toEqual(kinds);
});
