import type { Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import type { Choices } from "../experiment/choices";
import type { Work } from "../math/work";
import type { SetScores } from "../problem/model";
import { isDiverging } from "../training/diagnosis/diverged";
import type { Predictor } from "../training/predict";
import type { RunSettings } from "../training/run-settings";
import { stagesUpTo } from "../training/schedule";
import type { AnyTask, Task } from "../training/task";
import type { AnyTrace, Status, Trace } from "../training/trace";

/** A row of the Runs table that was kept from other settings. */
export interface PinnedRow {
  label: string;
  description: string;
  status: string;
  loss: number | null;
  scores: SetScores;
}

/** All that can be exported without data. */
export interface RunsSource<Of extends AnyTask = Task> {
  task: Of;
  /** The model and the script are of the first. */
  runs: { id?: number; name: string; trace: Trace<Of> }[];
  /** Runs are exported as they were at this epoch. Left out, as they are. */
  epoch?: number | null;
  pins?: PinnedRow[];
}

export interface ExportSource extends RunsSource, Choices {
  dataset: Dataset;
  outlookSteps?: number;
}

/** A model with its weights. */
export interface Fitted {
  predictor: Predictor;
  weights: Float64Array;
}

/** Where a run stands. A run that is still training may move on while it is being exported; this does not. */
export interface Outcome<Of extends AnyTask = Task> {
  name: string;
  trace: Trace<Of>;
  status: Status | "diverging";
  epoch: number;
  /** Null for a diverged run, whose weights mean nothing. */
  weights: Float64Array | null;
}

export function* outcomeOf<Of extends AnyTask>(
  { name, trace }: RunsSource<Of>["runs"][number],
  at?: number | null,
): Work<Outcome<Of>> {
  const epoch = Math.min(at ?? Infinity, trace.epoch);
  const reached = epoch < trace.epoch ? "training" : trace.status;
  if (reached === "diverged") return { name, trace, status: reached, epoch, weights: null };
  const status = isDiverging(trace, epoch) ? "diverging" : reached;
  return { name, trace, status, epoch, weights: (yield* trace.replayTo(epoch)).weights() };
}

export function* outcomesOf<Of extends AnyTask>({ runs, epoch }: RunsSource<Of>): Work<Outcome<Of>[]> {
  const outcomes: Outcome<Of>[] = [];
  for (const run of runs) outcomes.push(yield* outcomeOf(run, epoch));
  return outcomes;
}

/** The settings of a run that ends at this epoch. */
export function runUpTo({ run, total }: AnyTrace, epoch: number): RunSettings {
  if (epoch === total) return run;
  return { ...run, stages: epoch > 0 ? stagesUpTo(run.stages, epoch) : [{ ...run.stages[0], epochs: 0 }] };
}

/** `wanted` names the export in a refusal. */
export function fittedExactly({ reference }: Task, wanted: string): Fitted {
  if (reference) return { predictor: reference, weights: reference.weights };
  throw new InputError(
    `The classes can be separated, so there is no best fit to give a ${wanted}. Choose a run, or add L2.`,
  );
}

export function fittedRun({ name, trace, status, weights }: Outcome, wanted: string): Fitted {
  if (weights && status !== "diverging") return { predictor: trace.task, weights };
  const fate = weights ? "is diverging" : "diverged";
  throw new InputError(`“${name}” ${fate}, so it has no ${wanted}. Lower its rate or choose another run.`);
}
