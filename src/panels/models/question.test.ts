import { expect, test } from "vitest";
import { SAMPLES } from "../../experiment/samples";
import { questionOf } from "./question";

const { problem } = SAMPLES.london.experiment;
const stands = (change) => questionOf({ ...problem, ...change }) === questionOf(problem);

test("a suggestion outlasts being used", () => {
  expect(stands({ features: ["pm25"], derived: [], forecast: { ...problem.forecast, lags: 2 } })).toBe(true);
});

test.each([
  { positive: { above: 35 } },
  { missing: "fill" },
  { leaveOut: [{ from: 1, to: 500 }] },
  { forecast: { ...problem.forecast, horizon: 6 } },
  { forecast: null },
])("a suggestion goes after a change to %o", (change) => {
  expect(stands(change)).toBe(false);
});
