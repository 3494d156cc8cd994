import type { Page } from "@playwright/test";
import { TABS } from "../../src/experiment/project";
import { EIGHT_RUNS, runOf, TWO_RUNS } from "../data/runs";
import { SHAPES } from "../data/shapes";
import { COURSE, type Scene, withApp, withNineHours, withScene } from "../harness/app";
import { drag, dragRate, motionDuring } from "../harness/drag";
import type { Benchmark, Rig } from "../harness/rig";
import { median, percentile, repeat } from "../statistics";
import { atLeast, atMost, noted, type Row } from "../table";

const SECONDS = 3;

const LATENCY = "pointer to paint, 95th percentile";

/** Opens the app for as long as it is used. */
type Opener = <T>(rig: Rig, use: (page: Page) => Promise<T>) => Promise<T>;

const on =
  (scene: Scene, prepare?: (page: Page) => Promise<unknown>): Opener =>
  (rig, use) =>
    withScene(rig, scene, async (page) => {
      await prepare?.(page);
      return use(page);
    });

interface Drag {
  frames: number;
  latency: number;
}

/** The medians of three drags, each the first in a new page. `run` names run 0. */
function dragging(name: string, open: Opener, rows: (drag: Drag) => Row[], run = "Batch GD"): Benchmark {
  return {
    name,
    async run(rig) {
      const motions = await repeat(3, () =>
        open(rig, (page) => motionDuring(page, run, () => dragRate(page, run, SECONDS))),
      );
      return rows({
        frames: median(motions.map(({ framesPerSecond }) => framesPerSecond)),
        latency: median(motions.map(({ latencies }) => percentile(latencies, 0.95))),
      });
    },
  };
}

const instant = ({ frames, latency }: Drag): Row[] => [
  atLeast("frames", frames, 58, "a second"),
  atMost(LATENCY, latency, 50, "ms"),
];
const smooth = ({ frames }: Drag): Row[] => [atLeast("frames", frames, 50, "a second")];
const prompt = ({ latency }: Drag): Row[] => [
  atMost("first new points, 95th percentile", latency, 100, "ms"),
];
const unjudged = ({ frames, latency }: Drag): Row[] => [
  noted("frames", frames, "a second"),
  noted(LATENCY, latency, "ms"),
];

async function slowDown(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}

/** Tall enough that the tab is on the screen with the slider. */
const showTabs = (page: Page): Promise<void> => page.setViewportSize({ width: 1280, height: 1400 });

const scrubbing = (what: string, scene: Scene): Benchmark => ({
  name: `Scrubbing, ${what}`,
  run: (rig) =>
    withScene(rig, scene, async (page) => {
      const { longTasks } = await motionDuring(page, "Batch GD", () => drag(page, "Epoch", "epoch", SECONDS));
      const longest = Math.max(0, ...longTasks);
      const row = atMost("longest task", longest, 50, "ms");
      return [longest > 0 ? row : { ...row, ours: "none over 50 ms", ratio: "" }];
    }),
});

const STOCHASTIC: Scene = { ...COURSE, runs: [{ ...runOf("gd", 1e-5), batch: 1 }] };

export const DRAGGING: Benchmark[] = [
  dragging("Dragging a rate, first screen", withApp, instant),
  dragging("Dragging a rate, nine hours of London", withNineHours, instant),
  dragging(`Dragging a rate, ${SHAPES.page.label}`, on(COURSE), instant),
  dragging(
    `Dragging Adagrad’s rate, ${SHAPES.page.label}`,
    on({ ...COURSE, runs: TWO_RUNS.toReversed() }),
    instant,
    "Adagrad",
  ),
  ...(["small", "large"] as const).map((shape) =>
    dragging(`Dragging a rate, ${SHAPES[shape].label}`, on({ ...COURSE, shape }), unjudged),
  ),
  dragging("Dragging a rate, eight runs", on({ ...COURSE, runs: EIGHT_RUNS }), smooth),
  ...TABS.filter((tab) => tab !== "landscape").map((tab) =>
    dragging(`Dragging a rate, ${tab} tab`, on({ ...COURSE, display: { tab } }, showTabs), smooth),
  ),
  dragging("Dragging a rate, CPU slowed fourfold", on(COURSE, slowDown), smooth),
  dragging("Dragging a stochastic run", on(STOCHASTIC), prompt, "Stochastic GD"),
  scrubbing(SHAPES.page.label, COURSE),
  scrubbing("a scatter of 200,000 points", { shape: "large", runs: TWO_RUNS, display: { plot: "scatter" } }),
];
