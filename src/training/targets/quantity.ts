import { median } from "d3-array";
import { withOutliersCapped } from "../../math/outliers";
import { mean, rootMeanSquare } from "../../math/vector";
import { score, scoreNaive } from "../../problem/model";
import { penalisedOptimum } from "../models/linear/optimum";
import type { Target } from "./target";

/** A number to come near. The model's output is the prediction. */
export const quantity: Target = {
  kind: "quantity",
  outputs: 1,
  optimum: "Least squares",
  metrics: [
    { key: "rmse", label: "RMSE" },
    { key: "mae", label: "MAE" },
    { key: "r2", label: "R²" },
  ],
  steepness: 1,
  predictions: (outputs) => outputs,
  score,
  scoreGuess: score,
  scoreNaive,

  *solve(prepared, objective) {
    return { ...(yield* penalisedOptimum(prepared, objective)), separation: null };
  },

  outputScale({ sets }) {
    const centre = mean(sets.train.y);
    return { centre, spread: rootMeanSquare(sets.train.y.map((value) => value - centre)) };
  },

  outputSizes({ sets, settings }, { loss }) {
    const { y } = sets.train;
    // An outlier drags the best weights of the squared loss after it. The other losses all but ignore it.
    const isRobust = loss !== "squared";
    const baseline = settings.intercept ? ((isRobust ? median(y) : mean(y)) ?? 0) : 0;
    const sizeOf = (values: Float64Array): number =>
      rootMeanSquare(isRobust ? withOutliersCapped(values) : values);
    return { baseline, targetSize: sizeOf(y), targetSpread: sizeOf(y.map((value) => value - baseline)) };
  },
};
