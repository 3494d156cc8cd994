import { type Column, type Dataset, findColumn, type TestWindows } from "../data/dataset";
import { isPresent } from "../data/statistics";
import { counted } from "../math/format";
import { indices, pick } from "../math/vector";
import type { Work } from "../math/work";
import { answeredColumn } from "./answers";
import { fillNotes } from "./fill-notes";
import { applyPipeline } from "./pipeline";
import type { Examples, Missing, Pipeline, ProblemSettings } from "./problem";
import { carryForward, MAX_CARRY } from "./readings";
import { answersOf } from "./target";
import { usedSteps } from "./windows";

/** The test windows as examples, if they suit the problem, and what there is to say about them. */
export function* testExamples(
  { table, test }: Dataset,
  { forecast, missing, positive }: ProblemSettings,
  pipeline: Pipeline,
  target: { column: Column; usual: number },
): Work<{ examples?: Examples; notes: string[] }> {
  if (!test) return { notes: [] };
  if (!forecast) return { notes: ["The test windows are used only in a forecast."] };
  const unused = (why: string) => ({ notes: [`The test windows are not used: ${why}.`] });
  if (forecast.lags > test.steps) return unused(`they are only ${test.steps} steps long`);
  const original: Column[] = [];
  for (const { name, kind } of pipeline.columns) {
    const column = kind === "number" && findColumn(test.columns, name);
    if (!column) return unused(`they have no “${name}”`);
    original.push(column);
  }

  const rows = indices(test.ids.length);
  const lasts = rows.map((k) => (k + 1) * test.steps - 1);
  const readings = original.map((column) => filledWithin(test, column, missing));
  const steps = usedSteps(lasts, forecast.lags);
  const neighbour = missing === "drop" ? "the reading before, or else the one after" : undefined;
  const notes = fillNotes(pipeline, { original, readings }, steps, "the test windows", neighbour);

  const { name } = target.column;
  const answered = answeredColumn(table, test, target.column);
  const answers =
    answered === target.column && test.answers
      ? answersOf({ ...answered, values: test.answers }, positive)
      : null;
  const isOffHorizon = answers !== null && forecast.horizon !== 1;
  if (answered && !answers)
    notes.push(`The answers are for “${answered.name}”, so “${name}” has no test score.`);
  if (isOffHorizon) {
    notes.push(
      `The answers are for the step after each test window, but this forecast looks ${counted(forecast.horizon, "step")} ahead. The test score compares different times, so no verdict rests on it.`,
    );
  }

  const unknown = new Float64Array(rows.length).fill(NaN);
  const own = findColumn(test.columns, name);
  const latest = own ? pick(answersOf(filledWithin(test, own, "drop"), positive), lasts) : unknown;
  const naive = latest.map((value) => (isPresent(value) ? value : target.usual));
  const x = yield* applyPipeline(pipeline, readings, lasts);
  return { examples: { x, y: answers ?? unknown, naive, rows, lasts, isOffHorizon }, notes };
}

/** Fills holes from their own window. Those that remain take the pipeline's median. */
function filledWithin({ steps }: TestWindows, column: Column, missing: Missing): Column {
  const values = column.values.slice();
  const ticks = indices(steps);
  for (let start = 0; start < values.length; start += steps) {
    const stretch = values.subarray(start, start + steps);
    carryForward(stretch, ticks, missing === "fill" ? MAX_CARRY : steps);
    if (missing === "drop") carryForward(stretch.reverse(), ticks, steps).reverse();
  }
  return { ...column, values };
}
