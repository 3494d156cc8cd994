import { sum } from "d3-array";
import { meanProduct } from "../../math/moments";
import { square } from "../../math/portable";
import { firstInput } from "../../problem/problem";
import { OneOutput } from "../../training/objectives/band-loss";
import type { Loss } from "../../training/objectives/losses";
import { lossOfOne } from "../coverage";
import { minMaxOf, rescaled, standardOn, validationOf, withTarget, withValidation } from "../data-changes";
import { isFullBatch, isLinear, type Program } from "../program";
import { type Make, type Slip, slipsIn } from "./slip";

export function scalingSlips({ task, data }: Program): Slip[] {
  const { inputs, settings } = task.problem;
  const { count, means } = data.moments;
  const first = firstInput(settings);
  const isScaled = settings.scaling === "standard";
  // Each feature before it was scaled. A constant one has a factor of 0, and is all zeros.
  const raw = inputs.map(({ centre, factor }, k) => {
    const [j, unit] = [k + first, factor === 0 ? 1 : 1 / factor];
    const deviation = unit * Math.sqrt(meanProduct(data.moments, j, j, true));
    return { centre, unit, deviation, average: centre + unit * means[j] };
  });
  const grandMean = sum(raw, ({ average }) => average) / raw.length;
  const grandDeviation = Math.sqrt(
    sum(raw, ({ average, deviation }) => square(deviation) + square(average - grandMean)) / raw.length,
  );
  /** Each way gives what is subtracted from the raw feature, and what that is divided by. */
  const by =
    (...ways: ((average: number, deviation: number) => [number, number])[]): Make =>
    (program) =>
      ways.map((way) =>
        rescaled(program, (j) => {
          const { centre, unit, average, deviation } = raw[j - first];
          const [subtracted, divisor] = way(average, deviation);
          return divisor > 0 ? [(subtracted - centre) / unit, unit / divisor] : [0, 0];
        }),
      );
  const minMax = minMaxOf(data.examples.x);
  return slipsIn({
    unscaled: isScaled && by(() => [0, 1]),
    standardised: !isScaled && ((program) => [rescaled(program, standardOn(data, task))]),
    sampleDeviation:
      isScaled && ((program) => [rescaled(program, () => [0, Math.sqrt((count - 1) / count)])]),
    variance: isScaled && by((average, deviation) => [average, square(deviation)]),
    noBrackets: isScaled && by((average, deviation) => [average / deviation, Math.sign(deviation)]),
    noAxis:
      isScaled &&
      raw.length > 1 &&
      by(
        () => [grandMean, grandDeviation],
        (_, deviation) => [grandMean, deviation],
        (average) => [average, grandDeviation],
      ),
    minMax: (program) => [rescaled(program, minMax)],
  });
}

/** Slips in which rows are used. */
export function splitSlips({ task, data }: Program): Slip[] {
  const validation = validationOf(task);
  if (!validation) return [];
  const isScaled = task.problem.settings.scaling === "standard";
  const all = withValidation(data, validation);
  return slipsIn({
    scaledOnAll: isScaled && ((program) => [rescaled(program, standardOn(all, task))]),
    trainedOnAll(program) {
      const onAll = { ...program, data: all };
      return isScaled ? [rescaled(onAll, standardOn(all, task)), onAll] : [onAll];
    },
    validationLoss: (program) => [
      { ...program, reports: { ...program.reports, on: { data: validation, plus: 0 } } },
    ],
  });
}

/** The run's log loss takes only answers of 0 and 1. This takes their mean as well. */
const forAnyAnswer = (log: Loss): Loss => ({
  value: (z, y) => log.value(z, 0) - y * z,
  slope: (z, y) => log.slope(z, 0) - y,
});

/**
 * An (m, 1) array minus an (m,) array pairs every prediction with every answer. The squared loss of all pairs is
 * that against the mean answer, plus the answers' variance, and the log loss is just that against the mean.
 */
export function broadcastSlips(own: Program): Slip[] {
  const { task, data, run, model, optimizer } = own;
  const { loss } = task.settings;
  if (loss !== "squared" && loss !== "log") return [];
  const last = data.examples.x.width;
  const againstMean = withTarget(data, data.moments.means[last]);
  const on = {
    data: againstMean,
    plus: loss === "squared" ? meanProduct(data.moments, last, last, true) : 0,
  };
  const paired = loss === "log" ? { ...task, loss: new OneOutput(forAnyAnswer(lossOfOne(task))) } : task;
  // By hand, the weights grow a column for each answer. From zero, each column is one path times its answer.
  const startsAtZero = model.start(run.init, task.problem.settings.seed).every((weight) => weight === 0);
  const widens = loss === "squared" && isLinear(own) && !optimizer.traits.adaptive && startsAtZero;
  const againstEach = withTarget(data, Math.sqrt(meanProduct(data.moments, last, last, false)));
  return slipsIn({
    broadcast(program) {
      const reporting = { ...program, task: paired, reports: { ...program.reports, on } };
      if (!isFullBatch(own))
        return (["both", "loss"] as const).map((broadcasts) => ({ ...reporting, broadcasts }));
      const widened = widens ? [{ ...program, data: againstEach }] : [];
      return [{ ...reporting, data: againstMean }, reporting, ...widened];
    },
  });
}
