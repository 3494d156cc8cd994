import { REDUCTIONS } from "../../export/python";
import { formatCount, formatNumber } from "../../math/format";
import type { ObjectiveSettings } from "../../training/objectives/objective";
import { batchSize } from "../../training/run-settings";
import { atRate, isFullBatch, type Program, shareFor } from "../program";
import { gradientLine, type Slip, type Slips } from "./slip";

type Reduction = ObjectiveSettings["reduction"];

const REDUCED: Record<Reduction, string> = { mean: "the mean", "half-mean": "half the mean", sum: "the sum" };

/** An adaptive optimizer divides any constant factor out of its gradient, unless a penalty lacks that factor. */
const feelsFactors = ({ optimizer, ridge }: Program): boolean => !optimizer.traits.adaptive || ridge.l2 > 0;

/** With the examples' part of the gradient changed, and perhaps the penalty's by the same factor. */
function timesGradient(program: Program, factor: (count: number) => number): Program[] {
  const { share, ridge, run, data } = program;
  const changed = { ...program, share: (count: number) => share(count) * factor(count) };
  const l2 = ridge.l2 * factor(batchSize(run, data.moments.count));
  return ridge.l2 > 0 ? [changed, { ...changed, ridge: { ...ridge, l2 } }] : [changed];
}

/** Halving and doubling round nothing, so without a penalty they are the very same as another rate. */
const timesExactly =
  (factor: 0.5 | 2): Slip["make"] =>
  (program) =>
    program.ridge.l2 > 0
      ? timesGradient(program, () => factor)
      : [atRate(program, factor * program.run.stages[0].rate)];

/** Slips that multiply the gradient by a constant. */
export function factorSlips(own: Program): Slips {
  if (!feelsFactors(own)) return [];
  const { loss, reduction } = own.task.settings;
  const all = own.data.moments.count;
  const size = batchSize(own.run, all);
  const rows = `the ${formatCount(size)} examples${isFullBatch(own) ? "" : " of a batch"}`;
  const slip = (
    name: string,
    sentence: string,
    correction: string,
    factor: 0.5 | 2 | ((count: number) => number),
  ): Slip => ({
    name,
    sentence,
    mend: gradientLine(own, correction),
    ...(typeof factor === "number"
      ? { asRate: factor, make: timesExactly(factor) }
      : { asRate: factor(size), make: (program) => timesGradient(program, factor) }),
  });
  const hasTwo = loss === "squared" && reduction !== "half-mean";
  const sums = reduction === "sum";
  return [
    hasTwo &&
      slip("A missing 2", "Your gradient is half the true one: the slope of r² is 2r.", "g *= 2", 0.5),
    slip("An extra 2", "Your gradient is twice the true one for this loss.", "g /= 2", 2),
    !sums &&
      slip(
        "A missing 1/m",
        `Your gradient adds up ${rows}, where this run averages them.`,
        "g /= len(y)",
        (m) => m,
      ),
    !sums &&
      hasTwo &&
      slip(
        "A missing 2/m",
        `Your gradient adds up ${rows}, where this run averages them, and it lacks the 2.`,
        "g *= 2 / len(y)",
        (m) => m / 2,
      ),
    sums &&
      slip(
        "An extra 1/m",
        `Your gradient averages ${rows}, where this run adds them up.`,
        "g *= len(y)",
        (m) => 1 / m,
      ),
    !sums &&
      !isFullBatch(own) &&
      slip(
        "A batch divided by all the rows",
        `You divide a batch’s gradient by all ${formatCount(all)} examples, and not by the batch’s own number.`,
        "g *= len(y) / len(batch)",
        (m) => m / all,
      ),
  ];
}

/** A loss and a gradient that agree with each other, under another reduction than the run's. */
export const reductionChoices = (own: Program): Slips =>
  (Object.keys(REDUCTIONS) as Reduction[]).map(
    (reduction) =>
      reduction !== own.reports.reduction && {
        name: `Minimising ${REDUCED[reduction]}`,
        sentence: `Your loss and gradient both take ${REDUCED[reduction]} over the examples, where this run takes ${REDUCED[own.reports.reduction]}. Choose the same under “Combine losses by” in the problem’s settings to compare like with like.`,
        mend: "",
        isChoice: true,
        make: (program) => [
          { ...program, share: shareFor(reduction), reports: { ...program.reports, reduction } },
        ],
      },
  );

export function rateSlip(own: Program, rate: number): Slip {
  const first = own.run.stages[0].rate;
  return {
    name: "Another learning rate",
    sentence: `These are the losses of a learning rate of ${formatNumber(rate, 6)}, where this run’s is ${formatNumber(first, 6)}.`,
    mend: `rate = ${first}`,
    make: (program) => [atRate(program, rate)],
  };
}
