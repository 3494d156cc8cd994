import type { Page } from "@playwright/test";
import { TABS } from "../../src/experiment/project";
import type { Motion } from "../browser/motion";
import { EIGHT_RUNS, runOf, TWO_RUNS } from "../data/runs";
import { SHAPES } from "../data/shapes";
import { COURSE, type Scene, withApp, withScene } from "../harness/app";
import { drag, dragRate, motionDuring } from "../harness/drag";
import type { Benchmark } from "../harness/stage";
import { percentile } from "../statistics";
import { atLeast, atMost, noted, type Row } from "../table";

const SECONDS = 3;

const LATENCY = "pointer to paint, 95th percentile";

const rateMotion = (page: Page, run = "Batch GD"): Promise<Motion> =>
  motionDuring(page, run, () => dragRate(page, run, SECONDS));

const framesRow = ({ framesPerSecond }: Motion, floor: number): Row =>
  atLeast("frames", framesPerSecond, floor, "a second");

async function plainDrag(page: Page, run?: string): Promise<Row[]> {
  const motion = await rateMotion(page, run);
  return [framesRow(motion, 58), atMost(LATENCY, percentile(motion.latencies, 0.95), 50, "ms")];
}

const loadedDrag = (what: string, scene: Scene, prepare?: (page: Page) => Promise<unknown>): Benchmark => ({
  name: `Dragging a rate, ${what}`,
  run: (stage) =>
    withScene(stage, scene, async (page) => {
      await prepare?.(page);
      return [framesRow(await rateMotion(page), 50)];
    }),
});

async function slowDown(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}

/** Tall enough that the tab is on the screen with the slider. */
const showTabs = (page: Page): Promise<void> => page.setViewportSize({ width: 1280, height: 1400 });

const stochastic: Benchmark = {
  name: "Dragging a stochastic run",
  run: (stage) =>
    withScene(stage, { ...COURSE, runs: [{ ...runOf("gd", 1e-5), batch: 1 }] }, async (page) => {
      const { latencies } = await rateMotion(page, "Stochastic GD");
      return [atMost("first new points, 95th percentile", percentile(latencies, 0.95), 100, "ms")];
    }),
};

const scrubbing = (what: string, scene: Scene): Benchmark => ({
  name: `Scrubbing, ${what}`,
  run: (stage) =>
    withScene(stage, scene, async (page) => {
      const { longTasks } = await motionDuring(page, "Batch GD", () => drag(page, "Epoch", "epoch", SECONDS));
      const longest = Math.max(0, ...longTasks);
      const row = atMost("longest task", longest, 50, "ms");
      return [longest > 0 ? row : { ...row, ours: "none over 50 ms", ratio: "" }];
    }),
});

const otherShape = (shape: "small" | "large"): Benchmark => ({
  name: `Dragging a rate, ${SHAPES[shape].label}`,
  run: (stage) =>
    withScene(stage, { ...COURSE, shape }, async (page) => {
      const { framesPerSecond, latencies } = await rateMotion(page);
      return [
        noted("frames", framesPerSecond, "a second"),
        noted(LATENCY, percentile(latencies, 0.95), "ms"),
      ];
    }),
});

export const DRAGGING: Benchmark[] = [
  { name: "Dragging a rate, first screen", run: (stage) => withApp(stage, plainDrag) },
  { name: `Dragging a rate, ${SHAPES.page.label}`, run: (stage) => withScene(stage, COURSE, plainDrag) },
  {
    name: `Dragging Adagrad’s rate, ${SHAPES.page.label}`,
    run: (stage) =>
      withScene(stage, { ...COURSE, runs: TWO_RUNS.toReversed() }, (page) => plainDrag(page, "Adagrad")),
  },
  otherShape("small"),
  otherShape("large"),
  loadedDrag("eight runs", { ...COURSE, runs: EIGHT_RUNS }),
  ...TABS.map((tab) => loadedDrag(`${tab} tab`, { ...COURSE, display: { tab } }, showTabs)),
  loadedDrag("CPU slowed fourfold", COURSE, slowDown),
  stochastic,
  scrubbing(SHAPES.page.label, COURSE),
  scrubbing("a scatter of 200,000 points", { shape: "large", runs: TWO_RUNS, display: { plot: "scatter" } }),
];
