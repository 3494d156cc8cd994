import { InputError } from "../../data/input-error";
import { formatCount } from "../../math/format";
import type { Matrix } from "../../math/matrix";
import type { Work } from "../../math/work";
import { applyPipeline } from "../../problem/pipeline";
import { type Forecast, MAX_CELLS, type Problem } from "../../problem/problem";
import { carryForward, readingsAt } from "../../problem/readings";
import type { Stretch } from "../../problem/stretch";
import { findWindows } from "../../problem/windows";

/** Reading the windows is most of an outlook's time, so this many horizons share each pass over them. */
export const AT_ONCE = 4;

/** Some rows of the windows' matrix, each with its answer. */
export interface Paired {
  rows: Int32Array;
  y: Float64Array;
}

export const partOf = ({ rows, y }: Paired, from: number, to?: number): Paired => ({
  rows: rows.subarray(from, to),
  y: y.subarray(from, to),
});

/** Every whole window of a series. All horizons share them, and differ only in which have an answer. */
export interface WindowsAhead {
  x: Matrix;
  lasts: Int32Array;
  /** The last reading of the target at the end of each window, which is the naive guess. */
  latest: Float64Array;
  /** The windows whose target the file has, `horizon` steps on. The horizon `AT_ONCE` further on writes over them. */
  at(horizon: number): Paired;
}

export function* windowsAhead(
  { dataset, target, sources, rows: own }: Stretch,
  { settings, pipeline }: Problem,
  forecast: Forecast,
): Work<WindowsAhead> {
  const windows = findWindows(dataset, null, sources, { ...forecast, horizon: 0 }, settings.missing);
  const { lasts } = windows;
  if (lasts.length * pipeline.inputs.length > MAX_CELLS) {
    throw new InputError(
      `An outlook on ${formatCount(lasts.length)} windows passes the limit of ${MAX_CELLS / 1e6} million cells. Choose fewer features or fewer lags.`,
    );
  }
  const ticks = Float64Array.from(windows.ticks ?? []);
  const readings = sources.map((source) => readingsAt(source, windows, settings.missing));
  const answers = readingsAt(target, windows).values;
  const carried = carryForward(answers.slice(), ticks, Infinity);
  for (let at = 0; at < answers.length; at++) if (own[windows.rows[at]] < 0) answers[at] = NaN;
  const rooms = Array.from({ length: AT_ONCE }, () => ({
    rows: new Int32Array(lasts.length),
    y: new Float64Array(lasts.length),
  }));
  return {
    x: yield* applyPipeline(pipeline, readings, lasts),
    lasts,
    latest: new Float64Array(lasts).map((last) => carried[last]),
    at: (horizon) => pair(lasts, ticks, answers, horizon, rooms[horizon % AT_ONCE]),
  };
}

function pair(
  lasts: Int32Array,
  ticks: Float64Array,
  answers: Float64Array,
  horizon: number,
  into: Paired,
): Paired {
  const { rows, y } = into;
  let count = 0;
  for (let k = 0, at = 0; k < lasts.length; k++) {
    const wanted = ticks[lasts[k]] + horizon;
    while (at < ticks.length - 1 && ticks[at] < wanted) at++;
    if (ticks[at] !== wanted || Number.isNaN(answers[at])) continue;
    rows[count] = k;
    y[count++] = answers[at];
  }
  return partOf(into, 0, count);
}
