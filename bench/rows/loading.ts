import { withProbe } from "../harness/app";
import type { Benchmark, Rig } from "../harness/rig";
import { medianOf } from "../statistics";
import { atMost } from "../table";

const coldLoad = (rig: Rig): Promise<number> =>
  withProbe(rig, async (page) => {
    await page.goto("");
    return page.evaluate(() => window.probe.firstCurves);
  });

export const LOADING: Benchmark = {
  name: "Cold load",
  async run(rig) {
    return [atMost("to first curves", await medianOf(5, () => coldLoad(rig)), 700, "ms")];
  },
};
