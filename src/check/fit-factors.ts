import { cross, groups, range, sort } from "d3-array";
import { roundTo } from "../math/format";
import { magnitude, powerOfTen } from "../math/portable";
import { difference, dot } from "../math/vector";
import type { Work } from "../math/work";
import { CONVINCING, type Matcher } from "./matcher";
import { epochOf, type Printing } from "./printings";
import { type Program, withRate } from "./program";
import { Rerun } from "./rerun";
import { timesGradient } from "./slips/factors";

const DECADES = 4;
/** With more digits or smaller sizes, two factors would follow the curves of other bugs, such as a clipped gradient. */
const MOST_DIGITS = { rate: 6, factor: 2 };
const SMALLEST_FACTOR = 0.1;
/** How many starts are followed down, for how many steps at most, and how many of their ends are kept. */
const STARTS = 24;
const STEPS = 10;
const KEPT = 4;
/** The share by which a figure is moved, to find the slopes. */
const NUDGE = 1e-6;
/** The gap to a loss that overflows on one side only. */
const FAR = 1000;

/** The rates that people type, for some way on both sides of `rate`. */
export const roundRatesAround = (rate: number): number[] =>
  range(magnitude(rate) - DECADES, magnitude(rate) + DECADES + 1).flatMap((power) =>
    [1, 2, 3, 5].map((lead) => Number(`${lead}e${power}`)),
  );

export function fittedRates(matcher: Matcher, printings: Printing[]): Work<number[][]> {
  const { program } = matcher.own;
  const starts = roundRatesAround(program.run.stages[0].rate).map((rate) => [rate]);
  return fitted(matcher, printings, starts, MOST_DIGITS.rate, ([rate]) => withRate(program, rate));
}

/** One factor for the weights' gradient, and one for the bias's. */
export function* fittedFactors(matcher: Matcher, printings: Printing[]): Work<number[][]> {
  const sizes = [-1, SMALLEST_FACTOR, 1, 10];
  const programOf = (factors: number[]): Program => timesGradient(matcher.own.program, () => factors);
  const found = yield* fitted(matcher, printings, cross(sizes, sizes), MOST_DIGITS.factor, programOf);
  return found.filter((factors) => factors.every((factor) => Math.abs(factor) >= SMALLEST_FACTOR));
}

/** Figures, with the logarithm of each of their first few losses over the printed one. */
interface Probe {
  figures: number[];
  printing: Printing;
  gaps: Float64Array;
}

const misfitOf = ({ gaps }: Probe): number => dot(gaps, gaps);

/** The figures that bring the first few losses nearest to those printed, each to one digit, then two, and so on. */
function* fitted(
  matcher: Matcher,
  printings: Printing[],
  starts: number[][],
  mostDigits: number,
  programOf: (figures: number[]) => Program,
): Work<number[][]> {
  function* probe(figures: number[], printing: Printing, rerun = new Rerun(programOf(figures))): Work<Probe> {
    const gaps = new Float64Array(CONVINCING * figures.length);
    for (const [k, loss] of matcher.losses.slice(0, gaps.length).entries()) {
      if (!Number.isFinite(loss) || epochOf(printing, k) > matcher.total) break;
      const gap = Math.log((yield* matcher.expected(rerun, printing, k)) / loss);
      gaps[k] = Number.isFinite(gap) ? gap : FAR;
    }
    return { figures, printing, gaps };
  }

  const reruns = starts.map((figures) => new Rerun(programOf(figures)));
  const ranked: { start: Probe; rank: number }[] = [];
  for (const printing of printings) {
    // No figure changes the loss at the start.
    if (epochOf(printing, 0) <= 0 && (yield* matcher.match(matcher.own, printing)).agreed === 0) continue;
    const probes: Probe[] = [];
    for (const [k, figures] of starts.entries()) probes.push(yield* probe(figures, printing, reruns[k]));
    ranked.push(...sort(probes, misfitOf).map((start, rank) => ({ start, rank })));
  }
  // Each printing's best start comes before any second best.
  ranked.sort((a, b) => a.rank - b.rank || misfitOf(a.start) - misfitOf(b.start));
  const ends: Probe[] = [];
  for (const { start } of ranked.slice(0, STARTS))
    ends.push(yield* lowest(start, (figures) => probe(figures, start.printing)));
  // Many starts lead to one end.
  const best = distinct(sort(ends, misfitOf), ({ figures }) => rounded(figures, 4)).slice(0, KEPT);
  const typed = cross(range(1, mostDigits + 1), best, (digits, { figures }) => rounded(figures, digits));
  return distinct(typed, (figures) => figures);
}

const rounded = (figures: number[], digits: number): number[] => figures.map((each) => roundTo(each, digits));

const distinct = <Item>(all: Item[], by: (item: Item) => number[]): Item[] =>
  groups(all, (item) => by(item).join()).map(([, [first]]) => first);

/** The Gauss–Newton method on one figure or two, for as long as it is getting somewhere. */
function* lowest(best: Probe, probeAt: (figures: number[]) => Work<Probe>): Work<Probe> {
  for (let step = 0, latest = best; step < STEPS; step++) {
    const { figures, gaps } = latest;
    const slopes: Float64Array[] = [];
    for (const [j, figure] of figures.entries())
      slopes.push(difference((yield* probeAt(figures.with(j, figure * (1 + NUDGE)))).gaps, gaps));
    const [u, v] = slopes;
    // Two factors lie in a narrow valley, so their first steps are damped, as in Levenberg's method.
    const damping = v ? powerOfTen(-1 - step) * (dot(u, u) + dot(v, v)) : 0;
    const [uu, ug] = [damping + dot(u, u), dot(u, gaps)];
    const [uv, vv, vg] = v ? [dot(u, v), damping + dot(v, v), dot(v, gaps)] : [0, 1, 0];
    const shares = [uv * vg - vv * ug, uv * ug - uu * vg].map((each) => (NUDGE * each) / (uu * vv - uv * uv));
    // No figure more than doubles or halves in a step.
    const reach = Math.max(1, ...shares.map((share) => Math.max(share, -2 * share)));
    latest = yield* probeAt(figures.map((figure, j) => figure * (1 + shares[j] / reach)));
    if (misfitOf(latest) < 0.95 * misfitOf(best)) best = latest;
    else if (!v) break;
  }
  return best;
}
