import * as v from "valibot";
import { rulesSchema } from "../data/columns/rule-schema";
import { periodsSchema } from "../data/period-schema";
import {
  CALENDAR_PARTS,
  DEFAULT_HOLDOUT,
  DEFAULT_LAGS,
  MAX_DEGREE,
  MAX_FEATURES,
  MAX_OUTLOOK,
  SPLITS,
} from "../problem/problem";
import { between, finite, whole } from "./number-schemas";

export const MAX_HOLDOUT = 0.95;
export const MAX_HORIZON = 10_000;
export const MAX_SEED = 1e9;

const columnName = v.pipe(v.string(), v.maxLength(1000));

export const problemSchema = v.strictObject({
  target: columnName,
  positive: v.optional(v.nullable(v.union([columnName, finite, v.strictObject({ above: finite })])), null),
  classes: v.optional(v.boolean(), false),
  features: v.pipe(v.array(columnName), v.maxLength(10 * MAX_FEATURES)),
  derived: v.optional(
    v.pipe(
      v.array(
        v.variant("kind", [
          v.strictObject({ kind: v.picklist(["square", "angle"]), column: columnName }),
          v.strictObject({ kind: v.literal("hour") }),
          v.strictObject({ kind: v.literal("calendar"), part: v.picklist(CALENDAR_PARTS) }),
        ]),
      ),
      v.maxLength(MAX_FEATURES),
    ),
    [],
  ),
  log: v.optional(v.pipe(v.array(columnName), v.maxLength(10 * MAX_FEATURES)), []),
  degree: v.optional(whole(1, MAX_DEGREE), 1),
  forecast: v.nullable(
    v.strictObject({
      lags: v.optional(whole(1, MAX_FEATURES), DEFAULT_LAGS),
      horizon: v.optional(whole(1, MAX_HORIZON), 1),
      acrossGaps: v.optional(v.boolean(), false),
    }),
  ),
  missing: v.optional(v.picklist(["drop", "fill"]), "drop"),
  leaveOut: v.optional(periodsSchema),
  treatAsMissing: v.optional(rulesSchema),
  holdout: v.optional(between(0, MAX_HOLDOUT), DEFAULT_HOLDOUT),
  split: v.optional(v.picklist(SPLITS), "random"),
  trainingSize: v.optional(v.nullable(whole(1, Number.MAX_SAFE_INTEGER)), null),
  scaling: v.optional(v.picklist(["standard", "none"]), "standard"),
  intercept: v.optional(v.boolean(), true),
  seed: v.optional(whole(0, MAX_SEED), 0),
});

/** A problem in which whatever depends on the data may be left out. */
export const givenProblemSchema = v.partial(problemSchema, [
  "target",
  "positive",
  "classes",
  "features",
  "forecast",
  "missing",
  "holdout",
  "split",
]);

export type GivenProblem = v.InferOutput<typeof givenProblemSchema>;

export const outlookSteps = whole(1, MAX_OUTLOOK);
