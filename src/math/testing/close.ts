import { expect } from "vitest";

/** Expects each number within a relative `tolerance` of its counterpart, or within `floor` of it. */
export function expectClose(
  actual: number | ArrayLike<number>,
  expected: number | ArrayLike<number>,
  tolerance = 1e-9,
  floor = 0,
): void {
  const [found, wanted] = [actual, expected].map((each) =>
    typeof each === "number" ? [each] : Array.from(each),
  );
  const isClose = (value: number, k: number): boolean =>
    Number.isFinite(wanted[k]) && Math.abs(value - wanted[k]) <= tolerance * Math.abs(wanted[k]) + floor;
  expect(found.map((value, k) => (isClose(value, k) ? wanted[k] : value))).toEqual(wanted);
}

/** Property tests are seeded, so a failure repeats. */
export const QUICK = { seed: 1, numRuns: 40 };
