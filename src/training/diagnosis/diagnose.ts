import { addScaled, bounds, mean } from "../../math/vector";
import type { Work } from "../../math/work";
import { findDead } from "../models/network/dead-units";
import { traitsOf } from "../optimizers";
import { rateAfter } from "../schedule";
import { suitedRate } from "../suited-rate";
import { diagnoseOnSurface } from "../surfaces/diagnose";
import { type Best, limitOf } from "../task";
import { type AnyTrace, isOnSurface, type Trace } from "../trace";
import type { Diagnosis } from "./diagnosis";
import { divergenceOf, isMiniBatch, lateFrom, lateRises } from "./diverged";
import { CLOSE, toleranceOf } from "./tolerance";

/** Says why a run that is over ended where it did, from its training loss alone. The first cause that applies is given. */
export const diagnose = (trace: AnyTrace): Work<Diagnosis> =>
  isOnSurface(trace) ? diagnoseOnSurface(trace) : diagnoseOnData(trace as Trace);

function* diagnoseOnData(trace: Trace): Work<Diagnosis> {
  const divergence = divergenceOf(trace);
  if (divergence) return { kind: "diverged", figures: divergence };
  const { task } = trace;
  if (task.best) return yield* besideBest(trace, yield* task.best());
  return alike(trace) ?? (yield* deadUnits(trace)) ?? byTrend(trace);
}

export const lastLoss = ({ losses, epoch }: Trace): number => losses[epoch];
export const lastWeights = (trace: Trace): Float64Array => trace.weightsOf(trace.latest);

function* besideBest(trace: Trace, best: Best): Work<Diagnosis> {
  const loss = lastLoss(trace);
  const [gap, tolerance] = [loss - best.loss, toleranceOf(trace.task, best)];
  if (gap <= tolerance)
    return {
      kind: "converged",
      figures: { loss, best: best.loss, isPerfect: tolerance > CLOSE * best.loss },
    };
  if (chatters(trace, best)) return { kind: "bouncing", figures: { isMiniBatch: false, isChatter: true } };
  if (isBouncing(trace, gap)) return { kind: "bouncing", figures: { isMiniBatch: isMiniBatch(trace) } };
  const slow = { loss, best: best.loss };
  return (
    (yield* crawling(trace)) ?? { kind: "slow", figures: { ...slow, needed: epochsNeeded(trace, tolerance) } }
  );
}

/** A run is bouncing when noise accounts for this share of its distance from the lowest loss. */
const NOISY = 0.25;
/** The share of late epochs that raise the loss, from which a run counts as jumping about. */
const JUMPY = 0.2;

/** A rate below a tenth of the usual one is cause enough for slowness, whatever else is so. */
const isTiny = ({ run, task }: Trace, rate: number): boolean => rate < suitedRate(run, task.scales) / 10;

/** L1 pulls as hard on a weight beside 0 as on any, so at a steady rate it throws that weight from side to side. */
function chatters(trace: Trace, best: Best): boolean {
  const { task, losses, epoch } = trace;
  if (task.settings.l1 === 0 || isMiniBatch(trace) || lateRises(losses, epoch) < JUMPY) return false;
  const weights = lastWeights(trace);
  const settled = weights.map((weight, j) => (best.weights[j] === 0 ? 0 : weight));
  const saved = lastLoss(trace) - task.train.evaluate(settled);
  // Where the steps overshoot anyway, it is the examples' loss that falls.
  const ofPenalty = task.penalty.value(weights) - task.penalty.value(settled);
  return Math.min(saved, ofPenalty) >= NOISY * (lastLoss(trace) - best.loss);
}

function isBouncing(trace: Trace, gap: number): boolean {
  const { task, run, losses, epoch } = trace;
  // Below a known limit, momentum's ripples die away by themselves, unless L1 keeps stirring them.
  if (limitOf(task, run) !== null && task.settings.l1 === 0) return false;
  const [low, high] = bounds(losses, lateFrom(epoch));
  // The same batches in the same order settle into a loop, which looks level from epoch to epoch.
  const isLevel = high - low < 0.1 * gap && losses[0] - losses[epoch] > gap;
  const loops = isLevel && isMiniBatch(trace) && !isTiny(trace, rateAfter(run.stages, epoch - 1));
  // A run can jitter while it crawls along a ravine. It is bouncing only if that is much of what it lacks.
  return (loops || lateRises(losses, epoch) >= JUMPY) && Math.max(high - low, easyDrop(trace)) >= NOISY * gap;
}

/** How much one ordinary step of batch gradient descent would lower the loss: little, on a ravine's floor. */
function easyDrop(trace: Trace): number {
  const { train, scales } = trace.task;
  const weights = lastWeights(trace);
  const gradient = new Float64Array(weights.length);
  const loss = train.evaluate(weights, gradient);
  const rate = suitedRate({ ...trace.run, optimizer: "gd", batch: "full", init: 0 }, scales);
  const after = (step: number): number => train.evaluate(addScaled(weights.slice(), -step, gradient));
  return loss - Math.min(after(rate), after(rate / 3), after(rate / 9));
}

/** The scales are to blame if standardising makes the ravine twenty times rounder, and the run is short for it. */
function* crawling(trace: Trace): Work<Diagnosis | null> {
  const { curvature, problem } = trace.task;
  const { rate } = trace.run.stages[trace.run.stages.length - 1];
  if (!curvature || problem.settings.scaling === "standard" || isTiny(trace, rate)) return null;
  const { condition, ifStandardised } = yield* curvature.conditions();
  const isRavine = condition >= 20 * ifStandardised && condition >= trace.epoch / 10;
  return isRavine ? { kind: "crawling", figures: { condition, ifStandardised } } : null;
}

/** Exact for batch gradient descent at a steady rate on a quadratic. */
function epochsNeeded(trace: Trace, tolerance: number): number | null {
  const { task, run, epoch } = trace;
  const { rate, decay } = run.stages[run.stages.length - 1];
  const isPlain = traitsOf(run).plain && !isMiniBatch(trace) && !decay;
  if (!task.quadratic || task.quadratic.curvature.isWide || !isPlain) return null;
  return epoch + task.quadratic.epochsNeeded(lastWeights(trace), rate, tolerance);
}

/** Units that start alike get the same gradient, and so stay alike. */
function alike(trace: Trace): Diagnosis | null {
  const [inputs, units = 1] = trace.task.model.shape ?? [];
  const firstLayer = lastWeights(trace).subarray(0, units * (inputs + 1));
  const areAlike = units > 1 && firstLayer.every((weight, j) => weight === firstLayer[j % (inputs + 1)]);
  return areAlike ? { kind: "alike", figures: { units } } : null;
}

/** A few dead units do no harm, and nor do many in a network that beats the line. */
function* deadUnits(trace: Trace): Work<Diagnosis | null> {
  const { task } = trace;
  const sizes = task.model.shape?.slice(1);
  const toBeat = task.reference?.loss ?? trace.losses[0] / 10;
  if (!sizes || lastLoss(trace) < (1 - CLOSE) * toBeat) return null;
  const dead = (yield* findDead(task, lastWeights(trace))).map((units) => units.filter(Boolean).length);
  const layer = dead.findIndex((count, k) => 2 * count > sizes[k]);
  return layer < 0
    ? null
    : { kind: "dead-units", figures: { dead: dead[layer], units: sizes[layer], layer } };
}

/** Where no lowest loss is known, there is only how the loss moves. */
function byTrend(trace: Trace): Diagnosis {
  const { task, losses, epoch } = trace;
  if (epoch === 0) return { kind: "untrained" };
  const loss = losses[epoch];
  // A bounded slope keeps the loss finite at any rate, so too high a one shows only in where the run lands.
  if (loss > losses[0]) return { kind: "bouncing", figures: { isMiniBatch: false } };
  // The means of the last two quarters see through the noise.
  const quarter = Math.ceil(epoch / 4);
  const [earlier, late] = [mean(losses.subarray(-2 * quarter, -quarter)), mean(losses.subarray(-quarter))];
  const fall = (earlier - late) / Math.abs(earlier);
  if (fall >= CLOSE) return { kind: "improving", figures: { fall } };
  const linear = task.reference?.loss ?? Infinity;
  const isBehind = loss > (1 + CLOSE) * linear;
  return isBehind ? { kind: "stalled", figures: { loss, linear } } : { kind: "level", figures: { loss } };
}
