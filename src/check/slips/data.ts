import { meanProduct } from "../../math/moments";
import { firstInput } from "../../problem/problem";
import type { Loss } from "../../training/objectives/losses";
import { minMaxOf, rescaled, standardOn, validationOf, withTarget, withValidation } from "../data-changes";
import { isFullBatch, isLinear, type Program } from "../program";
import type { Slips } from "./slip";

const STANDARDISE = "X = (X - X_train.mean(axis=0)) / X_train.std(axis=0)";

/** Slips in how the features are scaled. */
export function scalingSlips({ task, data }: Program): Slips {
  const { inputs, settings } = task.problem;
  const { count } = data.moments;
  const isScaled = settings.scaling === "standard";
  const minMax = minMaxOf(data.examples.x);
  return [
    isScaled && {
      name: "Unscaled features",
      sentence: "You train on the features in their own units, where this run standardises them.",
      mend: STANDARDISE,
      make: (program) => [
        rescaled(program, (j) => {
          const { centre, factor } = inputs[j - firstInput(settings)];
          return factor === 0 ? [-centre, 1] : [-centre * factor, 1 / factor];
        }),
      ],
    },
    !isScaled && {
      name: "Standardised features",
      sentence:
        "You standardise the features, and this run does not. Turn on Standardise to compare like with like.",
      mend: "",
      isChoice: true,
      make: (program) => [rescaled(program, standardOn(data, task))],
    },
    isScaled && {
      name: "The sample deviation",
      sentence:
        "You scale by the deviation that divides by n − 1, as pandas’ std() does. This run divides by n, as NumPy does. It does little harm.",
      mend: "X = (X - X_train.mean(axis=0)) / X_train.std(axis=0, ddof=0)",
      make: (program) => [rescaled(program, () => [0, Math.sqrt((count - 1) / count)])],
    },
    {
      name: "Min-max scaling",
      sentence: `You scale each feature to run from 0 to 1, where this run ${isScaled ? "standardises it" : "leaves it as it is"}.`,
      mend: isScaled ? STANDARDISE : "X = X_train  # as it is",
      make: (program) => [rescaled(program, minMax)],
    },
  ];
}

/** Slips in which rows are used. */
export function splitSlips({ task, data }: Program): Slips {
  const validation = validationOf(task);
  if (!validation) return [];
  const isScaled = task.problem.settings.scaling === "standard";
  const all = withValidation(data, validation);
  return [
    isScaled && {
      name: "Scaling on all rows",
      sentence:
        "Your means and deviations include the validation rows, which leaks them into training. Split first, then scale.",
      mend: STANDARDISE,
      make: (program) => [rescaled(program, standardOn(all, task))],
    },
    {
      name: "Training on all rows",
      sentence: "You train on the validation rows too, so nothing is left to judge the model by.",
      mend: "X, y = X[train], y[train]  # before scaling and training",
      make(program) {
        const onAll = { ...program, data: all };
        return isScaled ? [rescaled(onAll, standardOn(all, task)), onAll] : [onAll];
      },
    },
    {
      name: "The validation loss",
      sentence:
        "These are the losses on the validation rows, and they are right. The run’s curve is its training loss.",
      mend: "",
      isChoice: true,
      make: (program) => [{ ...program, reports: { ...program.reports, on: { data: validation, plus: 0 } } }],
    },
  ];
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
export function broadcastSlips(own: Program): Slips {
  const { task, data, run, model, optimizer } = own;
  const { loss } = task.settings;
  if (loss !== "squared" && loss !== "log") return [];
  const last = data.examples.x.width;
  const againstMean = withTarget(data, data.moments.means[last]);
  const on = {
    data: againstMean,
    plus: loss === "squared" ? meanProduct(data.moments, last, last, true) : 0,
  };
  const paired = loss === "log" ? { ...task, loss: forAnyAnswer(task.loss) } : task;
  // By hand, the weights grow a column for each answer. From zero, each column is one path times its answer.
  const startsAtZero = model.start(run.init, task.problem.settings.seed).every((weight) => weight === 0);
  const widens = loss === "squared" && isLinear(own) && !optimizer.traits.adaptive && startsAtZero;
  const againstEach = withTarget(data, Math.sqrt(meanProduct(data.moments, last, last, false)));
  return [
    {
      name: "An (m, 1) minus (m,) broadcast",
      sentence:
        "Your predictions and y differ in shape, so NumPy compares every prediction with every answer, in an m × m table.",
      mend: "r = predictions.ravel() - y.ravel()",
      make(program) {
        const reporting = { ...program, task: paired, reports: { ...program.reports, on } };
        if (!isFullBatch(own))
          return (["both", "loss"] as const).map((broadcasts) => ({ ...reporting, broadcasts }));
        const widened = widens ? [{ ...program, data: againstEach }] : [];
        return [{ ...reporting, data: againstMean }, reporting, ...widened];
      },
    },
  ];
}
