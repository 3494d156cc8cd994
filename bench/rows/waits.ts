import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { SWEEP_POINTS } from "../../src/training/sweep";
import { LANDSCAPE, SETTLED } from "../browser/selectors";
import type { Sight } from "../browser/waits";
import { EVERY_OPTIMIZER } from "../data/runs";
import {
  COURSE,
  goToFragment,
  NEW_CURVES,
  press,
  type Scene,
  settle,
  timeUntil,
  withApp,
  withScene,
} from "../harness/app";
import type { Benchmark } from "../harness/rig";
import { elapsed, medianOf } from "../statistics";
import { atMost, noted, type Row } from "../table";

/** Every turn makes a problem not seen before, so that nothing comes from a cache. */
const changing = (what: string, change: (page: Page, turn: number) => Promise<number>): Benchmark => ({
  name: `Changing ${what}`,
  run: (rig) =>
    withScene(rig, COURSE, async (page) => {
      await press(page, "Edit the problem");
      const ms = await medianOf(5, async (turn) => {
        await settle(page);
        return change(page, turn);
      });
      return [atMost("new curves", ms, 100, "ms")];
    }),
});

export async function timeTyping(page: Page, guide: string, value: number): Promise<number> {
  const box = page.locator(`[data-guide=${guide}] input[type=text]`);
  await box.fill(String(value));
  return timeUntil(page, NEW_CURVES, () => box.press("Enter"));
}

/** Each turn has a new page, as the second time would come from a cache. */
const firstTime = (
  name: string,
  scene: Scene,
  wait: (page: Page) => Promise<number>,
  limit?: number,
): Benchmark => ({
  name,
  async run(rig) {
    const ms = await medianOf(3, () => withScene(rig, scene, wait));
    return [limit ? atMost("", ms, limit, "ms") : noted("", ms, "ms")];
  },
});

const openingTab = (name: string, sight: Sight) => (page: Page) =>
  timeUntil(page, sight, () => page.getByRole("tab", { name }).click());

async function timeSweep(page: Page): Promise<number> {
  const figure = "figure[data-guide=sweep]";
  // Each run ends with a button for its best rate.
  const lastButton = `${figure} + .row button:not(.push):nth-child(${EVERY_OPTIMIZER.length})`;
  const ms = await openingTab("Rate sweep", { present: [lastButton], absent: `${figure} progress` })(page);
  const points = await page.locator(`${figure} circle`).count();
  if (points < EVERY_OPTIMIZER.length * SWEEP_POINTS)
    throw new Error(`The sweep shows only ${points} points.`);
  return ms;
}

const exporting: Benchmark = {
  name: "Exporting",
  run: (rig) =>
    withScene(rig, COURSE, async (page) => {
      await press(page, "Export");
      const rows: Row[] = [];
      for (const name of ["Experiment file", "Predictions", "Loss histories", "NumPy script"]) {
        const button = page.getByRole("button", { name: `Download: ${name}` });
        const ms = await medianOf(3, async () => {
          await button.click({ trial: true });
          return elapsed(() => Promise.all([page.waitForEvent("download"), button.dispatchEvent("click")]));
        });
        rows.push(noted(name, ms, "ms"));
      }
      return rows;
    }),
};

const restoring: Benchmark = {
  name: "Restoring saved work",
  run: (rig) =>
    withScene(rig, COURSE, async (page) => {
      const ms = await medianOf(3, async () => {
        await page.goto("about:blank");
        await page.goto("");
        const painted = await page.evaluate(() => window.probe.firstCurves);
        await page.getByText("5,750 training").waitFor();
        return painted;
      });
      return [noted("load to first curves", ms, "ms")];
    }),
};

const LESSONS = ["line", "rates", "scaling"];

const lessons: Benchmark = {
  name: "Switching lessons",
  run: (rig) =>
    withApp(rig, async (page) => {
      const sight = { ...NEW_CURVES, present: [".lesson", ...NEW_CURVES.present] };
      const ms = await medianOf(2 * LESSONS.length, async (turn) => {
        await settle(page);
        return timeUntil(page, sight, () => goToFragment(page, `lesson=${LESSONS[turn % LESSONS.length]}`));
      });
      return [noted("new curves", ms, "ms")];
    }),
};

export const WAITS: Benchmark[] = [
  changing("features", (page, turn) => timeUntil(page, NEW_CURVES, () => press(page, `x${17 - turn}`))),
  changing("lags", (page, turn) => timeTyping(page, "lags", [8, 10, 7, 11, 9][turn])),
  changing("L2", (page, turn) => timeTyping(page, "l2", (turn + 1) / 10)),
  firstTime(
    "Sweep of 6 optimizers × 25 rates × 1,000 epochs",
    { ...COURSE, runs: EVERY_OPTIMIZER },
    timeSweep,
    2000,
  ),
  firstTime("Landscape", COURSE, async (page) => {
    await press(page, "Edit the problem");
    const box = page.locator("[data-guide=lags] input[type=text]");
    await box.fill("8");
    // The editor takes room from the map, which is then drawn again.
    await pause(500);
    // The first layer is the map, which is drawn last.
    const map = `${LANDSCAPE} > :first-child`;
    return timeUntil(page, { present: [SETTLED, map], changed: map }, () => box.press("Enter"));
  }),
  firstTime("Feature suggestion", { ...COURSE, display: { tab: "models" } }, (page) =>
    timeUntil(page, { present: ["[data-guide=suggest] .suggestion-outcome"] }, () =>
      press(page, "Suggest features"),
    ),
  ),
  exporting,
  restoring,
  lessons,
];
