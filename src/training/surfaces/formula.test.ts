import fc from "fast-check";
import { expect, test } from "vitest";
import { QUICK } from "../../math/testing/close";
import { Formula } from "./formula";
import { FormulaError, FUNCTIONS, MAX_FORMULA, parse } from "./parse";

test.each([
  ["-x^2", -9],
  ["(-x)^2", 9],
  ["-2^2", -4],
  ["2^3^2", 512],
  ["2 ** -y * 4", 1],
  ["2^-y^2", 1 / 16],
  ["x - y - 1", 0],
  ["12 / x / y", 2],
  ["x - -y + +1", 6],
  ["1.5e1 + .5 + 2.", 17.5],
  ["abs(-x)^2 * cos (pi)", -9],
  ["(-y)^x", -8],
  ["log(exp(-40)) + sqrt(x + 1)", -38],
  ["x^0.5 * x^1.5", 9],
  ["0^0.5", 0],
])("%s is %d at (3, 2)", (text, height) => {
  expect(new Formula(text).at(3, 2)).toBeCloseTo(height, 12);
});

test.each([
  ["x.constructor(y)", "."],
  ["constructor", "constructor"],
  ["x + z", "z"],
  ["2x", "x"],
  ["x (y)", "("],
  ["sin x", "x"],
  ["sin(x, y)", ","],
  ["sin()", ")"],
  ["x * * y", "*"],
  ["x % 2", "%"],
  ["x ? 1 : 0", "?"],
  ["x + 'a'", "'"],
  ["1 + (x * (y)", "("],
  ["x)", ")"],
  ["x^ ", "^"],
  ["1e999", "1e999"],
  ["x + 😀", "😀"],
  [" ", ""],
  [`x${"+x".repeat(MAX_FORMULA / 2)}`, "x"],
])("the mistake in %s is pointed at", (text, pointedAt) => {
  expect.assertions(2);
  try {
    parse(text);
  } catch (error) {
    expect(error).toBeInstanceOf(FormulaError);
    expect(text.slice(error.from, error.to)).toBe(pointedAt);
  }
});

test("any text is either read or pointed at", () => {
  const word = fc.constantFrom(..."x y pi 2 . 1e 0.5 + - * / ^ ** ( ) sin e E , _".split(" "), " ", "\n");
  const property = fc.property(fc.array(word, { maxLength: 8 }), (words) => {
    try {
      expect(new Formula(words.join("")).at(1, 2)).toBeTypeOf("number");
    } catch (error) {
      expect(error).toBeInstanceOf(FormulaError);
    }
  });
  fc.assert(property, { ...QUICK, numRuns: 3000 });
});

test("the gradient is the slope of the height", () => {
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("x", "y", "1.5", "x * y"),
      fc.tuple(fc.constantFrom("-", ...FUNCTIONS), tie("formula")).map(([name, of]) => `${name}(${of})`),
      fc
        .tuple(tie("formula"), fc.constantFrom(..."+-*/^"), tie("formula"))
        .map(([a, by, b]) => `(${a})${by}(${b})`),
    ),
  }));
  const [x, y, step] = [0.73, 1.21, 1e-6];
  const property = fc.property(formula, (text) => {
    const surface = new Formula(text);
    const gradient = new Float64Array(2);
    fc.pre(Math.abs(surface.evaluate([x, y], gradient)) < 1e3 && gradient.every(Number.isFinite));
    const measured = [
      surface.at(x + step, y) - surface.at(x - step, y),
      surface.at(x, y + step) - surface.at(x, y - step),
    ];
    for (const [k, rise] of measured.entries())
      expect(Math.abs(rise / (2 * step) - gradient[k])).toBeLessThan(1e-5 * (1 + Math.abs(gradient[k])));
  });
  fc.assert(property, { ...QUICK, numRuns: 400 });
});

test("the most deeply nested formulas take few steps", () => {
  for (const text of [
    `${"x^".repeat(149)}y`,
    `${"sin(x*".repeat(42)}y${")".repeat(42)}`,
    `${"-".repeat(299)}x`,
  ])
    expect(new Formula(text).cost).toBeLessThan(200 * MAX_FORMULA);
});
