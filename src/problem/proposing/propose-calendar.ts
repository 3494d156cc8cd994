import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { extent } from "../../data/statistics";
import { LeastSquares } from "../../math/least-squares";
import { multiply } from "../../math/matrix";
import { momentsOf } from "../../math/moments";
import { finish } from "../../math/work";
import { buildProblem } from "../building/build";
import { CYCLES, suits } from "../building/calendar";
import { inFileUnits } from "../building/logarithms";
import { score } from "../model";
import { CALENDAR_PARTS, type CalendarPart, DEFAULT_HOLDOUT, type ProblemSettings } from "../problem";

/** A part of the calendar must lower the RMSE by this share; smaller gains are mostly luck. */
const WORTHWHILE = 0.02;
/** A trial trains on the latest rows that fit in this many cells, so that a proposal stays quick. */
const TRIAL_CELLS = 1_000_000;
const CALENDAR_WIDTH = 41;

/** Least squares' RMSE on a table's latest rows; Infinity if it cannot be fitted. */
function trial({ testTable: _, ...dataset }: Dataset, table: ProblemSettings): number {
  const trainingSize = Math.ceil(TRIAL_CELLS / (CALENDAR_WIDTH + table.features.length));
  const settings = {
    ...table,
    split: "time" as const,
    holdout: table.holdout || DEFAULT_HOLDOUT,
    trainingSize,
  };
  try {
    const { train, validation } = finish(buildProblem(dataset, settings)).sets;
    if (!validation) return Infinity;
    const solver = new LeastSquares(train.x, finish(momentsOf(train.x, train.y)), table.intercept, 0);
    const predicted = multiply(validation.x, finish(solver.solve(train.y)));
    return score(inFileUnits(table, predicted), inFileUnits(table, validation.y))?.rmse ?? Infinity;
  } catch (error) {
    if (error instanceof InputError) return Infinity;
    throw error;
  }
}

/** A table with the trend and those parts of the calendar that help to predict its latest rows, and its RMSE there. */
export function withCalendar(
  dataset: Dataset,
  table: ProblemSettings,
): { problem: ProblemSettings; rmse: number } {
  const { clock } = dataset.table;
  const [first, last] = extent(clock?.instants ?? new Float64Array());
  function tried(parts: CalendarPart[]) {
    const problem: ProblemSettings = { ...table, derived: parts.map((part) => ({ kind: "calendar", part })) };
    return { parts, problem, rmse: trial(dataset, problem) };
  }
  // A cycle that has not come round twice cannot be told from a trend.
  const usable = CALENDAR_PARTS.filter(
    (part) => clock && suits(part, clock) && (part === "trend" || last - first >= 1.9 * CYCLES[part].period),
  );
  let best = tried(usable);
  for (const part of usable.toReversed()) {
    const without = tried(best.parts.filter((other) => other !== part));
    if (best.rmse >= (1 - WORTHWHILE) * without.rmse) best = without;
  }
  return best;
}
