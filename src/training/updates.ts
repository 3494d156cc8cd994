import { bisector } from "d3-array";
import { share, type Work } from "../math/work";
import { updatesPerEpoch } from "./run-settings";
import { isSurface } from "./task";
import { TaskDescent } from "./task-descent";
import type { AnyTrace } from "./trace";

/** Where a run stood after some update. */
export interface Stop {
  /** With a fraction, within an epoch. */
  epoch: number;
  /** It begins with the weights, along the run's own axes. */
  state: Float64Array;
  /** Both NaN where they were not measured. */
  loss: number;
  validation: number;
}

/** In multiply-adds, for training again and for measuring losses: each a few milliseconds. */
const BUDGET = 3e6;
/** So many first updates are all kept. Later ones lie apart by this share of the updates so far. */
const DENSITY = { ofStops: 200, ofLosses: 40, least: 1 / 3 };
/** Keeping the first n updates and ever fewer after them keeps about this many times n in all. */
const IN_ALL = 10;

const densityAt = (cost: number, most: number): number =>
  Math.max(DENSITY.least, Math.min(most, BUDGET / (IN_ALL * cost)));

/** The spacing is odd, so a zigzag is seen on both sides. */
const after = (count: number, density: number): number => count + (Math.floor(count / density) | 1);

function* walk({ task, run, total }: AnyTrace): Work<Stop[]> {
  const perEpoch = updatesPerEpoch(run, task.scales.examples);
  if (perEpoch === 1 || isSurface(task)) return [];
  const ofStops = densityAt(task.model.size, DENSITY.ofStops);
  const ofLosses = densityAt(task.train.cost, DENSITY.ofLosses);
  // From the third epoch on, the ends of epochs lie close together on a logarithmic axis.
  const epochs = Math.min(total, Math.max(2, Math.floor(BUDGET / task.rows.cost)), Math.ceil(ofStops));
  const descent = new TaskDescent(task, run);
  const stops: Stop[] = [];
  for (let count = 1, toMeasure = 1; count < epochs * perEpoch; count = after(count, ofStops)) {
    if (count % perEpoch === 0) continue;
    for (const _ of descent.until(count / perEpoch)) yield count / (epochs * perEpoch);
    if (descent.diverged) break;
    const isMeasured = count >= toMeasure;
    if (isMeasured) toMeasure = after(count, ofLosses);
    stops.push({
      epoch: count / perEpoch,
      state: descent.update.weights.slice(),
      loss: isMeasured ? descent.trainingLoss() : NaN,
      validation: isMeasured ? descent.validationLoss() : NaN,
    });
  }
  return stops;
}

const walks = new WeakMap<AnyTrace, () => Work<Stop[]>>();

/**
 * What a run of small batches did within its first epochs, where its trace has only their ends. They are trained
 * again for this, with the same result, so that tuning and `fit` need not pay for pictures.
 */
export function withinEpochs(trace: AnyTrace): Work<Stop[]> {
  const shared = walks.get(trace) ?? share(walk(trace));
  walks.set(trace, shared);
  return shared();
}

const byEpoch = bisector((stop: Stop) => stop.epoch);

/** A trace's marks and the stops `within` its epochs, in order, as far as it has been trained. */
export function stopsOf({ marks, losses, epoch: trained }: AnyTrace, within: Stop[] = []): Stop[] {
  const ends = marks.map(({ epoch, state, validation }) => ({
    epoch,
    state,
    validation,
    loss: losses[epoch],
  }));
  return [...ends, ...within.slice(0, byEpoch.left(within, trained))].sort((a, b) => a.epoch - b.epoch);
}
