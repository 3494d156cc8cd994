import { withProbe } from "../harness/app";
import type { Benchmark, Stage } from "../harness/stage";
import { medianOf } from "../statistics";
import { atMost } from "../table";

const coldLoad = (stage: Stage): Promise<number> =>
  withProbe(stage, async (page) => {
    await page.goto("");
    return page.evaluate(() => window.probe.firstCurves);
  });

export const LOADING: Benchmark = {
  name: "Cold load",
  async run(stage) {
    return [atMost("to first curves", await medianOf(5, () => coldLoad(stage)), 700, "ms")];
  },
};
