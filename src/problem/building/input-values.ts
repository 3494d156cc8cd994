import type { Column } from "../../data/dataset";
import type { Matrix } from "../../math/matrix";
import { onceEach } from "../../math/once";
import { cosOfTurns, sinOfTurns } from "../../math/portable";
import { indices } from "../../math/vector";
import type { ColumnTerm, Input, PipelineColumn } from "../problem";
import { hasGaps } from "./readings";
import { usedSteps } from "./windows";

/** Where an input's values come from, before they are scaled: the window that ends at `last` has `values[last − lag]`. */
interface LaggedColumn {
  values: Float64Array;
  lag: number;
  /** For a level, the code that makes the input 1. One-hot columns are never stored. */
  code?: number;
}

/** Products are never stored either. */
export type InputValues = LaggedColumn | { factors: LaggedColumn[] };

export type Scale = Pick<Input, "centre" | "factor">;

/** All the lags and sets of a derived feature share one array of its values. */
const derivedFrom = onceEach((_: Column) => new Map<string, Float64Array>());

/** The values of each input, with no hole in the windows that end at `lasts`. */
export function inputValuesOf(
  { columns, inputs }: { columns: PipelineColumn[]; inputs: Pick<Input, "term" | "lag">[] },
  readings: Column[],
  lasts: Int32Array,
): InputValues[] {
  const steps = usedSteps(lasts, inputs[0].lag + 1);
  const whole = readings.map((column, k) => filled(column, columns[k], steps));
  const plain = inputs.flatMap(({ term, lag }) =>
    term.kind === "product" ? [] : { lag, ...valuesOf(term, whole[term.column]) },
  );
  return inputs.map(({ term }, j) =>
    term.kind === "product" ? { factors: term.factors.map((factor) => plain[factor]) } : plain[j],
  );
}

/** A missing number takes the median, and a missing level the code after the last. */
function filled(column: Column, learnt: PipelineColumn, steps: Int32Array): Column {
  const { values, levels } = column;
  let k = hasGaps(column) ? 0 : steps.length;
  while (k < steps.length && !Number.isNaN(values[steps[k]])) k++;
  if (k === steps.length) return column;
  const [fill, copy] = [learnt.median ?? levels.length, values.slice()];
  for (; k < steps.length; k++) if (Number.isNaN(copy[steps[k]])) copy[steps[k]] = fill;
  return { ...column, values: copy };
}

function valuesOf(term: ColumnTerm, column: Column): Omit<LaggedColumn, "lag"> {
  const { values, levels } = column;
  if (term.kind === "value") return { values };
  if (term.kind === "level") {
    // Levels match by name, as another file numbers them differently and may lack some.
    return { values, code: [...levels, null].indexOf(term.level) };
  }
  const known = derivedFrom(column);
  const derived = known.get(term.kind) ?? values.map(formulaOf(term));
  known.set(term.kind, derived);
  return { values: derived };
}

function formulaOf(term: ColumnTerm): (value: number) => number {
  if (term.kind !== "sin" && term.kind !== "cos") return (value) => value * value;
  const wave = term.kind === "sin" ? sinOfTurns : cosOfTurns;
  return (value) => wave(value / term.period);
}

const encoded = (value: number, code?: number): number => (code === undefined ? value : +(value === code));

function productAt(factors: LaggedColumn[], last: number): number {
  let product = 1;
  for (const { values, lag } of factors) product *= values[last - lag];
  return product;
}

/** The mean and population variance of an input, over the windows that end at `lasts`. */
export function spreadOf(input: InputValues, lasts: Int32Array): { mean: number; variance: number } {
  if ("factors" in input) {
    const products = new Float64Array(lasts).map((last) => productAt(input.factors, last));
    return spreadOf({ values: products, lag: 0 }, indices(lasts.length));
  }
  const { values, lag, code } = input;
  // Measured from the first value, a constant column has a variance of exactly zero.
  const first = encoded(values[lasts[0] - lag], code);
  let sum = 0;
  for (let k = 0; k < lasts.length; k++) sum += encoded(values[lasts[k] - lag], code) - first;
  const mean = first + sum / lasts.length;
  let squares = 0;
  for (let k = 0; k < lasts.length; k++) {
    const deviation = encoded(values[lasts[k] - lag], code) - mean;
    squares += deviation * deviation;
  }
  return { mean, variance: squares / lasts.length };
}

/** Writes an input, scaled, into rows `from` to `to` of column `j`. */
export function writeColumn(
  { data, width }: Matrix,
  j: number,
  input: InputValues,
  { centre, factor }: Scale,
  lasts: Int32Array,
  from: number,
  to: number,
): void {
  if ("factors" in input) {
    for (let k = from; k < to; k++)
      data[k * width + j] = (productAt(input.factors, lasts[k]) - centre) * factor;
    return;
  }
  const { values, lag, code } = input;
  for (let k = from; k < to; k++)
    data[k * width + j] = (encoded(values[lasts[k] - lag], code) - centre) * factor;
}
