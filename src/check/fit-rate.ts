import { pairs, range, sort } from "d3-array";
import { roundTo } from "../math/format";
import { magnitude } from "../math/portable";
import { addScaled, difference, dot } from "../math/vector";
import type { Work } from "../math/work";
import { CONVINCING, type Evidence } from "./evidence";
import { atRate, withRate } from "./program";
import { epochOf, type Reading } from "./readings";
import { Rerun, rerunOf } from "./rerun";

const DECADES = 4;
const MOST_DIGITS = 6;
/** How many dips in the misfit are followed down, for how many steps at most, and how many of their rates are kept. */
const DIPS = 24;
const STEPS = 10;
const KEPT = 4;
/** The gap to a loss that overflows on one side only. */
const FAR = 1000;

/** The rates that people type, for some way on both sides of `rate`. */
export const roundRatesAround = (rate: number): number[] =>
  range(magnitude(rate) - DECADES, magnitude(rate) + DECADES + 1).flatMap((power) =>
    [1, 2, 3, 5].map((lead) => Number(`${lead}e${power}`)),
  );

/** A rate, with the logarithm of each of its first few losses over the printed one. */
interface Probe {
  rate: number;
  gaps: Float64Array;
}

const misfitOf = ({ gaps }: Probe): number => dot(gaps, gaps);

/** The rates that bring the first few losses nearest to those printed, each to one digit, then two, and so on. */
export function* fittedRates(evidence: Evidence, readings: Reading[]): Work<number[]> {
  const { program } = evidence.own;
  const rates = roundRatesAround(program.run.stages[0].rate);
  const dips: { reading: Reading; ends: [Probe, Probe]; hope: number }[] = [];
  for (const reading of readings) {
    // No rate changes the loss at the start.
    if (epochOf(reading, 0) <= 0 && (yield* evidence.match(evidence.own, reading)).agreed === 0) continue;
    const probes: Probe[] = [];
    for (const rate of rates) probes.push(yield* probe(evidence, rerunOf(atRate(program, rate)), reading));
    for (const ends of pairs(probes)) {
      const guess = secant(...ends);
      if (isNear(guess, ends)) dips.push({ reading, ends, hope: misfitOf(guess) });
    }
  }

  const start = evidence.trace.losses.subarray(0, 1);
  const found: Probe[] = [];
  for (const { reading, ends } of sort(dips, ({ hope }) => hope).slice(0, DIPS))
    found.push(
      yield* lowest((rate) => probe(evidence, new Rerun(withRate(program, rate), start), reading), ends),
    );
  const best = sort(found, misfitOf).slice(0, KEPT);
  return [
    ...new Set(range(1, MOST_DIGITS + 1).flatMap((digits) => best.map(({ rate }) => roundTo(rate, digits)))),
  ];
}

function* probe(evidence: Evidence, rerun: Rerun, reading: Reading): Work<Probe> {
  const gaps = new Float64Array(CONVINCING);
  for (const [k, loss] of evidence.losses.slice(0, CONVINCING).entries()) {
    if (!Number.isFinite(loss) || epochOf(reading, k) > evidence.total) break;
    const gap = Math.log((yield* evidence.expected(rerun, reading, k)) / loss);
    gaps[k] = Number.isFinite(gap) ? gap : FAR;
  }
  return { rate: rerun.program.run.stages[0].rate, gaps };
}

/** The best fit on the straight line through two probes. */
function secant(a: Probe, b: Probe): Probe {
  const change = difference(b.gaps, a.gaps);
  const share = -dot(a.gaps, change) / dot(change, change);
  return { rate: a.rate + share * (b.rate - a.rate), gaps: addScaled(a.gaps.slice(), share, change) };
}

/** A curve's lowest point may lie between two probes, and their straight line's a little outside them. */
const isNear = ({ rate }: Probe, [low, high]: [Probe, Probe]): boolean =>
  rate > low.rate / 1.3 && rate < 1.3 * high.rate;

/** The secant method, for as long as it is getting somewhere. */
function* lowest(probeAt: (rate: number) => Work<Probe>, ends: [Probe, Probe]): Work<Probe> {
  let [best, second] = sort(ends, misfitOf);
  for (let step = 0; step < STEPS; step++) {
    const [guess, before] = [secant(best, second), misfitOf(second)];
    if (!isNear(guess, ends)) break;
    [best, second] = sort([best, yield* probeAt(guess.rate)], misfitOf);
    // The first steps may overshoot.
    if (step > 2 && misfitOf(second) > 0.9 * before) break;
  }
  return best;
}
