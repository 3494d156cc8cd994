import type { Dataset } from "../data/dataset";
import type { Work } from "../math/work";
import type { SetScores } from "../problem/model";
import { isDiverging } from "../training/diagnosis/diverged";
import type { Task } from "../training/task";
import type { Status, Trace } from "../training/trace";

/** A row of the Runs table that was kept from other settings. */
export interface PinnedRow {
  label: string;
  description: string;
  status: string;
  loss: number | null;
  scores: SetScores;
}

export interface ExportSource {
  dataset: Dataset;
  task: Task;
  /** A single-run export is of the first. */
  runs: { name: string; trace: Trace }[];
  /** Runs are exported as they were at this epoch. Left out, as they are. */
  epoch?: number | null;
  pins?: PinnedRow[];
  threshold?: number;
  outlookSteps?: number;
}

/** Where a run stands. A run that is still training may move on while it is being exported; this does not. */
export interface Outcome {
  name: string;
  trace: Trace;
  status: Status | "diverging";
  epoch: number;
  /** Null for a diverged run, whose weights mean nothing. */
  weights: Float64Array | null;
}

export function* outcomeOf({ name, trace }: ExportSource["runs"][number], at?: number | null): Work<Outcome> {
  const epoch = Math.min(at ?? Infinity, trace.epoch);
  const reached = epoch < trace.epoch ? "training" : trace.status;
  if (reached === "diverged") return { name, trace, status: reached, epoch, weights: null };
  const status = isDiverging(trace, epoch) ? "diverging" : reached;
  return { name, trace, status, epoch, weights: (yield* trace.replayTo(epoch)).weights() };
}

export function* outcomesOf({ runs, epoch }: ExportSource): Work<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const run of runs) outcomes.push(yield* outcomeOf(run, epoch));
  return outcomes;
}
