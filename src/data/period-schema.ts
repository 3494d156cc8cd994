import * as v from "valibot";

const time = v.pipe(
  v.string(),
  v.regex(
    /^\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{3})?)?)?$/,
    "Expected a time such as 2003-08-04 or 2003-08-04 13:00",
  ),
);
const row = v.pipe(v.number(), v.integer(), v.minValue(1));

/** Stretches of the training table, ends included: times as the file writes them, or rows counted from 1. */
export const periodsSchema = v.pipe(
  v.array(v.union([v.strictObject({ from: time, to: time }), v.strictObject({ from: row, to: row })])),
  v.maxLength(1_000),
);

export type Period = v.InferOutput<typeof periodsSchema>[number];
