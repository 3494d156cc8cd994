import { expect, test } from "vitest";
import { formatPercent } from "./format";

test("a percentage is not rounded up to the whole", () => {
  const shares = [0.123, 0.994, 0.996, 0.999999, 1];
  expect(shares.map(formatPercent)).toEqual(["12%", "99%", "over 99%", "over 99%", "100%"]);
});
