import type { Dataset } from "../../src/data/dataset";
import { readFiles } from "../../src/data/read";
import { finish } from "../../src/math/work";
import { overlappingMoments } from "../../src/problem/building/overlapping-moments";
import { Penalty } from "../../src/training/objectives/objective";
import type { RunSettings } from "../../src/training/run-settings";
import { Trace } from "../../src/training/trace";
import { type Timing, taskOf, type Workload } from "../data/workload";
import { barePass } from "../peers/papaparse";
import { time } from "./stopwatch";

function chosenFile(): File {
  const file = document.querySelector("input")?.files?.[0];
  if (!file) throw new Error("No file is chosen.");
  return file;
}

let reading: Promise<Dataset> | undefined;
const chosenDataset = (): Promise<Dataset> => (reading ??= readFiles([chosenFile()], {}));

/** The app's core and its peers in one page, working on the file chosen there. */
const lab = {
  async ours(workload: Workload): Promise<Timing> {
    const { optimizer, batch, shuffle, rate, epochs, withSetUp, units } = workload;
    const dataset = await chosenDataset();
    const ready = taskOf(dataset, workload);
    const run: RunSettings = {
      optimizer,
      batch,
      shuffle,
      parameters: {},
      init: units ? "random" : 0,
      stages: [{ rate, epochs }],
    };
    return time("Downhill", () => {
      const trace = new Trace(withSetUp ? taskOf(dataset, workload) : ready, run);
      finish(trace.train());
      return trace.losses[epochs];
    });
  },

  /** From the design matrix and its moments, which every model shares, to the logistic optimum. */
  async optimum(shape: Workload["shape"]): Promise<Timing> {
    const task = taskOf(await chosenDataset(), { shape });
    let weights: Float64Array = new Float64Array();
    const timing = time("Downhill", () => {
      ({ weights } = finish(task.target.solve(task, task.settings)));
      return NaN;
    });
    return { ...timing, loss: task.train.evaluate(weights) };
  },

  /** From the design matrix alone, or `withGram` from its moments too, as after a change of penalty. */
  async lasso({
    shape,
    l1,
    withGram,
  }: {
    shape: Workload["shape"];
    l1: number;
    withGram: boolean;
  }): Promise<Timing> {
    const task = taskOf(await chosenDataset(), { shape });
    const { problem } = task;
    let weights: Float64Array = new Float64Array(task.model.size);
    const timing = time("Downhill", () => {
      const moments = withGram
        ? task.moments
        : { train: finish(overlappingMoments(problem, problem.sets.train)) };
      ({ weights } = finish(task.target.solve({ ...task, moments }, { ...task.settings, l1 })));
      return NaN;
    });
    return {
      ...timing,
      loss: task.rows.evaluate(weights) + new Penalty(0, task.model.penalised, l1).value(weights),
    };
  },

  async tensorflow(workload: Workload): Promise<Timing> {
    const { timeTensorflow } = await import("../peers/tensorflow");
    return timeTensorflow(taskOf(await chosenDataset(), workload), workload);
  },

  barePass: () => barePass(chosenFile()),
};

declare global {
  interface Window {
    lab: typeof lab;
  }
}

window.lab = lab;
