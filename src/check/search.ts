import { greatest, least } from "d3-array";
import { roundTo } from "../math/format";
import { asPart, type Work } from "../math/work";
import { fittedFactors, fittedRates, roundRatesAround } from "./fit-factors";
import { CONVINCING, type Match, type Matcher } from "./matcher";
import { AS_IT_IS, epochOf, type Numbering, numberingsFor, type Printing, printingsFor } from "./printings";
import { biasesOf, isFullBatch, withRate } from "./program";
import { Rerun } from "./rerun";
import { amongShuffles } from "./shuffling";
import { slipsFor } from "./slips";
import { feelsFactors, fittedSlip, rateSlip } from "./slips/factors";
import type { Slip } from "./slips/slip";

export interface Account extends Match {
  slips: Slip[];
}

export interface Conclusion {
  /** `explained`: each account gives these losses. `unsure`: so few digits may agree by chance. */
  kind: "same" | "explained" | "unsure" | "shuffled" | "unexplained";
  /** That of the run's own program. */
  match: Match;
  accounts: Account[];
}

/** The multiply-adds that one program may spend on reaching its second loss, where that is a long shot. */
const LONG_SHOT = { stride: 7e7, ownStride: 7e8, pair: 2e7, fit: 5e7 };

/** The printed digits that a slip must get right where the run gets them wrong. */
const DIGITS = { few: 4, rate: 6, shuffled: 6, many: 12 };
/** Any other split moves the losses a little, as these do. */
const OF_THE_SPLIT = ["scaledOnAll", "trainedOnAll", "validationLoss"];

/** Looks for the simplest program that prints these losses: the run's own, then one slip, another rate, two slips, and any two factors. */
export class Search {
  private readonly numberings: ReturnType<typeof numberingsFor>;
  private readonly printingsUnder: (numbering: Numbering) => Printing[];
  /** Accounts that fit, on too few digits. */
  private readonly doubtful: Account[] = [];

  constructor(private readonly matcher: Matcher) {
    this.numberings = numberingsFor(matcher.printed, matcher.own.program);
    this.printingsUnder = printingsFor(matcher.own.program);
  }

  *conclude(): Work<Conclusion> {
    const { matcher, numberings, doubtful } = this;
    const { program } = matcher.own;
    const match = yield* asPart(this.bestOwnMatch(), 0, 0.1);
    const found = (kind: Conclusion["kind"], accounts: Account[] = []): Conclusion => ({
      kind,
      match,
      accounts,
    });
    if (!match.parts || matcher.mayHaveDrifted(match)) return found(match.parts ? "unexplained" : "same");

    const { singles, pairs } = slipsFor(program);
    let accounts = yield* asPart(this.accountsBy(singles, numberings.usual), 0.1, 0.5);
    if (accounts.length > 0) return found("explained", yield* this.withLikeRates(accounts));

    const rates = this.atRates(roundRatesAround(program.run.stages[0].rate));
    accounts = yield* asPart(this.accountsBy(rates, numberings.usual), 0.5, 0.7);
    if (accounts.length > 1) return found("unsure", accounts);
    if (accounts.length === 0 && !isFullBatch(program)) {
      const printings = this.worthTrying(numberings.likely, LONG_SHOT.stride);
      const among = yield* asPart(amongShuffles(matcher, printings), 0.7, 0.8);
      if (among) return { ...found("shuffled"), match: among };
    }
    if (accounts.length === 0)
      accounts = yield* this.firstOf(fittedRates, ([rate]) => rateSlip(rate), DIGITS.rate);
    if (accounts.length === 0 && doubtful.length === 0 && this.affords(match.printing, LONG_SHOT.pair)) {
      accounts = yield* asPart(this.accountsBy(pairs, numberings.likely), 0.8, 1);
      if (accounts.length === 0 && feelsFactors(program) && biasesOf(program.model).length > 0)
        accounts = yield* this.firstOf(fittedFactors, fittedSlip, DIGITS.many);
    }
    if (accounts.length > 0) return found("explained", accounts);
    return doubtful.length > 0 ? found("unsure", simplest(doubtful)) : found("unexplained");
  }

  /** Slips so slight that they pass for single precision, unless they get the last digits right as well. */
  *slightSlips(printing: Printing): Work<Account[]> {
    const { matcher } = this;
    const match = yield* matcher.match(matcher.own, printing);
    if (!match.parts || matcher.mayHaveDrifted(match)) return [];
    return yield* this.accountsBy(slipsFor(matcher.own.program).singles, [printing.numbering], DIGITS.few);
  }

  /**
   * Whether half the rate would have printed other losses. If not, their agreement says nothing of the training.
   * Where the epochs are a guess, half the rate may have had twice as many.
   */
  *wouldShowHalving(match: Match): Work<boolean> {
    const [{ program }, { printing }] = [match.rerun, match];
    if (isGuess(printing) && !this.matcher.isVaried(match)) return false;
    const halved = new Rerun(withRate(program, program.run.stages[0].rate / 2));
    for (const times of isGuess(printing) ? [1, 2] : [1]) {
      const numbering = { labelOf: (k: number) => times * printing.numbering.labelOf(k) };
      const { parts, agreed } = yield* this.matcher.match(halved, { ...printing, numbering });
      if (!parts && agreed >= times) return false;
    }
    return true;
  }

  /** The printing under which the run's own program agrees longest. A far-fetched one must agree convincingly. */
  private *bestOwnMatch(): Work<Match> {
    const { matcher } = this;
    let best: Match | undefined;
    for (const numbering of this.numberings.all) {
      for (const printing of this.worthTrying([numbering], LONG_SHOT.ownStride)) {
        const match = yield* matcher.match(matcher.own, printing);
        const isPlain = printing.form === AS_IT_IS && !isGuess(printing);
        const enough = isPlain ? 1 : Math.min(CONVINCING, matcher.losses.length);
        if (best && matcher.variety(match) < enough) continue;
        if (!match.parts) return match;
        if (!best || match.agreed > best.agreed) best = match;
      }
      yield 0;
    }
    return best as Match;
  }

  /** The simplest accounts that these slips give, under the first numbering that has any. */
  private *accountsBy(candidates: Slip[][], numberings: Numbering[], digits?: number): Work<Account[]> {
    const { matcher } = this;
    const suspects: Pick<Account, "slips" | "rerun">[] = [];
    for (const slips of candidates) {
      for (const program of slips.reduce((made, { make }) => made.flatMap(make), [matcher.own.program])) {
        suspects.push({ slips, rerun: new Rerun(program) });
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
    { slips, rerun }: Pick<Account, "slips" | "rerun">,
    numbering: Numbering,
    digits?: number,
  ): Work<Account | undefined> {
    const { matcher } = this;
    for (const printing of this.worthTrying([numbering], LONG_SHOT.stride, rerun)) {
      // Half the mean with a doubled loss is no other reduction: it is a missing 2.
      if (printing.form.rescales && rerun.program.reports.reduction !== matcher.own.program.reports.reduction)
        continue;
      const account = { ...(yield* matcher.match(rerun, printing)), slips };
      if (yield* this.convinces(account, digits)) return account;
      if (!account.parts && account.agreed > 0 && !isGuess(printing) && !digits) this.doubtful.push(account);
    }
    return undefined;
  }

  private *convinces(match: Account, digits?: number): Work<boolean> {
    const { matcher } = this;
    const { program } = matcher.own;
    if (match.agreed < 2) return false;
    if (match.parts) {
      // A program that turns chaotic, or whose formula for the loss fails, can be followed only so far.
      const isExcused = matcher.mayHaveDrifted(match) || matcher.mayTakeLogOfZero(match);
      return isExcused && (yield* matcher.explainsDigits(match, DIGITS.many));
    }
    const isVaried = matcher.isVaried(match);
    const wanted = match.slips.some(({ finding }) => OF_THE_SPLIT.includes(finding.kind))
      ? DIGITS.many
      : digits;
    if (wanted) return isVaried && (yield* matcher.explainsDigits(match, wanted));
    // Another order of batches moves every loss a little, as some slips do.
    if (!isFullBatch(program)) return yield* matcher.explainsDigits(match, DIGITS.shuffled);
    return isVaried || (yield* matcher.explainsDigits(match, DIGITS.few));
  }

  /** A gradient that is off by a factor cannot be told from a rate that is. */
  private *withLikeRates(accounts: Account[]): Work<Account[]> {
    const { rate } = this.matcher.own.program.run.stages[0];
    const rates = accounts.flatMap(({ slips: [{ asRate }] }) => (asRate ? roundTo(asRate * rate, 12) : []));
    const alike = yield* this.accountsBy(this.atRates(rates), [accounts[0].printing.numbering]);
    return simplest([...accounts, ...alike]);
  }

  /** The account by the first fitted figures that give one. The fewest digits that fit are the ones that were typed. */
  private *firstOf(
    fit: typeof fittedRates,
    slipOf: (figures: number[]) => Slip,
    digits: number,
  ): Work<Account[]> {
    const { likely } = this.numberings;
    const quick = likely
      .flatMap(this.printingsUnder)
      .filter((printing) => this.affords(printing, LONG_SHOT.fit));
    for (const figures of yield* fit(this.matcher, quick)) {
      const accounts = yield* this.accountsBy([[slipOf(figures)]], likely, digits);
      if (accounts.length > 0) return accounts;
    }
    return [];
  }

  private atRates(rates: number[]): Slip[][] {
    const own = this.matcher.own.program.run.stages[0].rate;
    return rates.filter((rate) => rate !== own).map((rate) => [rateSlip(rate)]);
  }

  /** Whether a program gets to its second loss within a budget. */
  private affords(printing: Printing, budget: number, { cost } = this.matcher.own): boolean {
    return epochOf(printing, Math.min(1, this.matcher.losses.length - 1)) * cost <= budget;
  }

  /** A guess at the numbering is worth only so much work. */
  private worthTrying(numberings: Numbering[], budget: number, rerun?: Rerun): Printing[] {
    return numberings
      .flatMap(this.printingsUnder)
      .filter((printing) => !isGuess(printing) || this.affords(printing, budget, rerun));
  }
}

const isGuess = ({ numbering: { stride = 1 } }: Printing): boolean => stride > 1;

/** Of those that agree longest, the ones that assume least. Printing before or after the update are equally likely. */
function simplest(accounts: Account[]): Account[] {
  const reach = ({ parts, agreed }: Account): number => (parts ? agreed : Infinity);
  const size = ({ slips, printing }: Account): number => slips.length + Number(printing.form !== AS_IT_IS);
  const furthest = reach(greatest(accounts, reach) as Account);
  const longest = accounts.filter((account) => reach(account) === furthest);
  const fewest = size(least(longest, size) as Account);
  return longest.filter((account) => size(account) === fewest);
}
