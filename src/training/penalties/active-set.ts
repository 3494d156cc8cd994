import { addRows, type Matrix, zeros } from "../../math/matrix";
import { largestSize } from "../../math/vector";
import { SLICE, type Work } from "../../math/work";
import { GrowingCholesky } from "./growing-cholesky";

/** A slope beats its threshold only by more than this share of the largest slope. Less is rounding. */
const ROUNDING = 1e-12;
/** Rounding could make a weight come and go for ever. Sound problems take one or two turns for each. */
const TURNS_PER_WEIGHT = 20;

/**
 * The exact bottom of a quadratic plus Σ thresholds[j] · |w[j]|. While no weight changes sign, that is a plain
 * quadratic in the weights that are not 0, the active ones. So it heads for that bottom, drops any weight that
 * reaches 0 on the way, and then takes in the weight whose slope beats its threshold most, until none does.
 */
export class ActiveSet {
  /** Whether a weight at 0 could take over from another at no cost, as of the last solution. */
  hasTie = false;
  /** It works in units that put ones on the Hessian's diagonal. A weight that changes nothing has 0. */
  private readonly units: Float64Array;
  private readonly hessian: Matrix;
  private readonly factor = new GrowingCholesky();
  /** In the order of the factor's rows. */
  private readonly active: number[] = [];

  constructor(size: number, entry: (i: number, j: number) => number) {
    const units = Float64Array.from({ length: size }, (_, j) =>
      entry(j, j) > 0 ? 1 / Math.sqrt(entry(j, j)) : 0,
    );
    this.hessian = zeros(size, size);
    const { data } = this.hessian;
    for (let i = 0; i < size; i++)
      for (let j = 0; j <= i; j++)
        data[i * size + j] = data[j * size + i] = entry(i, j) * units[i] * units[j];
    this.units = units;
  }

  /** `gradient` is the quadratic's, at `start`. It is quickest from near its last solution. */
  *minimise(start: Float64Array, gradient: Float64Array, thresholds: Float64Array): Work<Float64Array> {
    const { units, active } = this;
    const weights = start.map((weight, j) => units[j] && weight / units[j]);
    const slopes = gradient.map((slope, j) => slope * units[j]);
    const costs = thresholds.map((threshold, j) => threshold * units[j]);
    const signs = weights.map(Math.sign);
    const noise = ROUNDING * largestSize(slopes) + 1e-15 * largestSize(weights);
    const point = { weights, slopes, costs, signs };

    const isFree = (j: number): boolean => units[j] > 0 && (weights[j] !== 0 || costs[j] === 0);
    for (let k = active.length - 1; k >= 0; k--) if (!isFree(active[k])) this.drop(k);
    const had = new Set(active);
    for (let j = 0; j < units.length; j++) {
      if (!isFree(j) || had.has(j)) continue;
      this.take(j);
      if (active.length * active.length > SLICE / 10) yield 0;
    }

    for (let turn = 0, spent = 0; turn < TURNS_PER_WEIGHT * (units.length + 5); turn++) {
      spent += 2 * active.length * units.length;
      if (spent > SLICE) {
        spent = 0;
        yield active.length / (units.length + 1);
      }
      if (!this.descend(point)) continue;
      const [next, excess] = this.mostWanted(point);
      this.hasTie = next >= 0 && excess > -1000 * noise;
      // A second step mends the first one's rounding.
      if (excess <= noise && this.descend(point)) break;
      if (excess <= noise) continue;
      signs[next] = -Math.sign(slopes[next]);
      this.take(next);
    }
    return weights.map((weight, j) => weight * units[j]);
  }

  /** Heads for the bottom with these signs. False if a weight reached 0 first. */
  private descend({ weights, slopes, costs, signs }: Point): boolean {
    const { active } = this;
    const order = Int32Array.from(active);
    const step = new Float64Array(order.length);
    for (let k = 0; k < step.length; k++) step[k] = -slopes[order[k]] - costs[order[k]] * signs[order[k]];
    this.factor.solve(step);
    let [length, blocking] = [1, -1];
    for (let k = 0; k < step.length; k++) {
      const j = order[k];
      if (costs[j] > 0 && signs[j] * step[k] < 0 && -weights[j] / step[k] <= length)
        [length, blocking] = [Math.max(0, -weights[j] / step[k]), k];
    }
    for (let k = 0; k < step.length; k++) {
      step[k] = k === blocking ? -weights[order[k]] : length * step[k];
      weights[order[k]] += step[k];
    }
    addRows(this.hessian, { order, from: 0, to: order.length }, step, slopes);
    if (blocking >= 0) this.drop(blocking);
    return blocking < 0;
  }

  /** The weight outside the set whose slope is furthest above its threshold, and how far. */
  private mostWanted({ slopes, costs }: Point): [index: number, excess: number] {
    const isOutside = this.units.slice();
    for (const j of this.active) isOutside[j] = 0;
    let [index, excess] = [-1, -Infinity];
    for (let j = 0; j < slopes.length; j++)
      if (isOutside[j] && Math.abs(slopes[j]) - costs[j] > excess)
        [index, excess] = [j, Math.abs(slopes[j]) - costs[j]];
    return [index, excess];
  }

  private take(j: number): void {
    const { data, width } = this.hessian;
    this.factor.append(new Float64Array(this.active.map((i) => data[j * width + i])));
    this.active.push(j);
  }

  private drop(place: number): void {
    this.factor.remove(place);
    this.active.splice(place, 1);
  }
}

interface Point {
  weights: Float64Array;
  /** Of the quadratic alone. */
  slopes: Float64Array;
  costs: Float64Array;
  /** The side of 0 that each active weight keeps to. */
  signs: Float64Array;
}
