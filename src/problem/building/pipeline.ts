import type { Column } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { presentValues } from "../../data/statistics";
import { type Matrix, zeros } from "../../math/matrix";
import { quantile } from "../../math/statistics";
import { bounds, pick } from "../../math/vector";
import { SLICE, type Work } from "../../math/work";
import {
  firstInput,
  type Input,
  type Pipeline,
  type PipelineColumn,
  type ProblemSettings,
  TOO_LARGE,
} from "../problem";
import { type InputValues, inputValuesOf, type Scale, spreadOf, writeColumn } from "./input-values";
import { toWritten } from "./logarithms";
import { usedSteps } from "./windows";

// Throughout, `readings` has one column for each of the pipeline's, step by step, and `lasts` holds the step at
// which each example's window ends, in rising order. In a table, a step is a row.

/** A pipeline before it has learnt its medians and scales. */
export interface Outline {
  columns: Omit<PipelineColumn, "median" | "range">[];
  inputs: Omit<Input, keyof Scale>[];
}

const UNSCALED: Scale = { centre: 0, factor: 1 };

/** Learns from the training examples, which end at `lasts`, and from nothing else. */
export function* fitPipeline(
  outline: Outline,
  readings: Column[],
  lasts: Int32Array,
  { scaling, intercept }: ProblemSettings,
): Work<Pipeline> {
  const lags = outline.inputs[0].lag + 1;
  const columns = outline.columns.map((column, k) => learnColumn(column, readings[k].values, lasts, lags));
  const unscaled = inputValuesOf({ columns, inputs: outline.inputs }, readings, lasts);
  const inputs: Input[] = [];
  for (const [j, input] of outline.inputs.entries()) {
    const scale = scaling === "none" ? UNSCALED : scaleOf(unscaled[j], lasts, intercept);
    inputs.push({ ...input, ...scale });
    yield inputs.length / outline.inputs.length;
  }
  return { columns, inputs, intercept };
}

/** A median and a range cost more than the rest of a fit and few are needed, so each is found when first read or copied. */
function learnColumn(
  column: Outline["columns"][number],
  values: Float64Array,
  lasts: Int32Array,
  lags: number,
): PipelineColumn {
  if (column.kind === "category") return { ...column, median: null, range: null };
  let median: number | undefined;
  let range: PipelineColumn["range"] | undefined;
  return {
    ...column,
    get median() {
      median ??= medianOf(presentValues(pick(values, lasts)));
      return median;
    },
    get range() {
      if (range === undefined) {
        const [low, high] = bounds(pick(values, usedSteps(lasts, lags)));
        range = low <= high ? [toWritten(column, low), toWritten(column, high)] : null;
      }
      return range;
    },
  };
}

/** A column without training values is constant whatever fills it. */
const medianOf = (values: Float64Array): number => (values.length > 0 ? quantile(values, 0.5) : 0);

function scaleOf(input: InputValues, lasts: Int32Array, intercept: boolean): Scale {
  const { mean, variance } = spreadOf(input, lasts);
  if (!Number.isFinite(variance)) throw new InputError(TOO_LARGE);
  return { centre: intercept ? mean : 0, factor: variance > 0 ? 1 / Math.sqrt(variance) : 0 };
}

/** The design matrix of any examples: filled, encoded, derived and scaled. */
export function* applyPipeline(pipeline: Pipeline, readings: Column[], lasts: Int32Array): Work<Matrix> {
  const { inputs, intercept } = pipeline;
  const unscaled = inputValuesOf(pipeline, readings, lasts);
  const first = firstInput(pipeline);
  const x = zeros(lasts.length, first + unscaled.length);
  // A band of rows at a time, small enough to stay in cache while its columns are written one by one.
  const band = Math.ceil(SLICE / 16 / x.width);
  for (let from = 0; from < lasts.length; from += band) {
    const to = Math.min(lasts.length, from + band);
    if (intercept) for (let k = from; k < to; k++) x.data[k * x.width] = 1;
    for (let j = 0; j < unscaled.length; j++)
      writeColumn(x, first + j, unscaled[j], inputs[j], lasts, from, to);
    yield to / lasts.length;
  }
  return x;
}
