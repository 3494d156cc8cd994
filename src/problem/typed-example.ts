import type { Dataset } from "../data/dataset";
import { pick } from "../math/vector";
import type { Work } from "../math/work";
import { applyPipeline, withoutScaling } from "./pipeline";
import { planProblem } from "./plan";
import type { Problem } from "./problem";
import { readingsAt } from "./readings";
import { spanOf } from "./windows";

export interface TypedExample {
  /** The values that a prediction needs, as the file would hold them. A category's is a position in `levels`. */
  fields: { key: string; source: string; lag: number; value: number; levels: string[] }[];
  /** The same example as the model takes it: encoded and derived, but not scaled. */
  inputs: number[];
}

const MISSING_LEVEL = "(missing)";

/** The data's last example, with whatever the user has typed in place of its values. */
export function* typeOverLast(
  dataset: Dataset,
  { settings, pipeline }: Problem,
  typed: Record<string, number>,
): Work<TypedExample> {
  const { sources, windows } = planProblem(dataset, settings);
  const { lags } = spanOf(settings.forecast);
  const end = windows.lasts[windows.lasts.length - 1] + 1;
  const steps = Array.from({ length: lags }, (_, step) => end - lags + step);
  const readings = sources.map((source) => ({
    ...source,
    values: pick(readingsAt(source, windows, settings.missing).values, steps),
  }));

  const fields = new Map<string, TypedExample["fields"][number]>();
  for (const { term, source, lag } of pipeline.inputs) {
    const key = `${lag} ${source}`;
    if (term.kind === "product" || fields.has(key)) continue;
    const { values, levels } = readings[term.column];
    const { median, levels: known } = pipeline.columns[term.column];
    const at = lags - 1 - lag;
    const isHole = Number.isNaN(values[at]);
    // The pipeline codes a missing level as the one after the last.
    const offered = median === null && (isHole || known.includes(null)) ? [...levels, MISSING_LEVEL] : levels;
    values[at] = typed[key] ?? (isHole ? (median ?? levels.length) : values[at]);
    fields.set(key, { key, source, lag, value: values[at], levels: offered });
  }
  const { data } = yield* applyPipeline(withoutScaling(pipeline), readings, Int32Array.of(lags - 1));
  return { fields: [...fields.values()], inputs: [...data] };
}
