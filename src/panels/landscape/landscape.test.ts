import { expect, test } from "vitest";
import type { Input } from "../../problem/problem";
import { coloursAt } from "./colours";
import { equationAt } from "./describe";

/** CIE L*, from "rgb(r, g, b)". */
function lightness(colour: string) {
  const [red, green, blue] = (colour.match(/\d+/g) ?? []).map(
    (part) => ((Number(part) / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 116 * Math.cbrt(0.2126 * red + 0.7152 * green + 0.0722 * blue) - 16;
}

test.each(["light", "dark"] as const)(
  "the %s scale is even, and darkens a good deal with height",
  (theme) => {
    const levels = [0, 0.25, 0.5, 0.75, 1].map((share) => lightness(coloursAt(share)[theme]));
    const step = (levels[4] - levels[0]) / 4;
    for (let k = 1; k < 5; k++) expect(Math.abs((levels[k] - levels[k - 1]) / step - 1)).toBeLessThan(0.3);
    expect(levels[0] - levels[4]).toBeGreaterThan(40);
  },
);

test("the equation is given in the axes' numbers, and then in the file's units", () => {
  const input = (centre: number, factor: number) => [{ label: "x", centre, factor } as Input];
  expect(equationAt({ target: "y", scaling: "standard" }, Float64Array.of(16, -6), input(8, 0.25))).toBe(
    "y = 16 − 6 × standardised x = 28 − 1.5 × x",
  );
  expect(equationAt({ target: "y", scaling: "none" }, Float64Array.of(-2, 3), input(0, 1))).toBe(
    "y = −2 + 3 × x",
  );
});
