import { range } from "d3-array";
import type { Input } from "../../problem/problem";

// Where a linear model's weights are drawn. They are listed output by output, without their intercepts.

export interface Layout {
  across: string;
  columns: string[];
  rows: string[];
  cells: { weight: number; column: number; row: number; label: string }[];
  note?: string;
}

/** A row for each measurement and a column for each time step. */
export function byTime(inputs: Input[], horizon: number): Layout {
  const rows = [...new Set(inputs.map(({ feature }) => feature))];
  const lags = inputs[0].lag + 1;
  return {
    across: "Time step, with the target at t",
    columns: range(lags).map((k) => `t−${lags - 1 - k + horizon}`),
    rows,
    cells: inputs.map(({ feature, lag, label }, weight) => ({
      weight,
      label,
      column: lags - 1 - lag,
      row: rows.indexOf(feature),
    })),
  };
}

const MOST_ROWS = 30;

/** A column for each class, and a row for each input or for those with the largest `sizes`. */
export function byClass(inputs: Input[], classes: string[], sizes: number[]): Layout {
  const sizeOf = (j: number): number =>
    Math.max(...classes.map((_, k) => Math.abs(sizes[k * inputs.length + j] ?? 0)));
  const largest = inputs
    .map((_, j) => [j, sizeOf(j)])
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_ROWS);
  const shown = largest.map(([j]) => j).sort((a, b) => a - b);
  return {
    across: "Class",
    columns: classes,
    rows: shown.map((j) => inputs[j].label),
    cells: classes.flatMap((name, column) =>
      shown.map((j, row) => ({
        weight: column * inputs.length + j,
        column,
        row,
        label: `${inputs[j].label} → ${name}`,
      })),
    ),
    note:
      shown.length < inputs.length ? `The ${MOST_ROWS} strongest of ${inputs.length} features.` : undefined,
  };
}

/** Each input's place in a square picture, row by row. */
export interface Square {
  side: number;
  places: number[];
}

const SMALLEST_SIDE = 4;

/**
 * The inputs are pixels if their names differ only in digits, and the file has a square number of such `columns`. Those
 * need not all be features, since pixels that never vary are left out.
 */
export function squareOf(inputs: Input[], columns: string[]): Square | null {
  const stemOf = (name: string): string => name.replace(/\d+/g, "0");
  const pixels = columns.filter((name) => stemOf(name) === stemOf(inputs[0].source));
  const side = Math.sqrt(pixels.length);
  const placeOf = new Map(pixels.map((name, place) => [name, place]));
  const places = inputs.map(({ source }) => placeOf.get(source) ?? -1);
  const isOneEach =
    !places.includes(-1) && new Set(places).size === places.length && 2 * places.length > pixels.length;
  return Number.isInteger(side) && side >= SMALLEST_SIDE && isOneEach ? { side, places } : null;
}
