import { range } from "d3-array";
import { thin } from "../math/thin";
import type { Work } from "../math/work";
import type { Trace } from "../training/trace";
import { Evidence, type Match } from "./evidence";
import type { Printed } from "./printed/columns";
import { AS_IT_IS, epochOf, type Reading } from "./readings";
import { type Conclusion, Search } from "./search";
import { type Parting, type Verdict, verdictOn } from "./verdict";

/** Losses by epoch, thinned for drawing. */
export interface Line {
  xs: Float64Array;
  ys: Float64Array;
}

export interface CodeCheck extends Verdict {
  yours: Line;
  own: Line;
  /** The losses of the program that explains them, where those are not the run's. */
  slip: (Line & { name: string }) | null;
  partsAt: number | null;
  /** The epoch of the first printed loss that is not a number. */
  overflowsAt: number | null;
}

const MOST_BUCKETS = 500;

/** Finds out what a student's own program does, from the losses that it printed. */
export function* checkLosses(printed: Printed, trace: Trace): Work<CodeCheck> {
  const evidence = new Evidence(printed, trace);
  const conclusion = yield* new Search(evidence).conclude();
  if (conclusion.kind !== "same" && conclusion.kind !== "drifted")
    return yield* present(conclusion, evidence);
  const strict = evidence.inDoublePrecision();
  const slight = yield* new Search(strict).slightSlips(conclusion.match.reading);
  return yield* slight ? present(slight, strict) : present(conclusion, evidence);
}

function* present(conclusion: Conclusion, evidence: Evidence): Work<CodeCheck> {
  const account = conclusion.kind === "explained" ? conclusion.accounts[0] : undefined;
  const { reading } = account ?? conclusion.match;
  const isExplained = account !== undefined || conclusion.kind === "same";
  const asPrinted = isExplained ? { ...reading, form: AS_IT_IS } : reading;
  const parting = conclusion.kind === "shuffled" ? null : yield* partingUnder(asPrinted, evidence);

  const { losses, overflow } = evidence;
  const epochs = losses.map((_, k) => epochOf(reading, k));
  const end = Math.min(evidence.total, epochs.at(overflow) ?? 0);
  const name = account?.slips.at(-1)?.name ?? (isExplained ? reading.form.finding?.name : undefined);
  const explaining = account ?? conclusion.match;
  const explainedTo = Math.min(end, epochOf(reading, Math.max(0, explaining.agreed - 1)));
  return {
    ...verdictOn(conclusion, evidence, parting),
    yours: lineThrough(epochs, losses),
    own: lineThrough(range(end + 1), evidence.trace.losses),
    slip: name ? { ...(yield* lineOf(explaining, explainedTo)), name } : null,
    partsAt: parting?.epoch ?? null,
    overflowsAt: epochs[overflow] ?? null,
  };
}

function* partingUnder(reading: Reading, evidence: Evidence): Work<Parting | null> {
  const { agreed, parts } = yield* evidence.match(evidence.own, reading);
  if (!parts) return null;
  const own = yield* evidence.expected(evidence.own, reading, agreed);
  return { epoch: epochOf(reading, agreed), yours: evidence.losses[agreed], own };
}

function* lineOf({ rerun, reading }: Match, end: number): Work<Line> {
  const epochs = range(end + 1);
  const losses: number[] = [];
  for (const epoch of epochs) losses.push(reading.form.print(yield* rerun.lossAt(epoch, reading.measure)));
  return lineThrough(epochs, losses);
}

function lineThrough(epochs: number[], losses: ArrayLike<number>): Line {
  const finite = range(epochs.length).filter((k) => Number.isFinite(losses[k]));
  const values = finite.map((k) => losses[k]);
  // Early epochs stay apart, for a logarithmic axis.
  const kept = thin(values, 0, values.length - 1, (k) => Math.min(k / 20, values.length / MOST_BUCKETS));
  return {
    xs: Float64Array.from(kept, (k) => epochs[finite[k]]),
    ys: Float64Array.from(kept, (k) => values[k]),
  };
}
