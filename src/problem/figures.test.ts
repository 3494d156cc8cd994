import { expect, test } from "vitest";
import type { Column } from "../data/dataset";
import { expectClose } from "../math/testing/close";
import { describeProblem } from "./describe";
import { score } from "./model";
import { summariseColumn } from "./proposing/column-summary";
import { LONDON, readPaths, settingsFor } from "./testing/datasets";

const of = (...values: number[]): Float64Array => Float64Array.from(values);
const column = (values: Float64Array): Column => ({ name: "a", role: "measurement", values, levels: [] });

test("scores skip examples without an answer", () => {
  expect(score(of(1, 9, 7), of(0, NaN, 4))).toEqual({ rmse: Math.sqrt(5), mae: 2, r2: 1 - 10 / 8 });
  expect(score(of(1), of(NaN))).toBeNull();
});

test("there is no R² when the answers never vary", () => {
  expect(score(of(1, 2, 3), of(0.1, 0.1, 0.1))?.r2).toBeNull();
});

test("a column's summary is a spreadsheet's", () => {
  const { count, missing, figures } = summariseColumn(
    column(of(7, 1, NaN, 3, 5)),
    column(of(-7, -1, 4, -3, NaN)),
  );
  expect([count, missing, figures?.mean, figures?.quartiles]).toEqual([4, 1, 4, [1, 2.5, 4, 5.5, 7]]);
  expectClose([figures?.deviation ?? NaN, figures?.correlation ?? NaN], [Math.sqrt(20 / 3), -1]);
});

test("a problem is one plain sentence", async () => {
  const london = await readPaths(LONDON);
  const step = london.table.clock?.step ?? null;
  expect(describeProblem(settingsFor(london), step)).toBe(
    "Predict pm25 one hour ahead from the last 9 hours of 9 measurements",
  );
  const table = settingsFor(london, { features: ["no2", "co"], forecast: null });
  expect(describeProblem(table, step)).toBe("Predict pm25 from no2 and co");
});
