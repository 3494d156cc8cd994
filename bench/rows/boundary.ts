import type { Page } from "@playwright/test";
import { encodeLink } from "../../src/experiment/link";
import { sampleProject } from "../../src/experiment/samples";
import { goToFragment, settle, withApp } from "../harness/app";
import { dragRate, motionDuring } from "../harness/drag";
import type { Benchmark } from "../harness/rig";
import { median, repeat } from "../statistics";
import { atLeast, noted } from "../table";

const RUN = "Batch GD";
const SECONDS = 3;

async function dragOnPenguins(page: Page): Promise<{ frames: number; cost: number }> {
  await goToFragment(page, `s=${await encodeLink(sampleProject("penguins"))}`);
  await page.getByText("Shaded: ").waitFor();
  await settle(page);
  const session = await page.context().newCDPSession(page);
  // Unlike the clock's, the thread's own time does not depend on what else the machine is doing.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async (): Promise<number> =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")
      ?.value ?? NaN;
  const [start, before] = [performance.now(), await spent()];
  const { framesPerSecond } = await motionDuring(page, RUN, () => dragRate(page, RUN, SECONDS));
  const frameCount = (framesPerSecond * (performance.now() - start)) / 1000;
  return { frames: framesPerSecond, cost: (1000 * ((await spent()) - before)) / frameCount };
}

export const BOUNDARY: Benchmark = {
  name: "Dragging a logistic rate, penguins",
  async run(rig) {
    const drags = await repeat(3, () => withApp(rig, dragOnPenguins));
    return [
      atLeast("frames", median(drags.map(({ frames }) => frames)), 58, "a second"),
      noted("main thread’s CPU time for a frame", median(drags.map(({ cost }) => cost)), "ms"),
    ];
  },
};
