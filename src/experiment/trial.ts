import type { Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import type { Work } from "../math/work";
import { createTask } from "../training/create-task";
import type { Contest, Fitted } from "../training/diagnosis/held-out";
import { tryOnModel } from "../training/diagnosis/model-remedies";
import type { Change, Remedy, TryChange } from "../training/diagnosis/remedy";
import { remedyForRun } from "../training/diagnosis/run-remedies";
import { modelOf, type Verdict, verdictAfterTrials, verdictByScores } from "../training/diagnosis/verdict";
import { suggestFeatures } from "../training/studies/suggest";
import { prepare, type Task } from "../training/task";
import { Trace } from "../training/trace";
import { tune } from "../training/tune";
import { adaptRun, changeRun, changeSetup, type TaskOutline } from "./adapt-runs";
import { type Run, requestOf, type Setup } from "./schema";

// Advice rests on trials: a change is made just as a click would make it, and the result is measured.

export interface TrainedRun {
  run: Run;
  trace: Trace;
}

/** An experiment as it stands, with its runs over. */
export interface Trained {
  dataset: Dataset;
  setup: Setup;
  task: Task;
  runs: TrainedRun[];
  threshold?: number;
}

function* unlessRefused<T>(work: Work<T>): Work<T | null> {
  try {
    return yield* work;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

const outlineOf = (setup: Setup, { scales, problem }: Task): TaskOutline => ({
  setup,
  scales,
  inputs: problem.inputs,
});

/** The runs after a change, of which run `id` takes the part that is for a run. */
export function runsAfter(before: Trained, task: Task, change: Change, id: number | null): Run[] {
  const [from, to] = [
    outlineOf(before.setup, before.task),
    outlineOf(changeSetup(before.setup, change), task),
  ];
  return before.runs
    .map(({ run }) => (task === before.task ? run : adaptRun(run, from, to)))
    .map((run) => (run.id === id ? changeRun(run, change.run ?? {}, task.scales, "suggested") : run));
}

export function* taskAfter({ dataset, setup, task }: Trained, change: Change): Work<Task> {
  if (!change.problem && !change.objective) return task;
  const next = changeSetup(setup, change);
  const { problem, moments, unpenalised } = change.problem ? yield* prepare(dataset, next.problem) : task;
  return yield* createTask({ problem, moments, unpenalised }, next.objective, next.model);
}

function trialsOn(before: Trained, subject?: TrainedRun): TryChange {
  function* train(task: Task, change: Change, { run: { id }, trace }: TrainedRun): Work<Trace> {
    const [run] = runsAfter(before, task, change, id).filter((each) => each.id === id);
    const after = new Trace(task, yield* tune(task, requestOf(run)), trace);
    yield* after.train();
    return after;
  }
  return function* (change) {
    const task = yield* unlessRefused(taskAfter(before, change));
    return task && { task, training: subject ? unlessRefused(train(task, change, subject)) : null };
  };
}

export const remedyFor = (trained: Trained, subject: TrainedRun): Work<Remedy | null> =>
  remedyForRun(subject.trace, trialsOn(trained, subject));

function* subjectOf(trained: Trained): Work<{ model: Fitted | null; subject?: TrainedRun }> {
  const { task, runs, threshold } = trained;
  const model = yield* modelOf(
    task,
    runs.map(({ trace }) => trace),
  );
  return {
    model: model && { ...model, threshold },
    subject: runs.find(({ trace }) => trace === model?.trace),
  };
}

export interface ModelVerdict extends Verdict {
  /** The run that it is about; null for the exact solution. */
  run: number | null;
}

/** Null where there is no exact solution and every run diverged. `onScores` gets what is known before any trial. */
export function* verdictOn(
  trained: Trained,
  onScores?: (soFar: ModelVerdict) => void,
): Work<ModelVerdict | null> {
  const { model, subject } = yield* subjectOf(trained);
  if (!model) return null;
  const run = subject?.run.id ?? null;
  const plain = yield* verdictByScores(model);
  onScores?.({ ...plain, run });
  const verdict = yield* verdictAfterTrials(model, plain, {
    tryChange: trialsOn(trained, subject),
    *suggestFeatures() {
      return (yield* unlessRefused(suggestFeatures(trained.dataset, trained.setup.problem)))?.choice ?? null;
    },
  });
  return { ...verdict, run };
}

/** The model as it is, against what `change` makes of it. */
export function* effectOf(trained: Trained, change: Change): Work<Contest | null> {
  const { model, subject } = yield* subjectOf(trained);
  return model && (yield* tryOnModel(model, change, trialsOn(trained, subject)));
}
