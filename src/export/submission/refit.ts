import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { onceEach } from "../../math/once";
import { asPart, share, type Work } from "../../math/work";
import { onAllLabelled } from "../../problem/held-out/all-labelled";
import { createTask } from "../../training/create-task";
import { isDiverging } from "../../training/diagnosis/diverged";
import { timesMean } from "../../training/objectives/objective";
import { traitsOf } from "../../training/optimizers";
import { batchSize, type RunSettings, withAutoRate } from "../../training/run-settings";
import { scaledStage } from "../../training/schedule";
import { suitedStart } from "../../training/suited-rate";
import { limitOf, prepare, type Task } from "../../training/task";
import { Trace } from "../../training/trace";
import { type Fitted, fittedExactly, type Outcome, runUpTo } from "../source";

/** A model with the data that it was fitted on. */
export interface Final extends Fitted {
  dataset: Dataset;
  /** The run that ended on these weights; null for the exact solution. */
  outcome: Outcome | null;
}

interface Whole {
  dataset: Dataset;
  task: Task;
}

const MOST_HALVINGS = 6;

/** A change of threshold, page or tab asks again, and must train nothing. */
const remembered = onceEach((_: Task) => ({}) as { whole?: () => Work<Whole> });
const refits = onceEach((_: Trace) => ({}) as { epoch?: number; trained?: () => Work<Trace> });

/** A run or, with none, the exact solution, fitted again with nothing held out. */
export function* refit(dataset: Dataset, task: Task, outcome: Outcome | null): Work<Final> {
  const known = remembered(task);
  known.whole ??= share(onAllRows(dataset, task));
  const whole = yield* asPart(known.whole(), 0, outcome ? 0.2 : 1);
  if (!outcome) return { ...fittedExactly(whole.task, "submission"), dataset: whole.dataset, outcome };
  const { trace, epoch } = outcome;
  const last = refits(trace);
  if (!last.trained || last.epoch !== epoch) {
    last.epoch = epoch;
    last.trained = share(retrain(runUpTo(trace, epoch), task, whole.task));
  }
  const again = yield* asPart(last.trained(), 0.2, 1);
  const weights = again.weightsOf(again.latest);
  return {
    predictor: whole.task,
    weights,
    dataset: whole.dataset,
    outcome: { ...outcome, trace: again, weights },
  };
}

function* onAllRows(given: Dataset, task: Task): Work<Whole> {
  const { dataset, settings } = onAllLabelled(given, task.problem.settings);
  const prepared = yield* asPart(prepare(dataset, settings), 0, 0.8);
  return { dataset, task: yield* asPart(createTask(prepared, task.settings, task.model.settings), 0.8, 1) };
}

/** The same method for as many epochs, at rates that are halved for as long as it diverges. */
function* retrain(run: RunSettings, before: Task, after: Task): Work<Trace> {
  // More rows may bring more levels, and then a start that lists its weights no longer fits.
  const fits = !Array.isArray(run.init) || run.init.length === after.model.size;
  const init = fits ? run.init : suitedStart(after.scales);
  for (let halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
    const factor = rateFactor(run, before, after) / 2 ** halvings;
    const stages = run.stages.map((stage) => scaledStage(stage, (rate) => rate * factor));
    const trace = new Trace(after, withAutoRate({ ...run, init, stages }, NaN));
    yield* trace.train();
    if (trace.status === "finished" && !isDiverging(trace, trace.epoch)) return trace;
  }
  throw new InputError("It diverges there.");
}

/** Keeps a run as far below its stability limit as it was or, where none is known, a summed loss's steps as long. */
function rateFactor(run: RunSettings, before: Task, after: Task): number {
  const [was, is] = [before, after].map((task) => limitOf(task, run));
  if (was && is) return Math.min(1, is / was);
  if (traitsOf(run).adaptive) return 1;
  const steepness = ({ settings, scales }: Task): number =>
    timesMean(settings.reduction, batchSize(run, scales.examples));
  return steepness(before) / steepness(after);
}
