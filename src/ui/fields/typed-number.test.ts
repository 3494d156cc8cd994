import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTyped, showTyped } from "./typed-number";

test.each([
  ["1e-13", {}, 1e-13],
  [" 1E−3 ", {}, 0.001],
  ["0,020", {}, 0.02],
  [".5", {}, 0.5],
  ["1,000", {}, 1000],
  ["1.000", {}, 1],
  ["1.000.000", { whole: true }, 1e6],
  ["1 000", { whole: true }, 1000],
  ["1e6", { whole: true }, 1e6],
  ["2.5", { whole: true }, "Type a whole number"],
  ["", {}, "Type a number, like 0.01 or 1e-13"],
  ["1e999", {}, "Type a number, like 0.01 or 1e-13"],
  ["-1", { min: 0 }, "At least 0"],
  ["2e6", { max: 1e6 }, "At most 1,000,000"],
])("“%s” under %o is %s", (text, rule, expected) => {
  expect(parseTyped(text, rule)).toBe(expected);
});

test("what a box shows reads back as the same number", () => {
  const values = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(values, (value) => parseTyped(showTyped(value), {}) === value),
    { seed: 3 },
  );
});
