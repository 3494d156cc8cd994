import * as v from "valibot";

const column = v.pipe(v.string(), v.maxLength(1000));
const limit = v.optional(v.pipe(v.number(), v.finite()));

/** Which readings of a column are treated as missing. */
export const rulesSchema = v.pipe(
  v.array(
    v.strictObject({
      column,
      below: limit,
      above: limit,
      /** Those that stay the same for at least this many time steps. */
      stuck: v.optional(v.pipe(v.number(), v.integer(), v.minValue(2))),
      /** Those that are higher by more than this than both the reading before and the one after. */
      spike: v.optional(v.pipe(v.number(), v.finite(), v.minValue(0))),
      /** Zeros between two readings that are both higher than this. */
      dropout: v.optional(v.pipe(v.number(), v.finite(), v.minValue(0))),
    }),
  ),
  v.maxLength(10_000),
);

export type MissingRule = v.InferOutput<typeof rulesSchema>[number];
