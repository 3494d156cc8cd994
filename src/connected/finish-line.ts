import { formatCount, formatNumber, formatPercent, listed } from "../math/format";
import { type Arrival, areTied } from "../training/arrival";
import { CLOSE } from "../training/diagnosis/tolerance";
import type { Curve } from "../worker/jobs/run-jobs";

// All that the cards, the table and the loss chart say about the race's finish line.

export type Racer = Pick<Curve, "status" | "final" | "arrival" | "updatesPerEpoch">;

/** What the runs race towards. */
const GOALS: Record<Arrival["goal"], string> = {
  best: "the best",
  linear: "the linear model",
  lowest: "the lowest",
};

const isOut = ({ status, arrival }: Racer): boolean => arrival?.isOut ?? status === "diverged";

/** Null for a run that is still training, or that has diverged or is bound to. */
const arrivalOf = (racer: Racer): Arrival | null => (isOut(racer) ? null : racer.arrival);

/** "Within 1%", or null where the line is elsewhere: for a perfect fit, or among outliers. */
function marginOf({ final }: Racer, { line, ratio, goal }: Arrival): string | null {
  if (goal === "lowest") return null;
  return Math.abs((line * ratio) / final - 1 - CLOSE) < 1e-9 ? `Within ${formatPercent(CLOSE)}` : null;
}

/** What the line is: "Within 1% of the best loss". */
export function goalOf(racer: Racer): string {
  if (racer.arrival?.goal === "linear") return "The linear model’s loss";
  if (racer.arrival?.goal === "lowest") return "Finish line";
  const margin = racer.arrival && marginOf(racer, racer.arrival);
  return margin ? `${margin} of the best loss` : "Reaches the best loss";
}

/** How far off a run ended, in brief and in full. */
function shortfall({ ratio, gap, goal }: Arrival): { brief: string; full: string } {
  if (goal === "lowest") {
    const brief = `${formatNumber(gap, 2)} above`;
    return { brief, full: `${brief} ${GOALS[goal]}` };
  }
  if (ratio >= 2 && ratio < 1e6) {
    const times = formatNumber(ratio, 2);
    return { brief: `${times} times ${GOALS[goal]}`, full: `Ends at ${times}× ${GOALS[goal]}` };
  }
  const brief = `${ratio < 2 ? formatPercent(ratio - 1) : "far"} above`;
  return { brief, full: `Ends ${brief} ${GOALS[goal]}` };
}

/** The shortest form: "epoch 828", or "24% above". */
export function finishLabel(racer: Racer): string | null {
  const arrival = arrivalOf(racer);
  return (
    arrival && (arrival.epoch === null ? shortfall(arrival).brief : `epoch ${formatCount(arrival.epoch)}`)
  );
}

const offBy = ({ goal, gap, ratio }: Arrival): number => (goal === "lowest" ? gap : ratio - 1);

export function tie(one: Racer, other: Racer): boolean {
  const [a, b] = [arrivalOf(one), arrivalOf(other)];
  if (!a || !b) return false;
  if (a.epoch === null && b.epoch === null) return areTied(offBy(a), offBy(b));
  return a.epoch !== null && b.epoch !== null && areTied(a.epoch, b.epoch);
}

/** Whether a run did better than a rival whose race is over. */
function beats(own: Arrival, rival: Racer): boolean {
  const other = arrivalOf(rival);
  if (!other) return isOut(rival);
  if (own.epoch === null && other.epoch === null) return offBy(own) < offBy(other);
  return (own.epoch ?? Infinity) < (other.epoch ?? Infinity);
}

export interface Finish {
  /** Null if it ended short of the line. */
  epoch: number | null;
  /** For a card: "Within 1% at epoch 828". */
  headline: string;
  /** For the table: "Epoch 828, a tie". */
  short: string;
  /** Under the headline: the updates, where the runs' epochs hold different numbers of them, and a network's lead. */
  detail: string;
  tiedWith: string | null;
  /** Of every rival, and by more than a tie. */
  isAhead: boolean;
}

/** How a run finished, beside its `rivals`. */
export function describeFinish(racer: Racer, rivals: { name: string; result: Racer }[]): Finish | null {
  const arrival = arrivalOf(racer);
  if (!arrival) return null;
  const { epoch } = arrival;
  const tiedWith = listed(rivals.filter(({ result }) => tie(racer, result)).map(({ name }) => name)) || null;
  const count = (epoch ?? 0) * racer.updatesPerEpoch;
  const batchesDiffer = rivals.some(({ result }) => result.updatesPerEpoch !== racer.updatesPerEpoch);
  const updates =
    epoch !== null && batchesDiffer ? `${formatCount(count)} update${count === 1 ? "" : "s"}` : null;
  const feat =
    arrival.goal === "linear" ? `Passes ${GOALS.linear}’s loss` : (marginOf(racer, arrival) ?? "Arrives");
  const [headline, label] =
    epoch === null
      ? [shortfall(arrival).full, shortfall(arrival).brief]
      : [`${feat} at epoch ${formatCount(epoch)}`, `Epoch ${formatCount(epoch)}`];
  const short = [label, updates, tiedWith && "a tie"].filter(Boolean).join(", ");
  const isAhead = rivals.length > 0 && !tiedWith && rivals.every(({ result }) => beats(arrival, result));
  // On a shape that no line can part, every run passes the linear model at once, and the race is in what follows.
  const lead =
    arrival.goal === "linear" && epoch !== null && `ends ${formatPercent(1 - arrival.ratio)} below it`;
  const detail = [updates && `after ${updates}`, lead].filter(Boolean).join(", ");
  return { epoch, headline, short, detail, tiedWith, isAhead };
}
