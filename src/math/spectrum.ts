import { type Matrix, multiply, multiplyTransposed, rowOf, zeros } from "./matrix";
import { square } from "./portable";
import { type Tridiagonal, tridiagonalOf } from "./tridiagonal";
import { indices, pick } from "./vector";
import { asPart, type Work } from "./work";

/** Rotations of neighbouring axes, from the highest pair down to `first` and `first + 1`. */
interface Sweep {
  first: number;
  cosines: Float64Array;
  sines: Float64Array;
}

/** Up to this many eigenvectors are soon written out, and are then several times quicker to use. */
const FEW = 256;
/** Two sweeps usually find an eigenvalue. */
const MOST_SWEEPS = 60;

/**
 * A symmetric matrix's eigenvalues and eigenvectors. The vectors are kept as the reflections and rotations that lead
 * to them, since writing out a thousand would take several times as long as all the rest.
 */
export class Spectrum {
  /** In rising order. */
  readonly values: number[];
  readonly isSmall: boolean;
  private readonly order: Int32Array;
  private written?: Matrix;

  constructor(
    unsorted: Float64Array,
    readonly tridiagonal: Tridiagonal,
    private readonly sweeps: Sweep[],
  ) {
    this.order = indices(unsorted.length).sort((a, b) => unsorted[a] - unsorted[b]);
    this.values = Array.from(pick(unsorted, this.order));
    this.isSmall = unsorted.length <= FEW;
  }

  /** How far a vector goes along each eigenvector. */
  enter(vector: Float64Array): Float64Array {
    if (this.isSmall) return multiply(this.vectors, vector);
    const parts = this.tridiagonal.enter(vector);
    for (const sweep of this.sweeps) rotate(parts, sweep);
    return pick(parts, this.order);
  }

  /** The vector that goes so far along each. */
  leave(parts: Float64Array): Float64Array {
    return this.isSmall ? multiplyTransposed(this.vectors, parts) : this.undo(parts);
  }

  /** The unit eigenvector of `values[k]`. */
  vector(k: number): Float64Array {
    return this.undo(new Float64Array(this.values.length).fill(1, k, k + 1));
  }

  /** Row k is `vector(k)`. Slow unless it `isSmall`. */
  get vectors(): Matrix {
    if (this.written) return this.written;
    this.written = zeros(this.values.length, this.values.length);
    for (const k of this.values.keys()) rowOf(this.written, k).set(this.vector(k));
    return this.written;
  }

  private undo(parts: Float64Array): Float64Array {
    const { order, sweeps, tridiagonal } = this;
    const vector = new Float64Array(parts.length);
    for (let k = 0; k < parts.length; k++) vector[order[k]] = parts[k];
    for (let k = sweeps.length - 1; k >= 0; k--) rotateBack(vector, sweeps[k]);
    return tridiagonal.leave(vector);
  }
}

/** The QL algorithm: rotations wear away what lies beside the diagonal, and the eigenvalues are left on it. */
export function* decompose(symmetric: Matrix): Work<Spectrum> {
  const matrix = yield* asPart(tridiagonalOf(symmetric), 0, 0.9);
  const [diagonal, beside] = [matrix.diagonal.slice(), matrix.beside.slice()];
  const isJoined = (k: number): boolean =>
    Math.abs(beside[k]) > Number.EPSILON * (Math.abs(diagonal[k]) + Math.abs(diagonal[k + 1]));
  const sweeps: Sweep[] = [];
  for (let first = 0; first < diagonal.length; first++) {
    for (let count = 0; count < MOST_SWEEPS && isJoined(first); count++) {
      let last = first;
      while (isJoined(last)) last++;
      sweeps.push(sweepUp(diagonal, beside, first, last));
    }
    yield 0.9 + (0.1 * first) / diagonal.length;
  }
  return new Spectrum(diagonal, matrix, sweeps);
}

/** One step on the block from `first` to `last`, shifted by the nearer eigenvalue of its first two rows. */
function sweepUp(diagonal: Float64Array, beside: Float64Array, first: number, last: number): Sweep {
  const [cosines, sines] = [new Float64Array(last - first), new Float64Array(last - first)];
  const tilt = (diagonal[first + 1] - diagonal[first]) / (2 * beside[first]);
  const shift = diagonal[first] - beside[first] / (tilt + (tilt < 0 ? -1 : 1) * hypotenuse(tilt, 1));
  let [cos, sin, moved, pivot] = [1, 1, 0, diagonal[last] - shift];
  for (let k = last - 1; k >= first; k--) {
    const bulge = sin * beside[k];
    const kept = cos * beside[k];
    const length = hypotenuse(bulge, pivot);
    beside[k + 1] = length;
    cosines[k - first] = cos = length === 0 ? 1 : pivot / length;
    sines[k - first] = sin = length === 0 ? 0 : bulge / length;
    const lower = diagonal[k + 1] - moved;
    const mixed = (diagonal[k] - lower) * sin + 2 * cos * kept;
    moved = sin * mixed;
    diagonal[k + 1] = lower + moved;
    pivot = cos * mixed - kept;
  }
  diagonal[first] -= moved;
  beside[first] = pivot;
  beside[last] = 0;
  return { first, cosines, sines };
}

/** Engines differ in the last digit of their own. */
function hypotenuse(a: number, b: number): number {
  const longer = Math.max(Math.abs(a), Math.abs(b));
  return longer && longer * Math.sqrt(square(a / longer) + square(b / longer));
}

function rotate(vector: Float64Array, { first, cosines, sines }: Sweep): void {
  let carried = vector[first + cosines.length];
  for (let k = cosines.length - 1; k >= 0; k--) {
    const entry = vector[first + k];
    vector[first + k + 1] = sines[k] * entry + cosines[k] * carried;
    carried = cosines[k] * entry - sines[k] * carried;
  }
  vector[first] = carried;
}

function rotateBack(vector: Float64Array, { first, cosines, sines }: Sweep): void {
  let carried = vector[first];
  for (let k = 0; k < cosines.length; k++) {
    const entry = vector[first + k + 1];
    vector[first + k] = cosines[k] * carried + sines[k] * entry;
    carried = cosines[k] * entry - sines[k] * carried;
  }
  vector[first + cosines.length] = carried;
}
