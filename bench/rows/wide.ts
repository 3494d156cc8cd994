import { CURVES } from "../browser/selectors";
import { TWO_RUNS } from "../data/runs";
import { SHAPES } from "../data/shapes";
import { press, type Scene, settle, timePreview, timeUntil, withApp, withScene } from "../harness/app";
import type { Benchmark } from "../harness/rig";
import { atMost, noted } from "../table";

const DRAWN = `${CURVES}[d*=L]`;

/** From a problem of one feature, so that nothing comes from a cache. The file has been read by then. */
const firstCurves = (what: string, { runs, settings }: Omit<Scene, "shape">): Benchmark => ({
  name: `All features of ${SHAPES.wide.label}, ${what}`,
  run: (rig) =>
    withScene(
      rig,
      { shape: "wide", runs, settings: { ...settings, problem: { features: ["x1"] } } },
      async (page) => {
        await press(page, "Edit the problem");
        await settle(page);
        const ms = await timeUntil(page, { present: [DRAWN], changed: DRAWN }, () => press(page, "all"));
        await page.getByText("1,000 columns").first().waitFor();
        return [atMost("first curves", ms, 1000, "ms")];
      },
    ),
});

const yesOrNo: Benchmark = {
  name: `A yes-or-no table of ${SHAPES.wideYesOrNo.label}`,
  run: (rig) =>
    withApp(rig, async (page) => {
      await timePreview(page, rig.csv("wideYesOrNo"));
      const ms = await timeUntil(page, { present: ["body"], absent: "dialog" }, () =>
        press(page, "Use this data"),
      );
      return [noted("“Use this data” to the preview’s closing", ms, "ms")];
    }),
};

export const WIDE: Benchmark[] = [
  yesOrNo,
  firstCurves("squared loss", { runs: TWO_RUNS }),
  firstCurves("Huber loss", { runs: TWO_RUNS, settings: { objective: { loss: "huber" } } }),
  ...(["gd", "momentum", "adagrad"] as const).map((optimizer) =>
    firstCurves(`${optimizer} tuned`, { runs: [{ optimizer, stages: [{ rate: "auto", epochs: 1000 }] }] }),
  ),
];
