import { expect, test } from "vitest";
import { roundTo } from "../../math/format";
import { predictOne } from "../../problem/model";
import { equationDigits } from "./equation-digits";

test("a line keeps five digits", () => {
  expect(equationDigits({ intercept: 1.9707, weights: [0.89] }, [30], 11)).toBe(5);
});

test("a cubic in the year is printed with the digits that give its result", () => {
  // 230,000 + 1.2345678 · (year − 1971.3)³
  const [a, at] = [1.2345678, 1971.3];
  const cubic = { intercept: 230_000 - a * at ** 3, weights: [3 * a * at ** 2, -3 * a * at, a] };
  const powers = [2000, 2000 ** 2, 2000 ** 3];
  const errorWith = (digits: number): number => {
    const weights = cubic.weights.map((weight) => roundTo(weight, digits));
    const printed = { intercept: roundTo(cubic.intercept, digits), weights };
    return Math.abs(predictOne(printed, powers) - predictOne(cubic, powers));
  };
  expect(errorWith(5)).toBeGreaterThan(5000);
  expect(errorWith(equationDigits(cubic, powers, 80_000))).toBeLessThan(5);
});
