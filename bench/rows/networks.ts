import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { completeRuns } from "../../src/experiment/default-runs";
import { encodeLink } from "../../src/experiment/link";
import type { SampleId } from "../../src/experiment/project";
import { SAMPLES, sampleProject } from "../../src/experiment/samples";
import type { Experiment } from "../../src/experiment/schema";
import { finish } from "../../src/math/work";
import { readPaths } from "../../src/problem/testing/datasets";
import { createTask } from "../../src/training/create-task";
import { prepare } from "../../src/training/task";
import { CURVES } from "../browser/selectors";
import { goToFragment, NEW_CURVES, settle, timeUntil, withApp } from "../harness/app";
import { dragRate, motionDuring } from "../harness/drag";
import type { Benchmark } from "../harness/rig";
import { median, medianOf, repeat } from "../statistics";
import { atLeast, atMost } from "../table";

/** Enough that the runs are still training when the count of frames ends. */
const LONG_EPOCHS = 20_000;
const WATCH_MS = 3000;

const networkOf = (hidden: number[]): Experiment["model"] => ({
  kind: "network",
  hidden,
  activation: "relu",
});

/** A sample with another model or problem and the default runs for that, on the Weights tab. */
async function linkTo(id: SampleId, change: Partial<Experiment>, epochs?: number): Promise<string> {
  const experiment = { ...SAMPLES[id].experiment, ...change };
  const prepared = finish(prepare(await readPaths(`public/samples/${SAMPLES[id].file}`), experiment.problem));
  const { scales } = finish(createTask(prepared, experiment.objective, experiment.model));
  const runs = completeRuns(undefined, scales).map((run) => ({
    ...run,
    stages: run.stages.map((stage) => ({ ...stage, epochs: epochs ?? stage.epochs })),
  }));
  const project = sampleProject(id);
  const display = { ...project.display, tab: "weights" as const };
  return `s=${await encodeLink({ ...project, experiment: { ...experiment, runs }, display })}`;
}

const timeFirstCurve = (page: Page, link: string): Promise<number> =>
  timeUntil(page, { present: [`${CURVES}[data-series^="Adam"][d*="L"]`] }, () => goToFragment(page, link));

async function framesWhileTraining(page: Page, link: string): Promise<number> {
  await page.setViewportSize({ width: 1280, height: 1400 });
  await timeFirstCurve(page, link);
  await page.locator(".diagram").waitFor();
  await page.evaluate((curve) => window.probe.recordMotion(curve), CURVES);
  await pause(WATCH_MS);
  const { framesPerSecond } = await page.evaluate(() => window.probe.recordedMotion());
  if ((await page.locator(".runs progress").count()) === 0)
    throw new Error("The runs were no longer training.");
  return framesPerSecond;
}

const network = (id: SampleId, hidden: number[]): Benchmark => ({
  name: `A network of ${hidden.join(" + ")} units, ${SAMPLES[id].title}`,
  async run(rig) {
    const model = networkOf(hidden);
    const [usual, long] = [await linkTo(id, { model }), await linkTo(id, { model }, LONG_EPOCHS)];
    const waits = await repeat(3, () => withApp(rig, (page) => timeFirstCurve(page, usual)));
    const frames = await repeat(3, () => withApp(rig, (page) => framesWhileTraining(page, long)));
    return [
      atMost("first trained epoch on screen", median(waits), 1000, "ms"),
      atLeast("frames while it trains and is drawn", median(frames), 58, "a second"),
    ];
  },
});

const dragging = (what: string, change: Partial<Experiment>): Benchmark => ({
  name: `Dragging the rate of ${what}, ${SAMPLES.london.title}`,
  async run(rig) {
    const link = await linkTo("london", change);
    const curves = await medianOf(3, () =>
      withApp(rig, async (page) => {
        await timeUntil(page, NEW_CURVES, () => goToFragment(page, link));
        await settle(page);
        const run = (await page.locator(CURVES).first().getAttribute("data-series")) ?? "";
        return (await motionDuring(page, run, () => dragRate(page, run, WATCH_MS / 1000))).curvesPerSecond;
      }),
    );
    return [atLeast("new curves", curves, 10, "a second")];
  },
});

export const NETWORKS: Benchmark[] = [
  dragging("a classifier", { problem: { ...SAMPLES.london.experiment.problem, positive: { above: 25 } } }),
  dragging("a network", { model: networkOf([16]) }),
  network("seattle", [16]),
  network("london", [16]),
  network("london", [64, 64, 64]),
];
