import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expOfMinus } from "./exponential";
import { cosOfTurns, fractionalPower, magnitude, power, sinOfTurns } from "./portable";
import { expectClose, QUICK } from "./testing/close";

const between = (low: number, high: number) =>
  fc.integer({ min: 0, max: 1e9 }).map((step) => low + ((high - low) * step) / 1e9);

test("powers agree with the engine's", () => {
  const whole = fc.property(between(0.9, 1), fc.nat(5000), (base, exponent) =>
    expectClose(power(base, exponent), base ** exponent, 1e-12),
  );
  const fractional = fc.property(between(-200, 200), between(0, 1), (decades, exponent) =>
    expectClose(fractionalPower(10 ** decades, exponent), (10 ** decades) ** exponent, 1e-13),
  );
  fc.assert(whole, QUICK);
  fc.assert(fractional, QUICK);
  expect([power(0, 0), power(0, 3), power(0.5, 2 ** 40), fractionalPower(7, 1)]).toEqual([1, 0, 0, 7]);
});

test("sines and cosines agree with the engine's, and are exact at quarter turns", () => {
  const property = fc.property(between(-3, 3), (turns) => {
    const angle = 2 * Math.PI * turns;
    expectClose([sinOfTurns(turns), cosOfTurns(turns)], [Math.sin(angle), Math.cos(angle)], 0, 1e-14);
  });
  fc.assert(property, QUICK);
  expect([0, 0.25, 0.5, -0.25, NaN].map(sinOfTurns)).toEqual([0, 1, 0, -1, NaN]);
});

test("exponentials agree with the engine's", () => {
  const sizes = fc.oneof(between(0, 1), between(0, 45), between(0, 700));
  fc.assert(
    fc.property(sizes, (size) => expectClose(expOfMinus(size), Math.exp(-size), 1e-15)),
    QUICK,
  );
  expect([0, 800, Infinity, NaN].map(expOfMinus)).toEqual([1, 0, 0, NaN]);
});

test("magnitudes are exact at powers of ten", () => {
  expect([1000, 999.9999999999999, 0.001, -0.5].map(magnitude)).toEqual([3, 2, -3, -1]);
});

test("no result depends on a function that engines round differently", () => {
  const unportable = /\*\*|Math\.(pow|exp|expm1|log\w*|a?(sin|cos|tan)h?|atan2|hypot|cbrt)\b/;
  const commentsAndStrings = /\/\*[\s\S]*?\*\/|\/\/.*|"(\\.|[^"\\\n])*"/g;
  // The contours are only drawn, to within 0.3%.
  const exempt = /\.test\.ts$|testing|(landscape|contours|slice|wiring)\.ts$/;
  const offenders = ["math", "problem", "training"].flatMap((folder) => {
    const root = new URL(`../${folder}/`, import.meta.url);
    const codeOf = (name: string): string =>
      readFileSync(new URL(name, root), "utf8").replace(commentsAndStrings, "");
    return readdirSync(root, { recursive: true, encoding: "utf8" }).filter(
      (name) => name.endsWith(".ts") && !exempt.test(name) && unportable.test(codeOf(name)),
    );
  });
  expect(offenders).toEqual([]);
});
