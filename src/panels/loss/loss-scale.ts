import type { Display } from "../../experiment/project";
import { roundDown } from "../../math/format";
import { bounds } from "../../math/vector";
import type { ObjectiveSettings } from "../../training/objectives/objective";
import { niceDomain, type Range } from "../../ui/chart/axis";
import type { Curve } from "../../worker/jobs/run-jobs";

/** How far above the start a passing spike may stretch the axis. */
const HEADROOM = { log: 30, linear: 1.5 };

/** The share of the range that is added beneath it, where the finish line's label goes. */
const FOOTROOM = 0.11;

/** Loss to what is plotted. Below a trillionth of the loss, a gap is only rounding. */
export const heightOf = (gapFrom: number | null): ((loss: number) => number) =>
  gapFrom === null ? (loss) => loss : (loss) => Math.max(loss - gapFrom, 1e-12 * Math.abs(gapFrom), 1e-30);

/** What can be shown of the user's choice. A surface's height may be 0 or less, so only its gap has a logarithm. */
export const displayFor = (chosen: Display, hasBest: boolean, isSurface: boolean): Display =>
  isSurface
    ? { ...chosen, gap: chosen.logLoss && hasBest, logLoss: false, unit: "epochs" }
    : { ...chosen, gap: chosen.gap && hasBest };

/** On a surface, so much of the gap at the finish line is as far down as is worth showing. */
const PAST_THE_LINE = 1e-3;

/** Fits the runs that went downhill. One that went up leaves through the top instead of flattening the rest. */
export function lossDomain(
  curves: Curve[],
  pasted: Iterable<number>,
  best: number | undefined,
  display: Display,
  isZoomed: boolean,
): Range {
  const log = display.logLoss || display.gap;
  const height = heightOf(display.gap ? (best ?? 0) : null);
  const sound = curves.filter(({ status, final, start }) => status !== "diverged" && final <= start);
  const starts = curves.map(({ start }) => start);
  const race = curves.find(({ arrival }) => arrival?.goal === "lowest")?.arrival;
  const deepest =
    race && best !== undefined && !isZoomed ? best + PAST_THE_LINE * (race.line - best) : -Infinity;
  // A run that fell without end leaves through the bottom.
  const lows = curves.flatMap(({ low, lowValidation, status, start, final }) =>
    display.gap
      ? [Math.max(low, deepest)]
      : status === "diverged" && final < start
        ? [start - 5 * (Math.abs(start) || 1)]
        : [low, lowValidation],
  );
  const zero = race && display.gap ? (best ?? 0) : Math.min(0, ...lows.filter(Number.isFinite));
  const ceiling =
    zero + (Math.max(...starts.filter(Number.isFinite)) - zero) * (log ? HEADROOM.log : HEADROOM.linear);
  const highs = sound.flatMap(({ high, highValidation }) =>
    [high, display.gap ? high : highValidation].map((peak) => Math.min(peak, ceiling)),
  );
  const always =
    isZoomed && sound.length > 0 ? [] : [...starts, ...(display.gap || best === undefined ? [] : [best])];
  // Pasted losses may be sums where ours are means, and should still be seen.
  const [first] = pasted;
  const compared = isZoomed ? [] : [...pasted].filter((loss) => loss <= first);
  const [low, high] = bounds(
    [...lows.filter((value) => value <= ceiling), ...highs, ...always, ...compared]
      .filter(Number.isFinite)
      .map(height),
  );
  const top =
    sound.length < curves.length && !isZoomed ? Math.max(high, height(ceiling) / (log ? 3 : 1)) : high;
  const domain = niceDomain([log || isZoomed ? low : Math.min(0, low), top], log);
  if (!log || isZoomed || !(low > domain[0] && top > 1.5 * low && top <= domain[1])) return domain;
  // Round ends could waste a third of a logarithmic axis.
  return [roundDown(low * (low / top) ** FOOTROOM, 2), roundDown(top * (top / low) ** 0.03 * 1.1, 2)];
}

export function lossTitle({ loss, reduction, l1, l2 }: ObjectiveSettings, isOfLogs = false): string {
  const what = loss === "huber" ? "Huber loss" : loss === "log" ? "log loss" : `${loss} error`;
  const reduced = { mean: "Mean", "half-mean": "½ mean", sum: "Summed" }[reduction];
  return `${reduced} ${what}${isOfLogs ? " of logs" : ""}${l1 > 0 ? " + L1" : ""}${l2 > 0 ? " + L2" : ""}`;
}
