import type { Setup } from "../../experiment/schema";
import { thin } from "../../math/thin";
import { bounds } from "../../math/vector";
import { finish, type Work } from "../../math/work";
import type { Equation, SetScores } from "../../problem/model";
import { type BySet, mapSets, SET_NAMES, type SetName } from "../../problem/problem";
import { type Arrival, arrivalOf } from "../../training/arrival";
import { diagnose } from "../../training/diagnosis/diagnose";
import type { Diagnosis } from "../../training/diagnosis/diagnosis";
import { outputsInSlices } from "../../training/predict";
import { epochLength, type TimeUnit, updatesPerEpoch } from "../../training/run-settings";
import type { Stage } from "../../training/schedule";
import { isSurface } from "../../training/task";
import type { AnyTrace, Status } from "../../training/trace";
import { type Stop, stopsOf, withinEpochs } from "../../training/updates";
import type { Context, RunRef } from "../workspace";
import { examplesKey, shownSet } from "./problem-jobs";

export interface RunParams {
  setup: Setup;
  run: RunRef;
}

export interface Points {
  xs: Float64Array;
  ys: Float64Array;
}

export interface Curve {
  status: Status;
  epoch: number;
  total: number;
  /** With the rates that tuning found. */
  stages: Stage[];
  updatesPerEpoch: number;
  start: number;
  final: number;
  train: Points;
  validation?: Points;
  /** The lowest and highest losses shown. */
  low: number;
  high: number;
  lowValidation: number;
  highValidation: number;
  /** Both null until the run is over. */
  diagnosis: Diagnosis | null;
  arrival: Arrival | null;
}

/** The part of the loss chart in view. */
export interface Zoom {
  range: [number, number];
  unit: TimeUnit;
}

const BUCKETS = 500;

const pointsOf = <Each extends { epoch: number }>(stops: Each[], lossOf: (stop: Each) => number): Points => ({
  xs: new Float64Array(stops.map(({ epoch }) => epoch)),
  ys: new Float64Array(stops.map(lossOf)),
});

function curveOf(trace: AnyTrace, within: Stop[], zoom: Zoom | null): Curve {
  const { status, epoch, total, losses, task, run } = trace;
  const updates = updatesPerEpoch(run, task.scales.examples);
  const [first, last] = zoom?.range.map((end) => end / epochLength(zoom.unit, updates)) ?? [0, total];
  const [from, to] = [Math.min(epoch, Math.floor(first)), Math.min(epoch, Math.ceil(last))];
  // Buckets start narrow, for the sake of a logarithmic epoch axis.
  const kept = thin(losses, from, to, (start) => Math.min((last - first) / BUCKETS, start / 50));
  const between = within.filter((stop) => stop.epoch > from && stop.epoch < to && !Number.isNaN(stop.loss));
  const measured = [...kept.map((at) => ({ epoch: at, loss: losses[at] })), ...between];
  const train = pointsOf(
    measured.sort((a, b) => a.epoch - b.epoch),
    ({ loss }) => loss,
  );
  const near = stopsOf(trace, between).filter(
    (_, k, all) => (all[k + 1]?.epoch ?? Infinity) > from && (all[k - 1]?.epoch ?? -1) < to,
  );
  const validation = task.validation && pointsOf(near, (stop) => stop.validation);
  const [low, high] = bounds(train.ys);
  const [lowValidation, highValidation] = bounds(validation?.ys ?? []);
  return {
    status,
    epoch,
    total,
    stages: run.stages,
    updatesPerEpoch: updates,
    start: losses[0],
    final: losses[epoch],
    train,
    validation,
    low,
    high,
    lowValidation,
    highValidation,
    diagnosis: null,
    arrival: null,
  };
}

export function* curve(
  { workspace, preview }: Context<Curve>,
  { setup, run, zoom }: RunParams & { zoom: Zoom | null },
): Work<Curve> {
  const cache = yield* workspace.anyCacheFor(setup);
  const trace = yield* cache.trace(run);
  // Before its first epoch a run has no line to show, and a drag would replace it unseen.
  if (!run.paused) yield* trace.train(1);
  let within: Stop[] = [];
  preview(() => curveOf(trace, within, zoom));
  within = yield* withinEpochs(trace);
  if (!run.paused) yield* trace.train();
  if (trace.status === "training") return curveOf(trace, within, zoom);
  return {
    ...curveOf(trace, within, zoom),
    diagnosis: yield* diagnose(trace),
    arrival: yield* arrivalOf(trace),
  };
}

/** A run's state at one epoch. */
export interface RunSnapshot {
  /** With a fraction where the timeline counts updates. */
  epoch: number;
  diverged: boolean;
  loss: number;
  weights: Float64Array;
  /** Empty for a model that has no equation. */
  model: Equation;
  scores: SetScores;
  /** For the examples with this key: values, or probabilities of yes. */
  key: string;
  predictions: Float64Array;
}

const NO_PREDICTIONS = {
  model: { intercept: 0, weights: [] },
  scores: { train: null },
  key: "",
  predictions: new Float64Array(),
};

function* snapshotOf(
  trace: AnyTrace,
  { epoch, loss, weights }: Pick<RunSnapshot, "epoch" | "loss" | "weights">,
  wanted: SetName | null,
  threshold: number | undefined,
): Work<RunSnapshot> {
  const state = {
    epoch,
    diverged: trace.status === "diverged" && epoch === trace.epoch,
    loss,
    weights: weights.slice(),
  };
  if (isSurface(trace.task)) return { ...state, ...NO_PREDICTIONS };
  const { problem, model, target } = trace.task;
  const [shown] = shownSet(problem, wanted);
  const outputs: BySet<Float64Array> = { train: new Float64Array() };
  for (const name of SET_NAMES) {
    const examples = problem.sets[name];
    if (examples) outputs[name] = yield* outputsInSlices(model, examples.x, weights);
  }
  return {
    ...state,
    model: model.equation?.(weights) ?? { intercept: 0, weights: [] },
    scores: mapSets(problem.sets, ({ y }, name) =>
      target.score(outputs[name] ?? outputs.train, y, threshold),
    ),
    key: examplesKey(problem, shown),
    predictions: target.predictions(outputs[shown] ?? outputs.train),
  };
}

/** `epoch` null follows the run to its end. */
export function* snapshot(
  { workspace, preview }: Context<RunSnapshot>,
  {
    setup,
    run,
    epoch,
    set,
    threshold,
  }: RunParams & { epoch: number | null; set: SetName | null; threshold?: number },
): Work<RunSnapshot> {
  const trace = yield* (yield* workspace.anyCacheFor(setup)).trace(run);
  if (epoch === null)
    preview(() => {
      const { latest, losses } = trace;
      const state = { epoch: latest.epoch, loss: losses[latest.epoch], weights: trace.weightsOf(latest) };
      return finish(snapshotOf(trace, state, set, threshold));
    });
  if (!run.paused) yield* trace.train(epoch ?? trace.total);
  const replay = yield* trace.replayTo(epoch ?? trace.total);
  const state = { epoch: replay.reached, loss: replay.trainingLoss(), weights: replay.weights() };
  return yield* snapshotOf(trace, state, set, threshold);
}

/** Null for a run that does not reach that far. `validation` is NaN without a validation set. */
export type LossesAt = ({ train: number; validation: number } | null)[];

/** The exact losses under the pointer, which a thinned curve may not hold. */
export function* lossesAt(
  { workspace }: Context<LossesAt>,
  { setup, runs }: { setup: Setup; runs: [RunRef, number][] },
): Work<LossesAt> {
  const cache = yield* workspace.anyCacheFor(setup);
  const found: LossesAt = [];
  for (const [run, epoch] of runs) {
    const trace = yield* cache.trace(run);
    const replay = epoch <= trace.epoch ? yield* trace.replayTo(epoch) : null;
    found.push(replay && { train: replay.trainingLoss(), validation: replay.validationLoss() });
  }
  return found;
}
