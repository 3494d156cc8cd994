import { InputError } from "../../data/input-error";
import { formatCount } from "../../math/format";
import type { Matrix } from "../../math/matrix";
import { pick } from "../../math/vector";
import type { Work } from "../../math/work";
import { applyPipeline } from "../../problem/building/pipeline";
import { carryForward, readingsAt } from "../../problem/building/readings";
import type { Stretch } from "../../problem/building/stretch";
import { answersOf } from "../../problem/building/target";
import { findWindows, spanOf } from "../../problem/building/windows";
import { MAX_CELLS, type Problem } from "../../problem/problem";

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
  /** When each window ends, in steps. */
  ends: Float64Array;
  /** The last reading of the target at the end of each window, which is the naive guess. */
  latest: Float64Array;
  /** The windows whose target the file has, `horizon` steps on. */
  at(horizon: number): Paired;
}

export function* windowsAhead(
  { dataset, target, sources, rows: own }: Stretch,
  { settings, pipeline }: Problem,
): Work<WindowsAhead> {
  const windows = findWindows(
    dataset,
    null,
    sources,
    { ...spanOf(settings.forecast), horizon: 0 },
    settings.missing,
  );
  const { lasts } = windows;
  if (lasts.length * pipeline.inputs.length > MAX_CELLS) {
    throw new InputError(
      `An outlook on ${formatCount(lasts.length)} windows passes the limit of ${MAX_CELLS / 1e6} million cells. Choose fewer features or fewer lags.`,
    );
  }
  const ticks = Float64Array.from(windows.ticks ?? []);
  const readings = sources.map((source) => readingsAt(source, windows, settings.missing));
  const answers = answersOf(readingsAt(target, windows), settings, target);
  const carried = carryForward(answers.slice(), ticks, Infinity);
  for (let at = 0; at < answers.length; at++) if (own[windows.rows[at]] < 0) answers[at] = NaN;
  return {
    x: yield* applyPipeline(pipeline, readings, lasts),
    lasts,
    ends: pick(ticks, lasts),
    latest: new Float64Array(lasts).map((last) => carried[last]),
    at: (horizon) => pair(lasts, ticks, answers, horizon),
  };
}

function pair(lasts: Int32Array, ticks: Float64Array, answers: Float64Array, horizon: number): Paired {
  const [rows, y] = [new Int32Array(lasts.length), new Float64Array(lasts.length)];
  let count = 0;
  for (let k = 0, at = 0; k < lasts.length; k++) {
    const wanted = ticks[lasts[k]] + horizon;
    while (at < ticks.length - 1 && ticks[at] < wanted) at++;
    if (ticks[at] !== wanted || Number.isNaN(answers[at])) continue;
    rows[count] = k;
    y[count++] = answers[at];
  }
  return partOf({ rows, y }, 0, count);
}
