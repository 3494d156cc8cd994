import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import type { Motion } from "../browser/motion";
import { curveOf } from "../browser/selectors";

/** The stretch of a slider to sweep, as shares of its width. A rate's stops short of divergence. */
const STRETCH = { rate: [0.3, 0.55], beta: [0.5, 0.95], epoch: [0.05, 0.95] };
/** A little more often than frames, as a real mouse reports. */
const MOVE_MS = 8;
const ROUND_TRIP_MS = 1000;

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
  await toAndFro(page, seconds, (swing) => ({
    x: box.x + box.width * (to - swing * (to - from)),
    y: box.y + box.height / 2,
  }));
}

/** From where it is to the middle of the map, and back. */
export async function dragStart(page: Page, seconds: number): Promise<void> {
  const middleOf = async (selector: string): Promise<Place> => {
    const box = await page.locator(selector).first().boundingBox();
    if (!box) throw new Error(`Nothing visible matches ${selector}.`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const [start, middle] = [await middleOf(".start-handle"), await middleOf(".map-area")];
  await toAndFro(page, seconds, (swing) => ({
    x: middle.x + swing * (start.x - middle.x),
    y: middle.y + swing * (start.y - middle.y),
  }));
}

interface Place {
  x: number;
  y: number;
}

/** Holds the mouse down and moves it from a swing of 1 to 0 and back, at its own pace however the page keeps up. */
async function toAndFro(page: Page, seconds: number, placeAt: (swing: number) => Place): Promise<void> {
  // Playwright's own mouse runs script in the page at every move, to look out for drag and drop.
  const session = await page.context().newCDPSession(page);
  const send = (type: "mousePressed" | "mouseMoved" | "mouseReleased", ms: number): Promise<unknown> => {
    const swing = Math.abs((((2 * ms) / ROUND_TRIP_MS) % 2) - 1);
    return session.send("Input.dispatchMouseEvent", {
      type,
      ...placeAt(swing),
      button: "left",
      buttons: Number(type !== "mouseReleased"),
      clickCount: 1,
    });
  };
  await send("mousePressed", 0);
  const moves: Promise<unknown>[] = [];
  for (const start = performance.now(); performance.now() - start < 1000 * seconds; await pause(MOVE_MS))
    moves.push(send("mouseMoved", performance.now() - start));
  await Promise.all(moves);
  await send("mouseReleased", 1000 * seconds);
  await session.detach();
}

export const dragRate = (page: Page, run: string, seconds: number): Promise<void> =>
  drag(page, `Learning rate ${run}`, "rate", seconds);

/** Frames, latencies and long tasks while `act` goes on. `run` names run 0. */
export async function motionDuring(page: Page, run: string, act: () => Promise<unknown>): Promise<Motion> {
  await page.evaluate((curve) => window.probe.recordMotion(curve), curveOf(run));
  await act();
  const motion = await page.evaluate(() => window.probe.recordedMotion());
  // An idle page would pass for a fast one.
  if (!motion.wasHeld) throw new Error("The slider lost the pointer in mid-drag.");
  return motion;
}
