import type { Page } from "@playwright/test";
import { encodeLink } from "../../src/experiment/link";
import { sampleProject } from "../../src/experiment/samples";
import type { Experiment, Run } from "../../src/experiment/schema";
import { goToFragment, NEW_CURVES, press, settle, timeUntil, withApp } from "../harness/app";
import type { Benchmark } from "../harness/rig";
import { medianOf } from "../statistics";
import { atMost, type Row } from "../table";

interface Paste {
  what: string;
  tone: string;
  losses: number[];
  /** The epoch of the first loss, if not 0. */
  first?: number;
  /** Left out, the first screen's. */
  settings?: { problem?: Partial<Experiment["problem"]>; run: Partial<Run> };
}

const LOGISTIC = { problem: { positive: { above: 35 } }, run: { stages: [{ rate: 0.1, epochs: 200 }] } };
const BATCHES = { run: { batch: 32, stages: [{ rate: 0.001, epochs: 200 }] } };

/** What NumPy loops printed on London, every 50 epochs, and the tone of the answer that each should get. */
const PASTES: Paste[] = [
  {
    what: "a correct loop",
    tone: "right",
    losses: [473.7751, 24.7727, 17.2116, 16.5443, 16.2381, 16.0454, 15.9127, 15.816, 15.7428],
  },
  {
    what: "min-max scaling",
    tone: "slip",
    losses: [473.7751, 62.4954, 47.1689, 39.3822, 34.603, 31.4416, 29.2526, 27.6763, 26.4987],
  },
  {
    what: "a rate of 0.0137",
    tone: "slip",
    losses: [473.7751, 42.4763, 19.2458, 17.1537, 16.6603, 16.395, 16.2134, 16.0795, 15.9765],
  },
  {
    what: "a bug in no table",
    tone: "open",
    losses: [473.7751, 66.9126, 54.2049, 49.1216, 45.1104, 41.8103, 39.0677, 36.7753, 34.8512],
  },
  {
    what: "logistic, min-max scaling",
    tone: "slip",
    losses: [Math.LN2, 0.2769, 0.2576, 0.2426, 0.2307],
    settings: LOGISTIC,
  },
  {
    what: "logistic, a bug in no table",
    tone: "open",
    losses: [Math.LN2, 0.3228, 0.2579, 0.234, 0.2213],
    settings: LOGISTIC,
  },
  {
    what: "batches of 32, min-max scaling",
    tone: "slip",
    losses: [26.46, 22.3735, 20.8689, 19.968],
    settings: BATCHES,
    first: 50,
  },
  {
    what: "batches of 32, a student’s own shuffling",
    tone: "open",
    losses: [15.8302, 15.5315, 15.4927, 15.5569],
    settings: BATCHES,
    first: 50,
  },
];

async function setUp(page: Page, { problem, run }: NonNullable<Paste["settings"]>): Promise<void> {
  const { experiment, ...project } = sampleProject("london");
  const changed = {
    ...experiment,
    problem: { ...experiment.problem, ...problem },
    runs: [{ ...experiment.runs[0], ...run }],
  };
  const link = await encodeLink({ ...project, experiment: changed });
  await timeUntil(page, NEW_CURVES, () => goToFragment(page, `s=${link}`));
  await settle(page);
}

async function timeAnswer(page: Page, { tone, losses, first = 0, settings }: Paste): Promise<number> {
  if (settings) await setUp(page, settings);
  await press(page, "Export");
  await press(page, "Open: Check my code");
  const text = losses.map((loss, k) => `epoch ${first + 50 * k}: loss ${loss.toFixed(4)}`).join("\n");
  await page.getByLabel("Your program’s output").fill(text);
  return timeUntil(page, { present: [`.check-headline.${tone}`, "dialog .layers"] }, () =>
    press(page, "Compare"),
  );
}

/** Each turn has a new page, so the time includes loading the code. */
export const CHECKING: Benchmark = {
  name: "Check my code, London",
  async run(rig) {
    const rows: Row[] = [];
    for (const paste of PASTES) {
      const ms = await medianOf(3, () => withApp(rig, (page) => timeAnswer(page, paste)));
      rows.push(atMost(paste.what, ms, 1000, "ms"));
    }
    return rows;
  },
};
