import type { Dataset } from "../data/dataset";
import type { Work } from "../math/work";
import type { Task } from "../training/task";
import type { Status, Trace } from "../training/trace";

export interface ExportFile {
  name: string;
  text: string;
}

export interface ExportSource {
  dataset: Dataset;
  task: Task;
  /** A single-run export is of the first. */
  runs: { name: string; trace: Trace }[];
}

/** Where a run stands. A run that is still training may move on while it is being exported; this does not. */
export interface Outcome {
  name: string;
  trace: Trace;
  status: Status;
  epoch: number;
  /** Null for a diverged run, whose weights mean nothing. */
  weights: Float64Array | null;
}

export function* outcomeOf({ name, trace }: ExportSource["runs"][number]): Work<Outcome> {
  const { status, epoch } = trace;
  const weights = status === "diverged" ? null : (yield* trace.replayTo(epoch)).weights();
  return { name, trace, status, epoch, weights };
}

export function* outcomesOf({ runs }: ExportSource): Work<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const run of runs) outcomes.push(yield* outcomeOf(run));
  return outcomes;
}
