import { expOfMinus, log1p } from "../../math/exponential";
import { allRows, type Rows } from "../../math/matrix";
import type { BandLoss } from "./band-loss";

const STEPS = 64;
const TABLE = Float64Array.from({ length: 40 * STEPS }, (_, k) => expOfMinus(k / STEPS));

/** e^−size from a table and a short series, to the last digit or two. Exponentials are half the work of a narrow model. */
function decayed(size: number): number {
  if (!(size * STEPS < TABLE.length)) return expOfMinus(size);
  const step = (size * STEPS) | 0;
  const r = step / STEPS - size;
  const squared = r * r;
  const tail = 1 / 2 + r * (1 / 6) + squared * (1 / 24 + r * (1 / 120) + squared * (1 / 720));
  return TABLE[step] * (1 + (r + squared * tail));
}

/** Outputs are measured from their highest, so that no exponential overflows. */
function highestOf(outputs: Float64Array, start: number, end: number): number {
  let highest = outputs[start];
  for (let k = start + 1; k < end; k++) highest = Math.max(highest, outputs[k]);
  return highest;
}

/** Turns each output z into e^(z − highest). Gives their sum, but for the one at `spared`. */
function exponentiate(
  outputs: Float64Array,
  start: number,
  end: number,
  highest: number,
  spared: number,
): number {
  for (let k = start; k < end; k++) outputs[k] = decayed(highest - outputs[k]);
  const own = outputs[spared];
  let sum = 0;
  outputs[spared] = 0;
  for (let k = start; k < end; k++) sum += outputs[k];
  outputs[spared] = own;
  return sum;
}

/** Each row's probabilities: e^z / Σ e^z. */
export function softmax(outputs: Float64Array, classes: number): Float64Array {
  const shares = outputs.slice();
  for (let start = 0, end = classes; start < shares.length; start = end, end += classes) {
    const sum = exponentiate(shares, start, end, highestOf(shares, start, end), start) + shares[start];
    for (let k = start; k < end; k++) shares[k] /= sum;
  }
  return shares;
}

/**
 * The log loss among several classes: minus the logarithm of the right one's probability. Its slope along an output is
 * that class's probability, less 1 for the right one. Both are taken from the wrong classes' sum, so no digits cancel.
 */
export class CrossEntropy implements BandLoss {
  constructor(readonly outputsPerRow: number) {}

  total(outputs: Float64Array, y: Float64Array): number {
    return this.addUp(0, outputs.slice(), y, allRows(y.length));
  }

  addUp(total: number, outputs: Float64Array, y: Float64Array, band: Rows, share?: number): number {
    return total + this.pass(outputs, y, band, share ?? 0);
  }

  leaveSlopes(outputs: Float64Array, y: Float64Array, band: Rows, share: number): void {
    this.pass(outputs, y, band, share);
  }

  private pass(outputs: Float64Array, y: Float64Array, band: Rows, share: number): number {
    const classes = this.outputsPerRow;
    let sum = 0;
    // One logarithm serves many rows: this is the product of their sums of exponentials, less 1.
    let excess = 0;
    for (let row = band.from, start = 0; row < band.to; row++, start += classes) {
      const end = start + classes;
      const right = start + (y[band.order[row]] | 0);
      const highest = highestOf(outputs, start, end);
      const shortfall = highest - outputs[right];
      const wrong = exponentiate(outputs, start, end, highest, right);
      sum += shortfall;
      excess += (outputs[right] - 1 + wrong) * (1 + excess);
      if (excess > 1e200) [sum, excess] = [sum + log1p(excess), 0];
      if (share === 0) continue;
      const factor = share / (outputs[right] + wrong);
      outputs[right] = -wrong;
      for (let k = start; k < end; k++) outputs[k] *= factor;
    }
    return sum + log1p(excess);
  }
}
