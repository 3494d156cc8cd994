import { allocate } from "../../../math/heap";
import { addProduct, transposed, type View, viewOf, withoutFirstColumn } from "../../../math/product";
import { BAND } from "../model";

/** Units that each take a weighted sum of the same inputs. With X the inputs, a row for each example: Z = X · Wᵀ. */
export class Layer {
  /** A row for each example: a 1, which the biases multiply, and then the inputs. */
  readonly inputs: Float64Array;
  readonly width: number;
  /** A row for each example and a column for each unit: Z, and the loss's slope along each entry of Z. */
  readonly sums: Float64Array;
  readonly slopes: Float64Array;

  constructor(
    readonly inputCount: number,
    readonly units: number,
    /** Where its weights start. They are listed unit by unit: the bias, then a weight for each input. */
    readonly start: number,
  ) {
    this.width = 1 + inputCount;
    // In one array, and so in one heap.
    const all = allocate(BAND * (this.width + 2 * units));
    this.sums = all.subarray(0, BAND * units);
    this.slopes = all.subarray(BAND * units, 2 * BAND * units);
    this.inputs = all.subarray(2 * BAND * units).fill(1);
  }

  get end(): number {
    return this.start + this.units * this.width;
  }

  /** Z = X · Wᵀ, for `count` examples. */
  sum(count: number, weights: Float64Array): void {
    const z = viewOf(this.sums.fill(0, 0, count * this.units), count, this.units);
    addProduct(viewOf(this.inputs, count, this.width), transposed(this.partOf(weights)), z);
  }

  /** ∂W = ∂Zᵀ · X */
  addGradient(count: number, gradient: Float64Array): void {
    const slopes = viewOf(this.slopes, count, this.units);
    addProduct(transposed(slopes), viewOf(this.inputs, count, this.width), this.partOf(gradient));
  }

  /** ∂X = ∂Z · W, leaving out the biases. */
  passBack(count: number, weights: Float64Array, into: Float64Array): void {
    const slopes = viewOf(this.slopes, count, this.units);
    const passed = viewOf(into.fill(0, 0, count * this.inputCount), count, this.inputCount);
    addProduct(slopes, withoutFirstColumn(this.partOf(weights)), passed);
  }

  private partOf(all: Float64Array): View {
    return viewOf(all, this.units, this.width, this.start);
  }
}
