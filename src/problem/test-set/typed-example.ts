import { describeRule, type MissingRule, rowsUnder } from "../../data/columns/rules";
import type { Column, Dataset } from "../../data/dataset";
import type { Matrix } from "../../math/matrix";
import { onceEach } from "../../math/once";
import { pick } from "../../math/vector";
import type { Work } from "../../math/work";
import { farOutsideNote } from "../building/fill-notes";
import { toHeld, toWritten } from "../building/logarithms";
import { applyPipeline } from "../building/pipeline";
import { planProblem } from "../building/plan";
import { readingsAt } from "../building/readings";
import { spanOf } from "../building/windows";
import type { Problem } from "../problem";

/** A value that a prediction needs, as the file would hold it. A category's is a position in `levels`. */
export interface Field {
  key: string;
  source: string;
  lag: number;
  value: number;
  levels: string[];
  /** A warning if the value is not used, or is far outside the training range; otherwise empty. */
  note: string;
}

const MISSING_LEVEL = "(missing)";

const keyOf = (lag: number, source: string): string => `${lag} ${source}`;

/** Finding it takes a pass over all the rows, which is too slow for every keystroke. */
const lastExampleOf = onceEach((_: Problem): { readings?: Column[] } => ({}));

function lastExample(dataset: Dataset, { settings }: Problem): Column[] {
  const { sources, windows } = planProblem(dataset, settings);
  const { lags } = spanOf(settings.forecast);
  const end = windows.lasts[windows.lasts.length - 1] + 1;
  const steps = Array.from({ length: lags }, (_, step) => end - lags + step);
  return sources.map((source) => ({
    ...source,
    values: pick(readingsAt(source, windows, settings.missing).values, steps),
  }));
}

/** For each step of a column's window, the rule by which the value typed there is missing, if there is one. */
function brokenRules(
  { settings, pipeline }: Problem,
  column: number,
  held: Float64Array,
  typed: Record<string, number>,
): (MissingRule | undefined)[] {
  const learnt = pipeline.columns[column];
  const typedAt = (at: number): number | undefined => typed[keyOf(held.length - 1 - at, learnt.name)];
  const written = held.map((value, at) => typedAt(at) ?? toWritten(learnt, value));
  const adjacent = Uint8Array.from(held, (_, at) => Number(at > 0));
  const rules = (settings.treatAsMissing ?? []).filter((rule) => rule.column === learnt.name);
  return Array.from(held, (_, at) =>
    rules.find((rule) => typedAt(at) !== undefined && rowsUnder(rule, written, adjacent).includes(at)),
  );
}

/** The data's last example, with whatever the user has typed in place of its values. `x` is its one row. */
export function* typeOverLast(
  dataset: Dataset,
  problem: Problem,
  typed: Record<string, number>,
): Work<{ fields: Field[]; x: Matrix }> {
  const { settings, pipeline } = problem;
  const { lags } = spanOf(settings.forecast);
  const last = lastExampleOf(problem);
  last.readings ??= lastExample(dataset, problem);
  const readings = last.readings.map((column) => ({ ...column, values: column.values.slice() }));

  const broken = readings.map(({ values }, column) => brokenRules(problem, column, values, typed));

  const fields = new Map<string, Field>();
  for (const { term, source, lag } of pipeline.inputs) {
    const key = keyOf(lag, source);
    if (term.kind === "product" || fields.has(key)) continue;
    const { values, levels } = readings[term.column];
    const learnt = pipeline.columns[term.column];
    const at = lags - 1 - lag;
    const isHole = Number.isNaN(values[at]);
    // The pipeline codes a missing level as the one after the last.
    const mayLack = learnt.kind === "category" && (isHole || learnt.levels.includes(null));
    const offered = mayLack ? [...levels, MISSING_LEVEL] : levels;
    const isOffered = offered.length === 0 ? key in typed : typed[key] in offered;
    if (isOffered) values[at] = toHeld(learnt, typed[key]);
    const isRefused = isOffered && Number.isNaN(values[at]);
    const rule = broken[term.column][at];
    // Inputs come oldest first, so the step before this one is already settled.
    if (rule) values[at] = values[at - 1] ?? NaN;
    if (Number.isNaN(values[at])) values[at] = learnt.median ?? levels.length;
    const value = isOffered ? typed[key] : toWritten(learnt, values[at]);
    const note = rule
      ? `${source} ${describeRule(rule)} is treated as missing, so ${at > 0 ? "the reading before it" : "its median"} is used.`
      : isRefused
        ? `${source} has no logarithm below 0, so its median is used.`
        : farOutsideNote(learnt, values[at]);
    fields.set(key, { key, source, lag, value, levels: offered, note });
  }
  return {
    fields: [...fields.values()],
    x: yield* applyPipeline(pipeline, readings, Int32Array.of(lags - 1)),
  };
}
