import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { InputError } from "../data/input-error";
import { readFiles } from "../data/read";
import { decimalDoubt, describeReading } from "../data/report";
import { completeProblem } from "../experiment/default-problem";
import { completeRuns } from "../experiment/default-runs";
import { runName } from "../experiment/names";
import { parseSettings } from "../experiment/schema";
import { finish } from "../math/work";
import type { SetScores } from "../problem/model";
import { mapSets } from "../problem/problem";
import { unusedNotes } from "../problem/unused-columns";
import { createTask } from "../training/create-task";
import { diagnose } from "../training/diagnosis/diagnose";
import { type Predictor, scoresOf } from "../training/predict";
import { tune } from "../training/sweep";
import { prepare, stabilityLimit } from "../training/task";
import { Trace } from "../training/trace";
import { writeExports } from "./write-exports";

async function open(path: string): Promise<File> {
  const found = await stat(path).catch(() => null);
  if (!found?.isFile()) throw new InputError(`There is no file at ${path}.`);
  return new File([await openAsBlob(path)], basename(path));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`--settings is not valid JSON: ${(error as Error).message}`);
  }
}

const rmseOf = (scores: SetScores): object => mapSets(scores, (set) => set?.rmse);

function describeFit(predictor: Predictor, weights: Float64Array): object {
  return { rmse: rmseOf(scoresOf(predictor, weights)), ...predictor.model.equation?.(weights) };
}

/** Runs the page's own modules on files from disk. */
export async function fit(paths: string[], settingsText: string, exportTo?: string): Promise<object> {
  const settings = parseSettings(parseJson(settingsText));
  const dataset = await readFiles(await Promise.all(paths.map(open)), settings.read);
  const doubt = decimalDoubt(dataset.report);
  if (doubt) throw new InputError(doubt);
  const prepared = finish(prepare(dataset, completeProblem(dataset, settings.problem)));
  const task = finish(createTask(prepared, settings.objective));
  const { problem, reference } = task;
  const runs = completeRuns(settings.runs, task.scales);
  const traces = runs.map((run) => new Trace(task, finish(tune(task, run))));
  for (const trace of traces) finish(trace.train());
  const named = traces.map((trace, k) => ({ name: runName(runs[k], runs), trace }));

  return {
    problem: problem.settings,
    rows: mapSets(problem.sets, ({ y }) => y.length),
    leftOut: problem.leftOut,
    features: problem.inputs.length,
    inputs: problem.inputs.map(({ label }) => label),
    notes: [...describeReading(dataset.report), ...unusedNotes(dataset, problem.settings), ...problem.notes],
    stabilityLimit: stabilityLimit(task),
    optimum: { conditioning: reference.conditioning, ...describeFit(reference, reference.weights) },
    naive: { rmse: rmseOf(task.target.scoreNaive(problem)) },
    runs: named.map(({ name, trace }) => ({
      name,
      status: trace.status,
      diagnosis: finish(diagnose(trace)).sentence,
      stages: trace.run.stages,
      loss: Array.from(trace.losses).filter(Number.isFinite),
      ...describeFit(task, trace.weightsOf(trace.latest)),
    })),
    ...(exportTo !== undefined && {
      exports: await writeExports(exportTo, { dataset, task, runs: named }, paths),
    }),
  };
}
