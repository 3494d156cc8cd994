import { expect, test } from "vitest";
import { readFiles } from "../read";

test("spellings of one level are one level, under the commonest", async () => {
  const cells = ["Sun", "rain", "rain", "RAIN", "rain.", "ｒａｉｎ", "Sun", "café", "café", "cafe\u0301"];
  const text = `sky,y\n${cells.map((cell, k) => `${cell},${k * k}`).join("\n")}`;
  const [sky] = (await readFiles([new File([text], "sky.csv")], {})).table.columns;
  expect(sky.levels).toEqual(["café", "rain", "Sun"]);
  expect([...sky.values]).toEqual([2, 1, 1, 1, 1, 1, 2, 0, 0, 0]);
});
