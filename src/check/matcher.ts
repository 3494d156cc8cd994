import { range } from "d3-array";
import { amplifiesRounding } from "../export/rounding";
import type { Work } from "../math/work";
import { totalEpochs } from "../training/run-settings";
import type { Trace } from "../training/trace";
import { marginOf, numberOf, type Printed } from "./printed/columns";
import { epochOf, type Printing } from "./printings";
import { programOf } from "./program";
import { Rerun } from "./rerun";

/** How far a program, under a printing, accounts for the printed losses. */
export interface Match {
  rerun: Rerun;
  printing: Printing;
  /** How many losses agree, from the first on. */
  agreed: number;
  /** Whether the next one contradicts it. */
  parts: boolean;
}

/** How far rounding may move a correct program's loss, as a share of it. */
const TOLERANCE = { single: 1e-5, double: 1e-9 };
/** A loss below this share of the first is lost in rounding. */
const NOISE = 1e-13;
const LARGEST_SINGLE = 3.4e38;
/** Fewer agreements than this may be chance. */
export const CONVINCING = 3;
const LONG_AGREEMENT = 10;
/** In slacks. So near the best loss, only a digit or two are left to tell programs apart. */
const AT_THE_BEST = 10;

/** The printed losses, and the run that they are held against. */
export class Matcher {
  readonly losses: number[];
  /** The place of the first that is not a number, or −1. */
  readonly overflow: number;
  readonly total: number;
  private readonly slacks: number[];

  constructor(
    readonly printed: Printed,
    readonly trace: Trace,
    tolerance = TOLERANCE.single,
    /** The run's own program. */
    readonly own = new Rerun(programOf(trace.task, trace.run), trace.losses),
  ) {
    this.losses = printed.texts.map(numberOf);
    this.overflow = this.losses.findIndex((loss) => !Number.isFinite(loss));
    this.total = totalEpochs(trace.run.stages);
    const floor = NOISE * trace.losses[0];
    this.slacks = printed.texts.map(
      (text, k) => marginOf(text) + tolerance * Math.abs(this.losses[k]) + floor,
    );
  }

  /** The same, with no room left for single precision. */
  inDoublePrecision(): Matcher {
    return new Matcher(this.printed, this.trace, TOLERANCE.double, this.own);
  }

  /** How far the k-th loss may be from the true one. */
  slack(k: number): number {
    return this.slacks[k];
  }

  /** What a program would print in the k-th place. */
  *expected(rerun: Rerun, printing: Printing, k: number): Work<number> {
    const epoch = epochOf(printing, k);
    return epoch < 0 ? NaN : printing.form.print(yield* rerun.lossAt(epoch, printing.measure));
  }

  /** Trains only as far as the losses agree, and no further than the run goes. */
  *match(rerun: Rerun, printing: Printing): Work<Match> {
    let agreed = 0;
    for (; agreed < this.losses.length && epochOf(printing, agreed) <= this.total; agreed++) {
      const hasLoss = epochOf(printing, agreed) >= (printing.measure === "whole" ? 0 : 1);
      if (!hasLoss || !this.agrees(agreed, yield* this.expected(rerun, printing, agreed)))
        return { rerun, printing, agreed, parts: true };
    }
    return { rerun, printing, agreed, parts: false };
  }

  /** How many different finite numbers a match accounts for. */
  variety({ agreed }: Match): number {
    return new Set(this.losses.slice(0, agreed).filter(Number.isFinite)).size;
  }

  /** The places where a match says something of the way down. Any program that converges prints the best loss. */
  private telling({ printing, agreed }: Match): number[] {
    const best = printing.form.print([this.trace.task.reference?.loss ?? 0, 0]);
    return range(agreed).filter(
      (k) => Number.isFinite(this.losses[k]) && Math.abs(this.losses[k] - best) > AT_THE_BEST * this.slack(k),
    );
  }

  isVaried(match: Match): boolean {
    return new Set(this.telling(match).map((k) => this.losses[k])).size >= CONVINCING;
  }

  /** Whether the run, having agreed for so long, may have parted from a correct program by rounding alone. */
  mayHaveDrifted(match: Match): boolean {
    return match.parts && amplifiesRounding(this.trace) && this.variety(match) >= LONG_AGREEMENT;
  }

  /** Whether a match ends at an overflow that is the formula's own: np.log(1 − p) fails once p rounds to 1. */
  mayTakeLogOfZero({ parts, agreed }: Match): boolean {
    return parts && this.trace.task.settings.loss === "log" && !Number.isFinite(this.losses[agreed]);
  }

  /** Whether it gets at least so many printed digits right that the run's own program gets wrong. */
  *explainsDigits(match: Match, wanted: number): Work<boolean> {
    const { printing } = match;
    let digits = 0;
    for (const k of this.telling(match)) {
      if (digits >= wanted) break;
      const loss = this.losses[k];
      const own = yield* this.expected(this.own, printing, k);
      const apart = Number.isNaN(own) ? Infinity : Math.abs(loss - own);
      digits += Math.log10(Math.max(1, Math.min(apart, Math.abs(loss)) / this.slack(k)));
    }
    return digits >= wanted;
  }

  private agrees(k: number, expected: number): boolean {
    const loss = this.losses[k];
    if (Number.isFinite(loss)) return Math.abs(loss - expected) <= this.slack(k);
    // A sum overflows before its mean does, and single precision long before double.
    const largest = this.overflow >= CONVINCING ? LARGEST_SINGLE : Number.MAX_VALUE;
    return !(expected < largest / (4 * this.trace.task.moments.train.count));
  }
}
