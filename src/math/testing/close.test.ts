import { expect, test } from "vitest";
import { expectClose } from "./close";

test.each([
  [1, Infinity],
  [Infinity, 1],
  [-Infinity, Infinity],
  [1, NaN],
  [NaN, 1],
  [1.001, 1],
])("%d is not close to %d", (actual, expected) => {
  expect(() => expectClose(actual, expected)).toThrow();
});

test("infinity is close to itself", () => {
  expect(() => expectClose([Infinity, 1 + 1e-12], [Infinity, 1])).not.toThrow();
});
