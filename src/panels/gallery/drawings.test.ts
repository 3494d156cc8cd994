import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SAMPLES } from "../../experiment/samples";
import { drawSample, drawSurface } from "./drawings";

test("the penguins are drawn by species, without those that were not measured", () => {
  const { file, thumbnail } = SAMPLES.penguins;
  const paths = drawSample(readFileSync(`public/samples/${file}`, "utf8"), thumbnail);
  expect(paths.map((path) => path.split("M").length - 1)).toEqual([151, 68, 123]);
});

test.each(["log(x) + y", "1", "log(-1)", "exp(1000 * x)", "x +"])(
  "a saved %s does not break the gallery",
  (formula) => {
    expect(drawSurface({ formula, frame: { x: [-1, 1], y: [-1, 1] } }).join()).not.toMatch(/NaN|Infinity/);
  },
);
