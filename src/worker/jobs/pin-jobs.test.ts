import { expect, test } from "vitest";
import { SAMPLES } from "../../experiment/samples";
import { finish } from "../../math/work";
import { LONDON, readPaths } from "../../problem/testing/datasets";
import { Workspace } from "../workspace";
import { pinComparisons } from "./pin-jobs";

const { problem, objective } = SAMPLES.london.experiment;
const exact = (change = {}) => ({
  setup: { problem: { ...problem, ...change }, objective },
  run: null,
  epoch: null,
});
const workspace = new Workspace(await readPaths(LONDON));
const compared = (pin, now) =>
  finish(pinComparisons({ workspace, preview() {} }, [[pin, now]])).comparisons[0];

test("9 lags beat 24 on the hours that both held out, though 24 have the lower score of their own", () => {
  const { count, isWhole, pinned, current } = compared(
    exact(),
    exact({ forecast: { ...problem.forecast, lags: 24 } }),
  );
  expect([count, isWhole, pinned.toFixed(3), current.toFixed(3)]).toEqual([1023, false, "3.836", "3.860"]);
});

test("examples that either model trained on are not compared, nor a problem that the data no longer allows", () => {
  expect(compared(exact({ holdout: 0 }), exact())).toMatchObject({ count: 0, pinned: null });
  expect(compared(exact({ scaling: "none" }), exact())).toMatchObject({ isWhole: true });
  expect(compared(exact({ features: ["gone"] }), exact())).toBeNull();
});
