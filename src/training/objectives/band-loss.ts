import type { Rows } from "../../math/matrix";
import type { Loss } from "./losses";

/** A loss as training asks for it: for a band of rows at once, with each row's outputs side by side. */
export interface BandLoss {
  readonly outputsPerRow: number;
  /** Where a row has one output: its loss. */
  readonly each?: Loss;
  /** The sum of every row's loss. */
  total(outputs: Float64Array, y: Float64Array): number;
  /** `total` plus the rows' losses. Given a `share`, it also leaves their slopes. */
  addUp(total: number, outputs: Float64Array, y: Float64Array, band: Rows, share?: number): number;
  /** Turns each output into `share` of the loss's slope along it. */
  leaveSlopes(outputs: Float64Array, y: Float64Array, band: Rows, share: number): void;
}

export class OneOutput implements BandLoss {
  readonly outputsPerRow = 1;

  constructor(readonly each: Loss) {}

  total(outputs: Float64Array, y: Float64Array): number {
    const loss = this.each;
    let sum = 0;
    for (let k = 0; k < y.length; k++) sum += loss.value(outputs[k], y[k]);
    return sum;
  }

  addUp(total: number, outputs: Float64Array, y: Float64Array, band: Rows, share?: number): number {
    const loss = this.each;
    if (loss.sumLeavingSlopes) return total + loss.sumLeavingSlopes(outputs, y, band, share ?? 0);
    const { order, from, to } = band;
    let sum = total;
    for (let k = from; k < to; k++) sum += loss.value(outputs[k - from], y[order[k]]);
    if (share !== undefined) this.leaveSlopes(outputs, y, band, share);
    return sum;
  }

  leaveSlopes(outputs: Float64Array, y: Float64Array, { order, from, to }: Rows, share: number): void {
    const loss = this.each;
    for (let k = from; k < to; k++) outputs[k - from] = share * loss.slope(outputs[k - from], y[order[k]]);
  }
}
