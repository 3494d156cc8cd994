import { formatCount, formatNumber } from "../../math/format";
import { OPTIMIZERS } from "../../training/optimizers";
import type { CodeCheck } from "../check-code";
import type { Finding, FindingKind } from "../finding";

const FROZEN = {
  weights: "Only your bias learns. The new weights are not stored, or their gradient is 0.",
  bias: "Your bias stays where it started while the weights learn.",
  both: "Your loss never leaves its first value. The update is not stored or is 0, the weights are reset in the loop, or the predictions are made only once, before it.",
};

/** As it stands within a sentence. */
export function nameOf({ kind, part }: Finding, { run, isLinear }: CodeCheck["against"]): string {
  const { label } = OPTIMIZERS[run.optimizer];
  const where = part ? ` for the ${part}` : "";
  const names: Record<FindingKind, string> = {
    flipped: `a flipped sign${where}`,
    frozen: part
      ? { weights: "weights never stored", bias: "a bias never updated" }[part]
      : "nothing updated",
    missing2: `a missing 2${where}`,
    extra2: `an extra 2${where}`,
    missingM: `a missing 1/m${where}`,
    missing2M: `a missing 2/m${where}`,
    extraM: `an extra 1/m${where}`,
    noRate: `no learning rate${where}`,
    columnsForRows: "dividing by the columns",
    allRows: "a batch divided by all the rows",
    rate: "another learning rate",
    factors: "steps of the wrong sizes",
    neverReset: "a gradient never reset",
    staleError: "an error computed only once",
    overwritten: "weights replaced by the step",
    inTurn: "weights updated one after another",
    pooledGradient: "one gradient for all weights",
    noBias: isLinear ? "no bias column" : "no biases",
    penalisedBias: "a penalised bias",
    noRoot: `${label} without the root`,
    oneAccumulator: "one accumulator for all weights",
    memoryReset: `${label} reset each epoch`,
    uncorrected: "Adam without its bias correction",
    unscaled: "unscaled features",
    sampleDeviation: "the sample deviation",
    variance: "scaling by the variance",
    noAxis: "scaling without an axis",
    noBrackets: "scaling without brackets",
    minMax: "min-max scaling",
    scaledOnAll: "scaling on all rows",
    trainedOnAll: "training on all rows",
    broadcast: "an (m, 1) minus (m,) broadcast",
    mean: "minimising the mean",
    "half-mean": "minimising half the mean",
    sum: "minimising the sum",
    standardised: "standardised features",
    validationLoss: "the validation loss",
    unshuffled: "batches not shuffled",
    halvedLoss: "a halved loss",
    doubledLoss: "a doubled loss",
    averagedLoss: "an averaged loss",
    summedLoss: "a summed loss",
    halvedSum: "a halved sum",
    rmse: "RMSE for MSE",
    bareLoss: "a loss without its penalty",
    printedAfter: "off by one epoch",
    printedBefore: "off by one epoch",
    batchOrder: "the order of batches",
    logOfZero: "a logarithm of 0",
  };
  return names[kind];
}

export function sentenceOf({ kind, part, figures = [] }: Finding, against: CodeCheck["against"]): string {
  const { label, traits } = OPTIMIZERS[against.run.optimizer];
  const [first, second] = figures.map((figure) => formatNumber(figure, 6));
  const { rate } = against.run.stages[0];
  const rows = `the ${formatCount(against.examples)} examples`;
  const yours = part ? `Your gradient for the ${part}` : "Your gradient";
  const minimising =
    "Your loss and gradient agree, but combine the examples otherwise than this run. Choose the same under “Combine losses by” in the problem’s settings to compare like with like.";
  const sentences: Record<FindingKind, string> = {
    flipped: `${part ? `Your step for the ${part} goes` : "Your steps go"} uphill. Either the update adds the gradient, or the error is y minus the prediction.`,
    frozen: FROZEN[part ?? "both"],
    missing2: `${yours} is half the true one: the slope of r² is 2r.`,
    extra2: `${yours} is twice the true one for this loss.`,
    missingM: `${yours} adds up its m examples, where this run averages them.`,
    missing2M: `${yours} adds up its m examples, where this run averages them, and it lacks the 2.`,
    extraM: `${yours} is divided by its m examples once too often. A mean has divided already.`,
    noRate: `${yours} is subtracted whole, without the learning rate.`,
    columnsForRows:
      "You divide the gradient by the number of columns, X.shape[1], and not by the number of examples.",
    allRows: `You divide a batch’s gradient by all ${rows}, and not by the batch’s own number.`,
    rate: `These are the losses of a learning rate of ${first}, where this run’s is ${formatNumber(rate, 6)}.${traits.adaptive ? "" : ` A gradient ${formatNumber(figures[0] / rate)} times the true one gives the same.`}`,
    factors: `Your weights move by ${first} times this run’s step, and your bias by ${second} times. Look at the constants in both gradients, and at both rates.`,
    neverReset: "Each gradient is added to all the earlier ones, so every step repeats the old steps too.",
    staleError:
      "Every step uses the first gradient. Compute the error and the gradient again in each epoch, inside the loop.",
    overwritten: "Your update throws the old weights away, as w = -rate * g does. So does =- in place of -=.",
    inTurn:
      "Some weights move before the others’ gradients are taken, so those see a changed model. Take the whole gradient first.",
    pooledGradient:
      "Your gradient is a single number, so all weights move alike. A mean() or sum() without an axis does that.",
    noBias: "Your predictions have no bias, so the model cannot shift them all up or down.",
    penalisedBias: "Your L2 penalty pulls the bias towards 0 as well. It should spare it.",
    noRoot: "You divide by the squared gradients themselves, and not by their square root.",
    oneAccumulator: `You pool the squared gradients into one number. ${label} keeps one for each weight, which is what gives each its own rate.`,
    memoryReset: `Your ${label} starts every epoch with an empty memory, so it forgets the earlier gradients.`,
    uncorrected: "Both of Adam’s averages start at zero, and you use them without dividing by 1 − βᵗ.",
    unscaled: "You train on the features as they are, where this run standardises them.",
    sampleDeviation:
      "You scale by the deviation that divides by n − 1, as pandas’ std() does. This run divides by n, as NumPy does. It does little harm.",
    variance: "You divide each feature by its variance, and not by its standard deviation.",
    noAxis:
      "Without axis=0, mean() and std() give one number for the whole table, and not one for each feature.",
    noBrackets: "X - mean / std divides only the mean, so your features keep their sizes.",
    minMax: `You scale each feature to run from 0 to 1, where this run ${against.problem.scaling === "standard" ? "standardises it" : "leaves it as it is"}.`,
    scaledOnAll:
      "Your means and deviations include the validation rows, which leaks them into training. Split first, then scale.",
    trainedOnAll: "You train on the validation rows too, so nothing is left to judge the model by.",
    broadcast:
      "Your predictions and y differ in shape, so NumPy compares every prediction with every answer, in an m × m table.",
    mean: minimising,
    "half-mean": minimising,
    sum: minimising,
    standardised:
      "You standardise the features, and this run does not. Turn on Standardise to compare like with like.",
    validationLoss:
      "These are the losses on the validation rows, and they are right. The run’s curve is its training loss.",
    unshuffled:
      "You take the batches in the file’s order, and this run shuffles them. Turn off its shuffling to compare like with like.",
    halvedLoss: "The loss that you print has a ½ that this run’s does not.",
    doubledLoss: "The loss that you print is twice this run’s, as if it lacked a ½.",
    averagedLoss: `You print the mean over ${rows}, where this run sums.`,
    summedLoss: `You print the sum over ${rows}, where this run averages.`,
    halvedSum: `You print half the sum over ${rows}, where this run averages.`,
    rmse: "You print the RMSE, the square root of the mean squared error.",
    bareLoss: "You print the loss without the L2 penalty, which this run’s includes.",
    printedAfter:
      "You print after the update and count from 0. Here, epoch 0 is the start, so your losses are drawn one epoch later.",
    printedBefore:
      "You print the loss from before the epoch’s update. Here, epoch 1 is after one update, so your losses are drawn one epoch earlier.",
    batchOrder: `To have every digit checked, take the batches in this run’s order${against.run.shuffle ? ", counting epochs from 1" : ""}, and compare again.`,
    logOfZero:
      "A log loss taken from probabilities gives inf or nan once one of them rounds to 0 or 1, which hides the true losses. Take it from the outputs z before the sigmoid, and compare again.",
  };
  return sentences[kind];
}
