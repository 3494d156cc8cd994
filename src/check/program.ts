import { range } from "d3-array";
import type { Moments } from "../math/moments";
import type { Examples } from "../problem/problem";
import { descriptorOf } from "../training/models/descriptor";
import type { Model } from "../training/models/model";
import { type ObjectiveSettings, type Span, timesMean } from "../training/objectives/objective";
import { OPTIMIZERS } from "../training/optimizers";
import type { Optimizer } from "../training/optimizers/optimizer";
import { type RunSettings, updatesPerEpoch } from "../training/run-settings";
import { type Stage, scaledStage } from "../training/schedule";
import type { Task } from "../training/task";

/** Examples, with the moments of their columns as the model sees them. */
export interface TrainingData {
  examples: Examples;
  moments: Moments;
}

export interface Ridge {
  l2: number;
  spans: Span[];
}

/** A training program that a student may have written: a run, with every part open to change. */
export interface Program {
  task: Task;
  run: RunSettings;
  data: TrainingData;
  model: Model;
  optimizer: Optimizer;
  /** What the gradient multiplies each example's slope by, among `count` examples. */
  share(count: number): number;
  ridge: Ridge;
  /** The weights move in these groups, each by the gradient that the last has left. Left out, all together. */
  turns?: Span[];
  /** Each mini-batch's predictions are held against all its answers: in its loss alone, or in its gradient too. */
  broadcasts?: "loss" | "both";
  /** The loss that it reports, which need not be the one that it descends. */
  reports: {
    reduction: ObjectiveSettings["reduction"];
    ridge: Ridge;
    /** The mean loss on other examples than it trains on, and a constant. */
    on?: { data: TrainingData; plus: number };
  };
}

export const shareFor =
  (reduction: ObjectiveSettings["reduction"]): Program["share"] =>
  (count) =>
    timesMean(reduction, count) / count;

/** What training needs of a model, as a plain object whose parts can be replaced. Its shortcuts would bypass them. */
const partsOf = (model: Model): Model => ({
  outputs: model.outputs,
  settings: model.settings,
  size: model.size,
  penalised: model.penalised,
  weightNames: model.weightNames.bind(model),
  start: model.start.bind(model),
  forward: model.forward.bind(model),
  backward: model.backward.bind(model),
});

/** The program that does just what the run does. */
export function programOf(task: Task, run: RunSettings): Program {
  const { problem, moments, model, settings } = task;
  const ridge = { l2: settings.l2, spans: model.penalised };
  return {
    task,
    run,
    // A copy, so that what is remembered about it goes when the check is over.
    data: { examples: problem.sets.train, moments: { ...moments.train } },
    model: partsOf(model),
    optimizer: OPTIMIZERS[run.optimizer],
    share: shareFor(settings.reduction),
    ridge,
    reports: { reduction: settings.reduction, ridge },
  };
}

export const isFullBatch = ({ run, data }: Program): boolean =>
  updatesPerEpoch(run, data.moments.count) === 1;

export const isLinear = ({ model }: Program): boolean => descriptorOf(model.settings).isLinear;

/** The weights that L2 spares. */
export const biasesOf = ({ size, penalised }: Model): number[] =>
  range(size).filter((j) => !penalised.some(([from, to]) => j >= from && j < to));

/** Later stages keep their proportion to the first. */
export function withRate(program: Program, rate: number): Program {
  const { run } = program;
  const first = run.stages[0].rate;
  const stages = run.stages.map((stage) => scaledStage(stage, (each) => (each / first) * rate) as Stage);
  return { ...program, run: { ...run, stages } };
}

/** The same program, with an update of its own in place of its optimizer's. */
export const updating = (program: Program, update: Optimizer["update"], memory: string[] = []): Program => {
  const { optimizer } = program;
  const traits = { ...optimizer.traits, plain: false };
  return {
    ...program,
    optimizer: { ...optimizer, update, traits, memory: [...optimizer.memory, ...memory] },
  };
};
