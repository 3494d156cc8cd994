import type { Dataset } from "../../src/data/dataset";
import { DEFAULTS } from "../../src/experiment/schema";
import { finish } from "../../src/math/work";
import {
  type GivenProblem,
  LONDON,
  readPaths,
  readTexts,
  settingsFor,
} from "../../src/problem/testing/datasets";
import { createTask } from "../../src/training/create-task";
import { outlookOf } from "../../src/training/outlook/outlook";
import { prepare } from "../../src/training/task";
import { generateCsv } from "../data/generate";
import type { Benchmark } from "../harness/rig";
import { elapsed, inTurn, median } from "../statistics";
import { atMost, type Row, within } from "../table";

const STEPS = 24;

/** The outlook, and one fit: from the table to the exact solution. */
async function timeBoth(dataset: Dataset, given: GivenProblem): Promise<number[]> {
  const settings = settingsFor(dataset, given);
  const fit = () => finish(createTask(finish(prepare(dataset, settings)), DEFAULTS.objective));
  const { problem } = fit();
  const times = await inTurn(
    () => elapsed(async () => finish(outlookOf(dataset, problem, DEFAULTS.objective, STEPS))),
    () => elapsed(async () => fit()),
  );
  return times.map(median);
}

export const OUTLOOK: Benchmark = {
  name: `An outlook of ${STEPS} steps, in Node`,
  async run() {
    const [london] = await timeBoth(await readPaths(LONDON), { target: "pm25" });
    const rows: Row[] = [atMost("London", london, 300, "ms")];
    for (const columns of [1, 9]) {
      const shape = { label: `200,000 × ${9 * columns}`, rows: 200_000, columns, lags: 9, holdout: 0.2 };
      const [ours, fit] = await timeBoth(await readTexts(generateCsv(shape)), {
        target: "y",
        forecast: { lags: 9 },
      });
      rows.push(within(shape.label, ours, { by: "one fit", value: fit }, "ms", 3));
    }
    return rows;
  },
};
