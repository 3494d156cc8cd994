import type { Work } from "../../math/work";
import type { Scores, SetScores } from "../../problem/model";
import { asksHowMuch, type Problem } from "../../problem/problem";
import type { OutputScale } from "../models/model";
import type { ObjectiveSettings, Penalised } from "../objectives/objective";
import type { Scales } from "../scales";
import type { Prepared, Reference } from "../task";

export interface Metric {
  key: keyof Scores;
  /** As it stands within a sentence. */
  label: string;
  /** From 0 to 1, and best shown as a percentage. */
  isShare?: true;
}

export interface Solution extends Pick<Reference, "weights" | "conditioning"> {
  /** Whether a boundary parts all the answers, or some examples from the rest. If all, `weights` are just one such. */
  separation: "complete" | "partial" | null;
  /** How many directions in weight space change nothing. */
  nullity: number;
}

/** What is predicted: a quantity, yes or no, or which one. It gives a model's outputs their meaning. */
export interface Target {
  kind: "quantity" | "yes-or-no" | "which-one";
  /** How many a model gives for each example. Lists of outputs and predictions hold them side by side. */
  outputs: number;
  /** What the linear model's exact solution is called. */
  optimum: string;
  /** The first is the error that models are compared by. */
  metrics: Metric[];
  /** The most that its loss curves, as a multiple of what the squared loss does. */
  steepness: number;
  /** The value, or the probability, for each output. */
  predictions(outputs: Float64Array): Float64Array;
  /** Against the actual values that are known; null if none is. */
  score(outputs: Float64Array, actual: Float64Array, threshold?: number): Scores | null;
  /** The same for naive guesses, which are answers and not outputs. */
  scoreGuess(guesses: Float64Array, actual: Float64Array): Scores | null;
  scoreNaive(problem: Problem): SetScores;
  /** How large the outputs must become. */
  outputSizes(
    problem: Problem,
    objective: ObjectiveSettings,
  ): Pick<Scales, "baseline" | "targetSize" | "targetSpread">;
  /** What a network's last unit is scaled by, so that it need only be of a size near 1. */
  outputScale(problem: Problem): OutputScale;
  /** The linear model's exact solution, for the squared or the log loss. */
  solve(prepared: Prepared, objective: Penalised): Work<Solution>;
}

/** The target decides the loss. One that does not suit it stays in the settings, for when the target changes back. */
export function effectiveObjective(
  problem: Problem["settings"],
  objective: ObjectiveSettings,
): ObjectiveSettings {
  const loss = !asksHowMuch(problem) ? "log" : objective.loss === "log" ? "squared" : objective.loss;
  return { ...objective, loss };
}
