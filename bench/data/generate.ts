import { maxIndex, sum } from "d3-array";
import { uniform } from "../../src/math/random";
import { dot } from "../../src/math/vector";
import { featuresOf, type Shape } from "./shapes";

const HOUR = 3_600_000;

/** Readings that drift from hour to hour, each pulled along by the one before it. */
function* seriesLines(shape: Shape): Generator<string> {
  const { rows, columns } = shape;
  const noise = uniform(rows * columns, 1);
  const state = new Float64Array(columns);
  yield ["time", ...featuresOf(shape)].join();
  for (let row = 0; row < rows; row++) {
    for (let j = 0; j < columns; j++)
      state[j] = 0.85 * state[j] + 0.1 * (state[j - 1] ?? 0) + noise[row * columns + j];
    const time = new Date(Date.UTC(2020, 0) + row * HOUR).toISOString().slice(0, 16);
    yield [time, ...Array.from(state, (value) => (50 + 5 * value).toFixed(1))].join();
  }
}

/** A noisy plane, or which side of it a row lies on, or which of its first columns is highest. */
function* tableLines(shape: Shape): Generator<string> {
  const { rows, columns } = shape;
  const cells = uniform(rows * columns, 1).map((value) => 5 + 4 * value);
  const weights = uniform(columns, 2).map((weight, j) =>
    shape.allUseful ? Math.sign(weight) * 1.005 ** j : weight,
  );
  const middle = 5 * sum(weights);
  const noise = uniform(rows, 3);
  yield [...featuresOf(shape), "y"].join();
  for (let row = 0; row < rows; row++) {
    const x = cells.subarray(row * columns, (row + 1) * columns);
    const written = (value: number): string => value.toFixed(shape.decimals ?? 7);
    const height = dot(x, weights);
    // This noise is logistic, and wide enough that no boundary gets every row right.
    const answer = Number(height - middle > 8 * Math.atanh(noise[row]));
    const y = shape.classes
      ? maxIndex(x.subarray(0, shape.classes))
      : shape.isYesOrNo
        ? answer
        : written(height + 3 * noise[row]);
    yield [...Array.from(x, written), y].join();
  }
}

export const generateCsv = (shape: Shape): string =>
  `${[...(shape.lags ? seriesLines : tableLines)(shape)].join("\n")}\n`;
