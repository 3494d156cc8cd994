import { describe, expect, test } from "vitest";
import { completeRuns } from "../../experiment/default-runs";
import { parseSettings } from "../../experiment/schema";
import { finish } from "../../math/work";
import { plane, settingsFor, tableOf } from "../../problem/testing/datasets";
import { sentenceOf, wordDiagnosis } from "../../training/diagnosis/wording";
import { at, LOSSES } from "../../training/testing/tasks";
import { Workspace } from "../workspace";
import { landscape } from "./landscape-jobs";
import { errorByPenalty, weightsByL1 } from "./penalty-jobs";
import { overview } from "./problem-jobs";
import { curve, snapshot } from "./run-jobs";
import { sweep } from "./study-jobs";

const { y, ...features } = plane(120);

/** Every verdict on a target of this size, after all that the page would ask for. */
async function verdictsAt(size: number, loss: (typeof LOSSES)[number]): Promise<string[]> {
  const dataset = await tableOf({ ...features, y: y.map((value) => value * size) });
  const { objective, runs: given } = parseSettings({
    objective: { loss },
    runs: [
      {},
      { optimizer: "adagrad" },
      at("auto", 20),
      at("auto", 20, { optimizer: "adam" }),
      at(50, 400),
      at(0.1, 5, { batch: 1 }),
    ],
  });
  const setup = { problem: settingsFor(dataset, { target: "y" }), objective };
  const context = { workspace: new Workspace(dataset), preview() {} };
  const { scales } = finish(overview(context, setup));
  const runs = completeRuns(given, scales).map((request) => ({ id: request.id, request, paused: false }));
  const sentences = runs.map((run) => {
    finish(snapshot(context, { setup, run, epoch: null, set: null }));
    return sentenceOf(wordDiagnosis(finish(curve(context, { setup, run, zoom: null })).diagnosis));
  });
  expect(finish(landscape(context, { setup, runs: runs.slice(0, 1), axes: null })).contours).not.toEqual([]);
  finish(landscape(context, { setup, runs, axes: null }));
  finish(sweep(context, { setup, runs: [runs[2]] }));
  for (const name of ["l1", "l2"]) finish(errorByPenalty(context, { setup, name }));
  finish(weightsByL1(context, setup));
  return sentences;
}

describe.each(LOSSES)("with the %s loss", (loss) => {
  test.each([1e100, 1e150, 1e-150])("a target near %d trains, and has a landscape", async (size) => {
    const sentences = await verdictsAt(size, loss);
    expect(sentences[0]).toMatch(/^Converged: loss \S+ best/);
    expect(sentences.join()).not.toMatch(/–|∞|NaN|undefined/);
  });

  test.each([
    [1e155, /too large to square/],
    [1e-160, /too small to square/],
  ])("a target near %d is refused", async (size, message) => {
    await expect(verdictsAt(size, loss)).rejects.toThrow(message);
  });
});
