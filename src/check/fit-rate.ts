import { range } from "d3-array";
import { roundTo } from "../math/format";
import { magnitude } from "../math/portable";
import type { Work } from "../math/work";
import { CONVINCING, type Evidence } from "./evidence";
import { atRate, withRate } from "./program";
import { epochOf, type Reading } from "./readings";
import { Rerun, rerunOf } from "./rerun";

const DECADES = 4;
const MOST_DIGITS = 6;
/** How many dips in the misfit are followed down, and for how many steps. */
const DIPS = 4;
const STEPS = 30;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
/** The misfit of a loss that overflows on one side only. */
const FAR = 1e6;

/** The rates that people type, for some way on both sides of `rate`. */
export const roundRatesAround = (rate: number): number[] =>
  range(magnitude(rate) - DECADES, magnitude(rate) + DECADES + 1).flatMap((power) =>
    [1, 2, 3, 5].map((lead) => Number(`${lead}e${power}`)),
  );

/** The rates that bring the first few losses nearest to those printed, each to one digit, then two, and so on. */
export function* fittedRates(evidence: Evidence, readings: Reading[]): Work<number[]> {
  const { program } = evidence.own;
  const rates = roundRatesAround(program.run.stages[0].rate);
  const dips: { reading: Reading; k: number; misfit: number }[] = [];
  for (const reading of readings) {
    // No rate changes the loss at the start.
    if (epochOf(reading, 0) <= 0 && (yield* evidence.match(evidence.own, reading)).agreed === 0) continue;
    const misfits: number[] = [];
    for (const rate of rates)
      misfits.push(yield* misfitOf(evidence, rerunOf(atRate(program, rate)), reading));
    for (const [k, misfit] of misfits.entries())
      if (misfit < misfits[k - 1] && misfit <= misfits[k + 1]) dips.push({ reading, k, misfit });
  }

  const start = evidence.trace.losses.subarray(0, 1);
  const found: number[] = [];
  for (const { reading, k } of dips.sort((a, b) => a.misfit - b.misfit).slice(0, DIPS)) {
    const misfitAt = (rate: number): Work<number> =>
      misfitOf(evidence, new Rerun(withRate(program, rate), start), reading);
    found.push(yield* lowest(misfitAt, rates[k - 1], rates[k + 1]));
  }
  return [
    ...new Set(range(1, MOST_DIGITS + 1).flatMap((digits) => found.map((rate) => roundTo(rate, digits)))),
  ];
}

function* misfitOf(evidence: Evidence, rerun: Rerun, reading: Reading): Work<number> {
  let sum = 0;
  for (const [k, loss] of evidence.losses.slice(0, CONVINCING).entries()) {
    if (!Number.isFinite(loss) || epochOf(reading, k) > evidence.total) break;
    const apart = Math.log((yield* evidence.expected(rerun, reading, k)) / loss);
    sum += Number.isFinite(apart) ? apart * apart : FAR;
  }
  return sum;
}

/** Golden-section search. */
function* lowest(height: (x: number) => Work<number>, from: number, to: number): Work<number> {
  let best = to - GOLDEN * (to - from);
  let least = yield* height(best);
  let [near, far] = [from, to];
  for (let step = 0; step < STEPS; step++) {
    const next = near + GOLDEN * (far - near);
    const value = yield* height(next);
    if (value < least) [near, best, least] = [best, next, value];
    else [near, far] = [next, near];
  }
  return best;
}
