import { expect, test } from "vitest";
import { readTexts } from "../problem/testing/datasets";
import { scoresOf } from "../training/predict";
import { taskOf, trained } from "../training/testing/tasks";
import { completeRuns } from "./default-runs";
import { SAMPLE_IDS } from "./project";
import { SAMPLES } from "./samples";
import { isShapeId, shapeText } from "./shapes";

test.each(SAMPLE_IDS.filter(isShapeId))(
  "%s is too much for a line, and both its opening runs learn it",
  async (id) => {
    const { problem, model, runs } = SAMPLES[id].experiment;
    const dataset = await readTexts(shapeText(id));
    const accuracyOf = (task, run) => {
      const trace = trained(task, run);
      return scoresOf(task, trace.weightsOf(trace.marks.at(-1))).validation.accuracy;
    };
    const network = taskOf(dataset, problem, {}, model);
    expect(runs).toEqual(completeRuns(undefined, network.scales));
    for (const run of runs) expect(accuracyOf(network, run)).toBeGreaterThanOrEqual(0.95);
    expect(accuracyOf(taskOf(dataset, problem), {})).toBeLessThan(0.93);
  },
);
