import { least } from "d3-array";
import { counted, formatCount, formatNumber, formatPercent } from "../../../math/format";
import { mean } from "../../../math/vector";
import type { Work } from "../../../math/work";
import type { Diagnosis, Remedy } from "../../diagnosis/diagnosis";
import type { Evidence } from "../../diagnosis/evidence";
import { overfitting } from "../../diagnosis/overfitting";
import { hurry, START_AT_RANDOM, shrinkSteps, stopAfter, withRate } from "../../diagnosis/remedies";
import { setInWords, setToJudge } from "../../diagnosis/rmse";
import { CLOSE } from "../../diagnosis/tolerance";
import { type Predictor, scoresOf } from "../../predict";
import type { Trace } from "../../trace";
import { findDead } from "./dead-units";

/** A network's lowest loss is unknown, so these speak only of how the loss moves, and of the linear model. */
export function* networkVerdict(evidence: Evidence): Work<Diagnosis> {
  const { task, trace } = evidence;
  const broken = alike(evidence) ?? (yield* deadUnits(evidence)) ?? thrownOff(evidence);
  if (broken) return broken;
  const heldOut = yield* task.target.heldOutVerdict(evidence, overfitting(evidence));
  if (heldOut) return heldOut;
  const fall = lateFall(trace.losses);
  if (fall >= CLOSE || trace.epoch === 0) return improving(evidence, fall);
  return stalled(evidence) ?? task.target.poorFitVerdict(evidence) ?? level(evidence);
}

/** Units that start alike get the same gradient, and so stay alike. */
function alike({ task, weights }: Evidence): Diagnosis | null {
  const [inputs, units] = task.model.shape ?? [];
  const firstLayer = weights.subarray(0, units * (inputs + 1));
  if (units === 1 || !firstLayer.every((weight, j) => weight === weights[j % (inputs + 1)])) return null;
  return {
    verdict: "alike",
    sentence: `The first layer’s ${formatCount(units)} units are all alike: they started with the same weights, so every update treats them the same.`,
    remedy: START_AT_RANDOM,
  };
}

/** A few dead units do no harm, and nor do many in a network that beats the line. */
function* deadUnits(evidence: Evidence): Work<Diagnosis | null> {
  const { task, weights, loss } = evidence;
  if (loss < (1 - CLOSE) * task.reference.loss) return null;
  const sizes = task.model.shape?.slice(1) ?? [];
  const dead = (yield* findDead(task, weights)).map((units) => units.filter(Boolean).length);
  const depth = dead.findIndex((count, k) => 2 * count > sizes[k]);
  if (depth < 0) return null;
  return {
    verdict: "dead-units",
    sentence: `Dead units: ${formatCount(dead[depth])} of the ${formatCount(sizes[depth])} in hidden layer ${depth + 1} give 0 for every training example, so they learn nothing more.`,
    remedy: obviousRemedy(evidence),
  };
}

/** A bounded slope keeps the loss finite at any rate, so too high a one shows only in where the run lands. */
function thrownOff(evidence: Evidence): Diagnosis | null {
  const { trace, loss, lastStage, suited } = evidence;
  if (loss <= trace.losses[0] || lastStage.rate <= suited) return null;
  return {
    verdict: "bouncing",
    sentence: `Bouncing: the steps are so large that the loss ends at ${formatNumber(loss, 3)}, above its start of ${formatNumber(trace.losses[0], 3)}.`,
    remedy: withRate(evidence, suited),
  };
}

/** A high rate is at fault only if the loss jumps about, or has stopped short. */
function obviousRemedy(evidence: Evidence, isStuck = true): Remedy | null {
  const { task, trace, lastStage, suited, loss, rises } = evidence;
  const isBehind = loss > task.reference.loss;
  if (isBehind && task.problem.settings.scaling === "none")
    return { label: "Standardise", problem: { scaling: "standard" } };
  if (isStuck && trace.run.init !== "random") return START_AT_RANDOM;
  const isTooHigh = lastStage.rate > 3 * suited && (isStuck || (isBehind && rises >= JUMPY));
  return isTooHigh || lastStage.rate < suited / 3 ? withRate(evidence, suited) : null;
}

/** The share of late epochs that raise the loss, from which a run counts as jumping about. */
const JUMPY = 0.2;

/** The share by which the last quarter's mean loss is below that of the quarter before. Means see through the noise. */
function lateFall(losses: Float64Array): number {
  const quarter = Math.ceil((losses.length - 1) / 4);
  return 1 - mean(losses.subarray(-quarter)) / mean(losses.subarray(-2 * quarter, -quarter));
}

/** The two models' errors on the same examples, held out if there are enough. */
function besideTheLine({ task, weights }: Evidence): string {
  const { problem, target, reference } = task;
  if (reference.separation === "complete")
    return "A linear model can already separate the training examples.";
  const set = setToJudge(problem);
  const [{ key, label }] = target.metrics;
  const errorOf = (predictor: Predictor, its: Float64Array): string =>
    formatNumber(scoresOf(predictor, its)[set]?.[key], 3);
  return `Its ${setInWords(set)} ${label} is ${errorOf(task, weights)}, against the linear model’s ${errorOf(reference, reference.weights)}.`;
}

/** The epoch of the lowest validation loss, if that has since only been higher. */
function turnedAt({ marks, epoch }: Trace): number | null {
  const lowest = least(marks, ({ validation }) => validation);
  const late = marks.filter((mark) => mark.epoch >= 0.75 * epoch);
  const hasTurned = lowest && late.every(({ validation }) => validation > (1 + CLOSE) * lowest.validation);
  return hasTurned && lowest.epoch > 0 ? lowest.epoch : null;
}

function improving(evidence: Evidence, fall: number): Diagnosis {
  const { trace } = evidence;
  const turn = turnedAt(trace);
  const opening =
    trace.epoch === 0
      ? "It has not trained yet."
      : turn === null
        ? `Still improving after ${counted(trace.epoch, "epoch")}: the training loss lately fell ${formatPercent(fall)}.`
        : `Improving in training only: the validation loss was lowest at epoch ${formatCount(turn)}.`;
  return {
    verdict: "improving",
    sentence: `${opening} ${besideTheLine(evidence)}`,
    remedy: obviousRemedy(evidence, false) ?? (turn === null ? hurry(evidence) : stopAfter(evidence, turn)),
  };
}

function stalled(evidence: Evidence): Diagnosis | null {
  const { task, loss, rises } = evidence;
  const { reference } = task;
  if (reference.separation === "complete" || loss <= (1 + CLOSE) * reference.loss) return null;
  return {
    verdict: "stalled",
    sentence: `Stalled: the training loss is ${formatNumber(loss, 3)}, short of the linear model’s ${formatNumber(reference.loss, 3)}.`,
    remedy: obviousRemedy(evidence) ?? (rises >= JUMPY ? shrinkSteps(evidence) : hurry(evidence)),
  };
}

const level = (evidence: Evidence): Diagnosis => ({
  verdict: "level",
  sentence: `Levelled off: the training loss is ${formatNumber(evidence.loss, 3)}. ${besideTheLine(evidence)}`,
  remedy: null,
});
