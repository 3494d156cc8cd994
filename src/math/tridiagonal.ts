import { type Matrix, multiplySymmetric, rowOf } from "./matrix";
import { power, square } from "./portable";
import { addScaled, dot, largestSize } from "./vector";
import type { Work } from "./work";

/** A symmetric matrix that reflections have emptied, but for its diagonal and the entries beside that. */
export class Tridiagonal {
  constructor(
    readonly diagonal: Float64Array,
    /** `beside[k]` joins k and k + 1. The last is 0. */
    readonly beside: Float64Array,
    private readonly mirrors: Float64Array[],
  ) {}

  /** From the first matrix's axes to this one's, and back. */
  enter(vector: Float64Array): Float64Array {
    return this.mirrors.reduce(reflect, vector.slice());
  }

  leave(parts: Float64Array): Float64Array {
    return this.mirrors.reduceRight(reflect, parts.slice());
  }

  /** out = this · vector */
  multiply(vector: Float64Array, out: Float64Array): void {
    const { diagonal, beside } = this;
    for (let k = 0; k < out.length; k++) out[k] = diagonal[k] * vector[k];
    for (let k = 1; k < out.length; k++) {
      out[k - 1] += beside[k - 1] * vector[k];
      out[k] += beside[k - 1] * vector[k - 1];
    }
  }

  /** With L · Lᵀ = this + shift · I, gives v ↦ L⁻¹ · v. Two such vectors' product is then u · (this + shift · I)⁻¹ · v. */
  halfSolver(shift: number): (vector: Float64Array) => Float64Array {
    const { diagonal, beside } = this;
    const [inverses, below] = [new Float64Array(diagonal.length), new Float64Array(diagonal.length + 1)];
    for (let k = 0; k < diagonal.length; k++) {
      inverses[k] = 1 / Math.sqrt(diagonal[k] + shift - square(below[k]));
      below[k + 1] = beside[k] * inverses[k];
    }
    return (vector) => {
      const solved = new Float64Array(vector.length);
      for (let k = 0, last = 0; k < vector.length; k++)
        solved[k] = last = (vector[k] - below[k] * last) * inverses[k];
      return solved;
    };
  }
}

/** Reflects a vector's first entries, in place, across the plane at right angles to `mirror`, whose length is √2. */
function reflect(vector: Float64Array, mirror: Float64Array): Float64Array {
  addScaled(vector.subarray(0, mirror.length), -dot(mirror, vector), mirror);
  return vector;
}

/** Householder's method: from the last row up, one reflection gathers a row's entries beside the diagonal. */
export function* tridiagonalOf(symmetric: Matrix): Work<Tridiagonal> {
  const size = symmetric.width;
  const matrix = { ...symmetric, data: symmetric.data.slice() };
  const [diagonal, beside] = [new Float64Array(size), new Float64Array(size)];
  const mirrors: Float64Array[] = [];
  for (let k = size - 1; k >= 0; k--) {
    diagonal[k] = rowOf(matrix, k)[k];
    const row = rowOf(matrix, k).subarray(0, k);
    if (k > 1 && row.subarray(0, -1).some((entry) => entry !== 0)) {
      beside[k - 1] = makeMirror(row);
      reflectCorner(matrix, row);
      mirrors.push(row);
    } else if (k > 0) beside[k - 1] = row[k - 1];
    yield 1 - power(k / size, 3);
  }
  return new Tridiagonal(diagonal, beside, mirrors);
}

/** Turns `row` into the mirror that would move all of it to its last entry, and gives what that entry would be. */
function makeMirror(row: Float64Array): number {
  const last = row.length - 1;
  // The entries themselves may be too large or too small to square.
  const unit = largestSize(row);
  for (let j = 0; j <= last; j++) row[j] /= unit;
  const image = Math.sqrt(dot(row, row)) * (row[last] > 0 ? -1 : 1);
  const factor = 1 / Math.sqrt(square(image) - image * row[last]);
  row[last] -= image;
  for (let j = 0; j <= last; j++) row[j] *= factor;
  return image * unit;
}

/** Reflects the rows and columns of the top left corner, as far as `multiplySymmetric` reads them. */
function reflectCorner(matrix: Matrix, mirror: Float64Array): void {
  const { data, width } = matrix;
  const size = mirror.length;
  const change = new Float64Array(size);
  multiplySymmetric(matrix, mirror, change);
  addScaled(change, -dot(mirror, change) / 2, mirror);
  for (let i = 0; i < size; i++) {
    const timesChange = mirror[i];
    const timesMirror = change[i];
    for (let j = 0, at = i * width, end = Math.min(size, i + 4); j < end; j++, at = (at + 1) | 0)
      data[at] -= timesChange * change[j] + timesMirror * mirror[j];
  }
}
