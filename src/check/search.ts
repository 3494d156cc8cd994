import { greatest, least } from "d3-array";
import { roundTo } from "../math/format";
import { asPart, type Work } from "../math/work";
import { CONVINCING, type Evidence, type Match } from "./evidence";
import { fittedRates, roundRatesAround } from "./fit-rate";
import { isFullBatch } from "./program";
import { AS_IT_IS, epochOf, type Numbering, numberingsFor, type Reading, readingsFor } from "./readings";
import { type Rerun, rerunOf } from "./rerun";
import { amongShuffles } from "./shuffling";
import { slipsFor } from "./slips";
import { rateSlip } from "./slips/factors";
import type { Slip } from "./slips/slip";

export interface Account extends Match {
  slips: Slip[];
}

export type Conclusion =
  /** The run's own program gives these losses, or those that agree before it parts from them. */
  | { kind: "same" | "drifted" | "unexplained"; match: Match }
  /** Each account gives these losses. They are `unsure` where so few digits may agree by chance. */
  | { kind: "explained" | "unsure"; accounts: Account[]; match: Match }
  | { kind: "shuffled"; match: Match; tested: number };

/** The multiply-adds that one program may spend on reaching its second loss, where that is a long shot. */
const LONG_SHOT = { stride: 7e7, ownStride: 7e8, pair: 2e7, fit: 5e7 };

/** The printed digits that a slip must get right where the run gets them wrong. */
const DIGITS = { few: 4, fitted: 6, shuffled: 6, beforeParting: 12 };

interface Suspect {
  slips: Slip[];
  rerun: Rerun;
}

/** Looks for the simplest program that prints these losses: the run's own, then one slip, another rate, and two slips. */
export class Search {
  private readonly numberings: ReturnType<typeof numberingsFor>;
  private readonly readingsUnder: (numbering: Numbering) => Reading[];
  /** Accounts that fit, on too little evidence. */
  private readonly doubtful: Account[] = [];

  constructor(private readonly evidence: Evidence) {
    this.numberings = numberingsFor(evidence.printed, evidence.own.program);
    this.readingsUnder = readingsFor(evidence.own.program);
  }

  *conclude(): Work<Conclusion> {
    const { evidence, numberings, doubtful } = this;
    const { program } = evidence.own;
    const match = yield* asPart(this.bestOwnMatch(), 0, 0.1);
    if (!match.parts) return { kind: "same", match };
    if (evidence.mayHaveDrifted(match)) return { kind: "drifted", match };

    const { singles, pairs } = slipsFor(program);
    const slips = yield* asPart(this.accountsBy(singles, numberings.usual), 0.1, 0.5);
    if (slips.length > 0) return { kind: "explained", accounts: yield* this.withLikeRates(slips), match };

    const rates = this.atRates(roundRatesAround(program.run.stages[0].rate));
    let accounts = yield* asPart(this.accountsBy(rates, numberings.usual), 0.5, 0.7);
    if (accounts.length > 1) return { kind: "unsure", accounts, match };
    if (accounts.length === 0 && !isFullBatch(program)) {
      const among = yield* asPart(
        amongShuffles(evidence, this.worthTrying(numberings.likely, LONG_SHOT.stride)),
        0.7,
        0.8,
      );
      if (among)
        return {
          kind: "shuffled",
          match: yield* evidence.match(evidence.own, among.reading),
          tested: among.tested,
        };
    }
    if (accounts.length === 0) accounts = yield* asPart(this.accountsByFittedRate(), 0.8, 0.9);
    if (accounts.length === 0 && doubtful.length === 0 && this.affords(match.reading, LONG_SHOT.pair))
      accounts = yield* asPart(this.accountsBy(pairs, numberings.likely), 0.9, 1);
    if (accounts.length > 0) return { kind: "explained", accounts, match };
    return doubtful.length > 0
      ? { kind: "unsure", accounts: simplest(doubtful), match }
      : { kind: "unexplained", match };
  }

  /** Slips so slight that they pass for single precision, unless they get the last digits right as well. */
  *slightSlips(reading: Reading): Work<Conclusion | null> {
    const { evidence } = this;
    const match = yield* evidence.match(evidence.own, reading);
    if (!match.parts || evidence.mayHaveDrifted(match)) return null;
    const { singles } = slipsFor(evidence.own.program);
    const accounts = yield* this.accountsBy(singles, [reading.numbering], DIGITS.few);
    return accounts.length > 0 ? { kind: "explained", accounts, match } : null;
  }

  /** The reading under which the run's own program agrees longest. A far-fetched one must agree convincingly. */
  private *bestOwnMatch(): Work<Match> {
    const { evidence } = this;
    let best: Match | undefined;
    for (const numbering of this.numberings.all) {
      for (const reading of this.worthTrying([numbering], LONG_SHOT.ownStride)) {
        const match = yield* evidence.match(evidence.own, reading);
        const isPlain = reading.form === AS_IT_IS && !isGuess(reading);
        const enough = isPlain ? 1 : Math.min(CONVINCING, evidence.losses.length);
        if (best && evidence.variety(match) < enough) continue;
        if (!match.parts) return match;
        if (!best || match.agreed > best.agreed) best = match;
      }
      yield 0;
    }
    return best as Match;
  }

  /** The simplest accounts that these slips give, under the first numbering that has any. */
  private *accountsBy(candidates: Slip[][], numberings: Numbering[], digits?: number): Work<Account[]> {
    const { evidence } = this;
    const suspects: Suspect[] = [];
    for (const slips of candidates) {
      for (const program of slips.reduce((made, { make }) => made.flatMap(make), [evidence.own.program])) {
        suspects.push({ slips, rerun: rerunOf(program) });
        yield 0;
      }
    }
    for (const [n, numbering] of numberings.entries()) {
      const accounts: Account[] = [];
      for (const [k, suspect] of suspects.entries()) {
        const [from, to] = [k, k + 1].map((done) => (n + done / suspects.length) / numberings.length);
        const account = yield* asPart(this.accountBy(suspect, numbering, digits), from, to);
        if (account) accounts.push(account);
        yield to;
      }
      if (accounts.length > 0) return simplest(accounts);
    }
    return [];
  }

  private *accountBy(
    { slips, rerun }: Suspect,
    numbering: Numbering,
    digits?: number,
  ): Work<Account | undefined> {
    const { evidence } = this;
    for (const reading of this.worthTrying([numbering], LONG_SHOT.stride, rerun)) {
      const account = { ...(yield* evidence.match(rerun, reading)), slips };
      if (yield* this.convinces(account, digits)) return account;
      if (!account.parts && account.agreed > 0 && !isGuess(reading) && !digits) this.doubtful.push(account);
    }
    return undefined;
  }

  private *convinces(match: Match, digits?: number): Work<boolean> {
    const { evidence } = this;
    const { program } = evidence.own;
    if (match.agreed < 2) return false;
    if (match.parts) {
      // A program that turns chaotic, or whose formula for the loss fails, can be followed only so far.
      const isExcused = evidence.mayHaveDrifted(match) || evidence.mayTakeLogOfZero(match);
      return isExcused && (yield* evidence.explainsDigits(match, DIGITS.beforeParting));
    }
    const isVaried = new Set(evidence.telling(match).map((k) => evidence.losses[k])).size >= CONVINCING;
    if (digits) return isVaried && (yield* evidence.explainsDigits(match, digits));
    // Another order of batches moves every loss a little, as some slips do.
    if (!isFullBatch(program)) return yield* evidence.explainsDigits(match, DIGITS.shuffled);
    return isVaried || (yield* evidence.explainsDigits(match, DIGITS.few));
  }

  /** A gradient that is off by a factor cannot be told from a rate that is. */
  private *withLikeRates(accounts: Account[]): Work<Account[]> {
    const { rate } = this.evidence.own.program.run.stages[0];
    const rates = accounts.flatMap(({ slips: [{ asRate }] }) => (asRate ? roundTo(asRate * rate, 12) : []));
    const alike = yield* this.accountsBy(this.atRates(rates), [accounts[0].reading.numbering]);
    return simplest([...accounts, ...alike]);
  }

  private *accountsByFittedRate(): Work<Account[]> {
    const { evidence, numberings } = this;
    const readings = numberings.likely.flatMap(this.readingsUnder);
    const quick = readings.filter((reading) => this.affords(reading, LONG_SHOT.fit));
    // The fewest digits that fit are the ones that were typed.
    for (const slips of this.atRates(yield* fittedRates(evidence, quick))) {
      const accounts = yield* this.accountsBy([slips], numberings.likely, DIGITS.fitted);
      if (accounts.length > 0) return accounts;
    }
    return [];
  }

  private atRates(rates: number[]): Slip[][] {
    const { program } = this.evidence.own;
    return rates
      .filter((rate) => rate !== program.run.stages[0].rate)
      .map((rate) => [rateSlip(program, rate)]);
  }

  /** Whether a program gets to its second loss within a budget. */
  private affords(reading: Reading, budget: number, { cost } = this.evidence.own): boolean {
    return epochOf(reading, Math.min(1, this.evidence.losses.length - 1)) * cost <= budget;
  }

  /** A guess at the numbering is worth only so much work. */
  private worthTrying(numberings: Numbering[], budget: number, rerun?: Rerun): Reading[] {
    return numberings
      .flatMap(this.readingsUnder)
      .filter((reading) => !isGuess(reading) || this.affords(reading, budget, rerun));
  }
}

const isGuess = ({ numbering: { stride = 1 } }: Reading): boolean => stride > 1;

/** Of those that agree longest, the ones that assume least. */
function simplest(accounts: Account[]): Account[] {
  const reach = ({ parts, agreed }: Account): number => (parts ? agreed : Infinity);
  const size = ({ slips, reading }: Account): number => slips.length + reading.findings.length;
  const furthest = reach(greatest(accounts, reach) as Account);
  const longest = accounts.filter((account) => reach(account) === furthest);
  const fewest = size(least(longest, size) as Account);
  return longest.filter((account) => size(account) === fewest);
}
