import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import type { Motion } from "../browser/motion";
import { curveOf } from "../browser/selectors";

/** The stretch of a slider to sweep, as shares of its width. A rate's stops short of divergence. */
const STRETCH = { rate: [0.3, 0.55], epoch: [0.05, 0.95] };
/** A little more often than frames, as a real mouse reports. */
const MOVE_MS = 8;
const ROUND_TRIP_MS = 1000;

/** Holds the mouse down on a slider and moves it to and fro, at its own pace however the page keeps up. */
export async function drag(
  page: Page,
  name: string,
  stretch: keyof typeof STRETCH,
  seconds: number,
): Promise<void> {
  const slider = page.getByRole("slider", { name, exact: true });
  await slider.scrollIntoViewIfNeeded();
  const box = await slider.boundingBox();
  if (!box) throw new Error(`The slider “${name}” is not visible.`);
  const [from, to] = STRETCH[stretch];
  const moveTo = (ms: number): Promise<void> => {
    const swing = Math.abs((((2 * ms) / ROUND_TRIP_MS) % 2) - 1);
    return page.mouse.move(box.x + box.width * (to - swing * (to - from)), box.y + box.height / 2);
  };
  await moveTo(0);
  await page.mouse.down();
  const moves: Promise<void>[] = [];
  for (const start = performance.now(); performance.now() - start < 1000 * seconds; await pause(MOVE_MS))
    moves.push(moveTo(performance.now() - start));
  await Promise.all(moves);
  await page.mouse.up();
}

export const dragRate = (page: Page, run: string, seconds: number): Promise<void> =>
  drag(page, `Learning rate ${run}`, "rate", seconds);

/** Frames, latencies and long tasks while `act` goes on. `run` names run 0. */
export async function motionDuring(page: Page, run: string, act: () => Promise<unknown>): Promise<Motion> {
  await page.evaluate((curve) => window.probe.recordMotion(curve), curveOf(run));
  await act();
  return page.evaluate(() => window.probe.recordedMotion());
}
