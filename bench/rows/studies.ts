import { completeProblem } from "../../src/experiment/default-problem";
import { finish } from "../../src/math/work";
import { LONDON, readPaths } from "../../src/problem/testing/datasets";
import { suggestFeatures } from "../../src/training/studies/suggest";
import { tryRate } from "../../src/training/sweep";
import { at, requestOf, taskOf } from "../../src/training/testing/tasks";
import { tune } from "../../src/training/tune";
import { SHAPES, type ShapeName, settingsFor } from "../data/shapes";
import type { Benchmark } from "../harness/rig";
import { atMost, within } from "../table";

function timed<T>(work: () => T): [seconds: number, result: T] {
  const start = performance.now();
  const result = work();
  return [(performance.now() - start) / 1000, result];
}

const suggesting = (shape: ShapeName, limit: number): Benchmark => ({
  name: `Suggesting features, ${SHAPES[shape].label} and all useful, in Node`,
  async run(rig) {
    const dataset = await readPaths(rig.csv(shape));
    const problem = completeProblem(dataset, settingsFor(shape, []).problem);
    const [seconds, { steps, candidates }] = timed(() => finish(suggestFeatures(dataset, problem)));
    if (steps.length < candidates) throw new Error(`Only ${steps.length} were chosen.`);
    return [atMost("", seconds, limit, "s")];
  },
});

const tuning: Benchmark = {
  name: "Tuning 1,000 stochastic epochs, London, in Node",
  async run() {
    const task = taskOf(await readPaths(LONDON));
    const run = requestOf(task, at("auto", 1000, { batch: 1 }));
    const [seconds, { stages }] = timed(() => finish(tune(task, run)));
    const { loss } = finish(tryRate(task, run, stages[0].rate));
    // No search could end below least squares.
    const floor = { by: "least squares", value: task.reference?.loss ?? NaN };
    return [atMost("time", seconds, 5, "s"), within("loss", loss, floor, "(µg/m³)²", 1.02)];
  },
};

export const STUDIES: Benchmark[] = [suggesting("candidates", 2), suggesting("mostCandidates", 8), tuning];
