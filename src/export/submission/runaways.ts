import { type Matrix, rowOf } from "../../math/matrix";
import { isFarOutside } from "../../math/outliers";
import { bounds, indices } from "../../math/vector";
import { isLogTarget, toHeld } from "../../problem/building/logarithms";
import type { Examples, Problem } from "../../problem/problem";

/**
 * The test examples whose logarithm is predicted far above the training range, though no input is far outside its own.
 * Inputs that always agreed in training can take large opposite weights. Where they part, the exponential makes a
 * house cost a billion. Inputs that are far out themselves may be real growth, which is left alone.
 */
export function runawaysOf({ sets, settings }: Problem, test: Examples, predicted: Float64Array): Int32Array {
  if (!isLogTarget(settings)) return new Int32Array();
  const answers = bounds(sets.train.y);
  const tooHigh = indices(predicted.length).filter((k) => {
    const log = toHeld({ isLogged: true }, predicted[k]);
    return Number.isFinite(log) && log > answers[1] && isFarOutside(answers, log);
  });
  if (tooHigh.length === 0) return tooHigh;
  const inputs = columnBounds(sets.train.x);
  return tooHigh.filter((k) => !rowOf(test.x, k).some((value, j) => isFarOutside(inputs[j], value)));
}

function columnBounds(matrix: Matrix): [number, number][] {
  const ends = Array.from({ length: matrix.width }, (): [number, number] => [Infinity, -Infinity]);
  for (let row = 0; row < matrix.height; row++) {
    rowOf(matrix, row).forEach((value, j) => {
      ends[j][0] = Math.min(ends[j][0], value);
      ends[j][1] = Math.max(ends[j][1], value);
    });
  }
  return ends;
}
