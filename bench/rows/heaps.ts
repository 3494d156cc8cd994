import type { Page } from "@playwright/test";
import { MAX_EPOCHS } from "../../src/training/run-settings";
import { RATE, runOf } from "../data/runs";
import { COURSE, NEW_CURVES, press, type Scene, settle, timeUntil, withScene } from "../harness/app";
import { dragRate, motionDuring } from "../harness/drag";
import { CAN_SEE_PEAKS, liveHeaps, peakMemory, resetPeak } from "../harness/memory";
import type { Benchmark } from "../harness/rig";
import { repeat } from "../statistics";
import { unmeasured, within } from "../table";
import { timeTyping } from "./waits";

/** "Flat" allows for code that is still being compiled. */
const FLAT = 1.1;

type Activity = (page: Page) => Promise<unknown>;

const flatHeaps = (name: string, scene: Scene, warmUp: Activity, work: Activity): Benchmark => ({
  name,
  run: (rig) =>
    withScene(rig, scene, async (page) => {
      const heapsAfter = async (activity: Activity) => {
        await activity(page);
        await settle(page);
        return liveHeaps(rig.browser);
      };
      const before = await heapsAfter(warmUp);
      const after = await heapsAfter(work);
      return (["page", "worker"] as const).map((part) =>
        within(part, after[part], { by: "after warm-up", value: before[part] }, "MiB", FLAT),
      );
    }),
});

const GRIP_SECONDS = 10;

const dragFor = (seconds: number) => (page: Page) =>
  repeat(seconds / GRIP_SECONDS, () =>
    motionDuring(page, "Batch GD", () => dragRate(page, "Batch GD", GRIP_SECONDS)),
  );

const rerunAt = (rate: number) => async (page: Page) => {
  const box = page.getByLabel("Rate of Batch GD", { exact: true });
  await box.fill(String(rate));
  await timeUntil(page, NEW_CURVES, () => box.press("Enter"));
};

const CHANGES = 200;

/** The kernels' memories are outside the heap that the browser reports, so this watches the whole process. */
const changingProblems: Benchmark = {
  name: `Peak memory over ${CHANGES} changes of problem`,
  run: (rig) =>
    withScene(rig, COURSE, async (page) => {
      if (!CAN_SEE_PEAKS) return [unmeasured("skipped", "It needs Linux.")];
      await press(page, "Edit the problem");
      const [first, , , last] = await repeat(4, async () => {
        await resetPeak(rig.browser);
        await repeat(CHANGES / 4, (turn) => timeTyping(page, "lags", 4 + (turn % 5)));
        return peakMemory(rig.browser);
      });
      return [within("the last quarter", last, { by: "the first", value: first }, "MiB", 1.25)];
    }),
};

const LONG_RUN: Scene = { ...COURSE, runs: [runOf("gd", RATE, MAX_EPOCHS)] };

export const HEAPS: Benchmark[] = [
  changingProblems,
  flatHeaps("Heap after a million-epoch run", LONG_RUN, rerunAt(RATE / 100), rerunAt(RATE / 1000)),
  flatHeaps("Heap after 20 seconds of dragging", COURSE, dragFor(10), dragFor(20)),
  { ...flatHeaps("Heap after five minutes of dragging", COURSE, dragFor(30), dragFor(300)), onRequest: true },
];
