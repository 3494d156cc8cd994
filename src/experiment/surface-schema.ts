import * as v from "valibot";
import { between } from "./number-schemas";

export const MAX_FRAME = 1e9;

const end = between(-MAX_FRAME, MAX_FRAME);

/** Any narrower, and rounding would show in the survey. */
export const isWideEnough = ([from, to]: [number, number]): boolean =>
  to - from >= 1e-4 * Math.max(Math.abs(from), Math.abs(to), 0.01);

const side = v.pipe(
  v.strictTuple([end, end]),
  v.check(isWideEnough, "it must go from low to clearly higher"),
);

export const frameSchema = v.strictObject({ x: side, y: side });

/** Whether the formula can be read is for the parser to say, which points at the mistake. */
export const surfaceSchema = v.strictObject({
  formula: v.pipe(v.string(), v.maxLength(4000)),
  frame: frameSchema,
});
