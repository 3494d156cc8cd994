import { type Column, findColumn, type Table, type TestWindows } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { counted } from "../../math/format";
import { indices, pick } from "../../math/vector";
import { carryForward, MAX_CARRY } from "../building/readings";
import { answersOf } from "../building/target";
import { usedSteps } from "../building/windows";
import type { Missing, Pipeline, ProblemSettings } from "../problem";
import { answeredColumn } from "./answers";
import type { TestReadings } from "./test-set";

/** The course's kind of test set. Throws if the windows do not suit the problem. */
export function readTestWindows(
  table: Table,
  test: TestWindows,
  settings: ProblemSettings,
  target: Column,
  pipeline: Pipeline,
): TestReadings {
  const { forecast, missing } = settings;
  if (!forecast) throw new InputError("The test windows are used only in a forecast.");
  const unused = (why: string): InputError => new InputError(`The test windows are not used: ${why}.`);
  if (forecast.lags > test.steps) throw unused(`they are only ${test.steps} steps long`);
  const original = pipeline.columns.map(({ name, kind }) => {
    const column = kind === "number" && findColumn(test.columns, name);
    if (!column) throw unused(`they have no “${name}”`);
    return column;
  });
  const lasts = indices(test.ids.length).map((k) => (k + 1) * test.steps - 1);

  const notes: string[] = [];
  const answered = answeredColumn(table, test, target);
  const answers = answered === target ? test.answers : null;
  const isOffHorizon = answers !== null && forecast.horizon !== 1;
  if (answered && !answers)
    notes.push(`The answers are for “${answered.name}”, so “${target.name}” has no test score.`);
  if (isOffHorizon) {
    notes.push(
      `The answers are for the step after each test window, but this forecast looks ${counted(forecast.horizon, "step")} ahead. The test score compares different times, so no verdict rests on it.`,
    );
  }

  const unknown = new Float64Array(lasts.length).fill(NaN);
  const own = findColumn(test.columns, target.name);
  return {
    original,
    readings: original.map((column) => filledWithin(test, column, missing)),
    lasts,
    steps: usedSteps(lasts, forecast.lags),
    y: answers ? answersOf({ ...target, values: answers }, settings, target) : unknown,
    latest: own ? pick(answersOf(filledWithin(test, own, "drop"), settings, target), lasts) : unknown,
    isOffHorizon,
    where: "the test windows",
    carriedFrom: missing === "drop" ? "the reading before, or else the one after" : undefined,
    notes,
  };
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
