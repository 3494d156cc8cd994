import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sum } from "d3-array";
import { withProbe } from "../harness/app";
import type { Benchmark, Stage } from "../harness/stage";
import { median, repeat } from "../statistics";
import { atMost } from "../table";

const coldLoad = (stage: Stage): Promise<{ ms: number; bytes: number }> =>
  withProbe(stage, async (page) => {
    const arrivals = new Map<string, number>();
    page.on("requestfinished", (request) => {
      const { pathname } = new URL(request.url());
      const { startTime, responseEnd } = request.timing();
      if (pathname.endsWith(".js") && !arrivals.has(pathname))
        arrivals.set(pathname, startTime + responseEnd);
    });
    await page.goto("");
    const [origin, ms] = await page.evaluate(async () => [
      performance.timeOrigin,
      await window.probe.firstCurves,
    ]);
    const scripts = [...arrivals].filter(([, arrived]) => arrived < origin + ms).map(([path]) => path);
    if (!scripts.some((path) => path.includes("worker")))
      throw new Error("The worker’s script was not seen.");
    return { ms, bytes: sum(scripts, (path) => gzipSync(readFileSync(join(stage.site, path))).length) };
  });

export const LOADING: Benchmark = {
  name: "Cold load",
  async run(stage) {
    const loads = await repeat(5, () => coldLoad(stage));
    return [
      atMost("to first curves", median(loads.map(({ ms }) => ms)), 700, "ms"),
      atMost("gzipped script before them", median(loads.map(({ bytes }) => bytes / 1000)), 300, "kB"),
    ];
  },
};
