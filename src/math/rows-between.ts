import type { Matrix } from "./matrix";

/** A view of a matrix's rows from `from` up to `to`, or to its end. */
export function rowsBetween({ height, width, data }: Matrix, from: number, to: number): Matrix {
  const end = Math.min(height, to);
  return { height: end - from, width, data: data.subarray(from * width, end * width) };
}
