import { logit, sigmoid } from "../../math/exponential";
import { indicesWhere, mean, pick, pickRows } from "../../math/vector";
import type { Scores } from "../../problem/model";
import { mapSets } from "../../problem/problem";
import { newtonOptimum } from "../models/linear/newton";
import { softmaxOptimum } from "../models/linear/softmax-optimum";
import { type BandLoss, OneOutput } from "../objectives/band-loss";
import { CrossEntropy, softmax } from "../objectives/cross-entropy";
import { logLoss } from "../objectives/log-loss";
import { accuracyOf, chosenOf } from "./outcomes";
import type { Target } from "./target";

/** A target whose answers are labels, of which a model gives the probabilities. */
export interface LabelledTarget extends Target {
  loss: BandLoss;
}

type Particulars = Pick<LabelledTarget, "kind" | "loss" | "steepness" | "predictions" | "solve">;

/** Log odds of this size are probabilities of 2% and 98%. */
const CONFIDENT = 4;

function scoreGuess(guesses: Float64Array, actual: Float64Array): Scores | null {
  const accuracy = accuracyOf(guesses, actual);
  return Number.isNaN(accuracy) ? null : { accuracy };
}

function labelled(particulars: Particulars): LabelledTarget {
  const { loss, predictions } = particulars;
  const outputs = loss.outputsPerRow;
  return {
    ...particulars,
    outputs,
    optimum: "Best linear model",
    metrics: [
      { key: "logLoss", label: "log loss" },
      { key: "accuracy", label: "accuracy", isShare: true },
    ],
    scoreGuess,
    scoreNaive: ({ sets }) => mapSets(sets, ({ naive, y }) => scoreGuess(naive, y)),
    outputScale: () => ({ centre: 0, spread: 1 }),

    score(given, actual, threshold) {
      const known = indicesWhere(actual.length, (k) => !Number.isNaN(actual[k]));
      const total = loss.total(pickRows(given, known, outputs), pick(actual, known));
      const scores = scoreGuess(chosenOf(predictions(given), outputs, threshold), actual);
      return scores && { ...scores, logLoss: total / known.length };
    },

    outputSizes: ({ sets, settings }) => ({
      baseline: settings.intercept && outputs === 1 ? logit(mean(sets.train.y)) : 0,
      targetSize: CONFIDENT,
      targetSpread: CONFIDENT,
    }),
  };
}

/** An answer of 1 or 0. The model's output is the log odds of yes. */
export const yesOrNo = labelled({
  kind: "yes-or-no",
  loss: new OneOutput(logLoss),
  // The log loss curves by at most ¼, and the squared loss by 2.
  steepness: 1 / 8,
  predictions: (outputs) => outputs.map(sigmoid),
  solve: newtonOptimum,
});

/** One of several classes. The model has an output for each, and the probabilities are their softmax. */
export const whichOne = (classes: number): LabelledTarget =>
  labelled({
    kind: "which-one",
    loss: new CrossEntropy(classes),
    // Cross-entropy curves by at most ½, where two classes are level.
    steepness: 1 / 4,
    predictions: (outputs) => softmax(outputs, classes),
    solve: softmaxOptimum,
  });
