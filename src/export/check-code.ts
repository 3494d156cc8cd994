import { formatCount, formatNumber } from "../math/format";
import { asPart, type Work } from "../math/work";
import { Trace } from "../training/trace";
import { type Printed, parsePrinted } from "./printed-losses";
import { amplifiesRounding } from "./rounding";
import { type Slip, slipsFor } from "./slips";

export interface CodeCheck {
  /** The finite losses that were printed, and their epochs. */
  epochs: number[];
  losses: number[];
  partsAt: number | null;
  sentence: string;
}

/** One account of the printed losses: which epoch the k-th belongs to, and what the program does differently. */
interface Reading {
  epochOf(k: number): number;
  slip: Slip;
}

/** How many losses agree with a reading from the first on, and whether the next one contradicts it. */
interface Match {
  agreed: number;
  parts: boolean;
}

/** Leaves room for single precision. */
const TOLERANCE = 1e-5;
/** Fewer agreements than this may be chance. */
const CONVINCING = 3;
const USUAL_STRIDES = [2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1e3, 2e3, 5e3, 1e4, 5e4, 1e5];

/** Compares the losses that a student's own program printed with a run's. */
export function* checkLosses(text: string, trace: Trace): Work<CodeCheck> {
  const printed = parsePrinted(text);
  const reruns = new Map([[1, trace]]);
  function* match(reading: Reading): Work<Match> {
    const { step } = reading.slip;
    const rerun = reruns.get(step) ?? withStepsTimes(trace, step);
    reruns.set(step, rerun);
    return yield* compare(printed, reading, rerun, rerun === trace ? 0 : trace.epoch);
  }

  const slips = slipsFor(trace);
  const numberings = numberingsFor(printed, trace.epoch);
  const readings = slips.flatMap((slip) => numberings.map((epochOf) => ({ epochOf, slip })));
  let best = { ...readings[0], ...(yield* match(readings[0])) };
  for (const [k, reading] of readings.entries()) {
    if (!best.parts && best.agreed > 0) break;
    const found = yield* asPart(match(reading), k / readings.length, (k + 1) / readings.length);
    const enough = Math.max(best.agreed + 1, Math.min(CONVINCING, printed.losses.length));
    if (found.agreed >= enough) best = { ...reading, ...found };
    yield k / readings.length;
  }

  const { epochOf } = best;
  const plain = yield* match({ epochOf, slip: slips[0] });
  const drawn = printed.losses.flatMap((loss, k) => (Number.isFinite(loss) ? k : []));
  return {
    epochs: drawn.map(epochOf),
    losses: drawn.map((k) => printed.losses[k]),
    partsAt: plain.parts ? epochOf(plain.agreed) : null,
    sentence: plain.parts
      ? `${parting(printed.losses[plain.agreed], epochOf(plain.agreed), trace)} ${cause(best, plain, trace)}`
      : agreement(plain.agreed, printed.losses.length, epochOf, trace),
  };
}

function withStepsTimes({ task, run }: Trace, factor: number): Trace {
  const stages = run.stages.map(({ rate, epochs, decay }) => ({
    rate: rate * factor,
    epochs,
    decay: decay?.kind === "cosine" ? { ...decay, floor: decay.floor * factor } : decay,
  }));
  return new Trace(task, { ...run, stages });
}

/** Bare numbers may be every epoch's, or every Nth's, counted from 0 or from N. */
function numberingsFor({ epochs, losses }: Printed, last: number): Reading["epochOf"][] {
  if (epochs) return [(k) => epochs[k]];
  const spanning = [losses.length, losses.length - 1].map((count) => Math.round(last / count));
  const strides = [...new Set([...USUAL_STRIDES, ...spanning])].filter((n) => n > 1 && n <= last / 2);
  return [(k) => k, ...strides.flatMap((n) => [(k: number) => k * n, (k: number) => (k + 1) * n])];
}

/** Trains `trace` only as far as the losses agree, and no further than `budget` epochs. */
function* compare(printed: Printed, { epochOf, slip }: Reading, trace: Trace, budget: number): Work<Match> {
  for (const [k, loss] of printed.losses.entries()) {
    const epoch = epochOf(k) + slip.shift;
    if (epoch <= budget) yield* trace.train(epoch);
    if (epoch > trace.epoch) return { agreed: k, parts: false };
    const expected = slip.print(trace.losses[epoch]);
    const agrees = Number.isFinite(loss)
      ? Math.abs(loss - expected) <= printed.margins[k] + TOLERANCE * Math.abs(loss)
      : epoch === trace.epoch && trace.status === "diverged";
    if (!agrees) return { agreed: k, parts: true };
  }
  return { agreed: printed.losses.length, parts: false };
}

function agreement(agreed: number, count: number, epochOf: Reading["epochOf"], trace: Trace): string {
  const end = `${trace.status === "diverged" ? "diverged" : "ends"} at epoch ${formatCount(trace.epoch)}`;
  if (agreed === 0) return `There is nothing to compare: this run ${end}, before your first loss.`;
  const matching = `Your losses match this run’s, up to epoch ${formatCount(epochOf(agreed - 1))}.`;
  return agreed < count ? `${matching} The run ${end}, so the rest are not checked.` : matching;
}

function parting(loss: number, epoch: number, { losses }: Trace): string {
  const digits = [4, 6].find((n) => formatNumber(loss, n) !== formatNumber(losses[epoch], n)) ?? 8;
  const yours = Number.isFinite(loss) ? `is ${formatNumber(loss, digits)}` : "has overflowed";
  return `They part at epoch ${formatCount(epoch)}: your loss ${yours} and this run’s is ${formatNumber(losses[epoch], digits)}.`;
}

function cause({ slip, epochOf, agreed, parts }: Reading & Match, plain: Match, trace: Trace): string {
  if (slip.causes.length > 0) {
    const extent = parts ? ` That explains them until epoch ${formatCount(epochOf(agreed))}.` : "";
    return `Most likely ${slip.causes.join("; and ")}.${extent}`;
  }
  if (plain.agreed === 0)
    return "Check the starting weights, the scaling and which rows are used for training.";
  if (plain.agreed > 1 && amplifiesRounding(trace))
    return "They agree until then. Once a run like this starts to bounce, rounding alone can part two correct programs.";
  if (plain.agreed > 1)
    return "They agree until then, so check for a change of rate, and the optimizer’s memory.";
  const order = trace.run.batch === "full" ? "" : ", the order of the batches";
  return `The first loss agrees, so check the learning rate${order} and the gradient.`;
}
