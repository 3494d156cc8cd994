import * as v from "valibot";
import { MAX_FEATURES } from "../problem/problem";
import { changeObjective, PENALTIES } from "../training/objectives/objective";
import { OPTIMIZER_NAMES } from "../training/optimizers";
import { MAX_EPOCHS, totalEpochs } from "../training/run-settings";
import { DEFAULT_EPOCHS } from "../training/suited-rate";
import { MAX_RUNS } from "./limits";
import { between, finite, positive, whole } from "./number-schemas";

export const MAX_STAGES = 20;
export const MAX_NAME = 60;
export const MAX_LAYERS = 3;
export const MAX_UNITS = 64;
const MAX_WEIGHTS = MAX_UNITS * (MAX_FEATURES + 1) + MAX_LAYERS * MAX_UNITS * (MAX_UNITS + 1);

/** The settings of a run that depend on the task. */
export const SUGGESTIBLE = ["rate", "batch", "start", "length"] as const;
export type Suggestible = (typeof SUGGESTIBLE)[number];

const rate = v.pipe(finite, v.minValue(0));
const fraction = v.optional(v.pipe(finite, v.minValue(0), v.ltValue(1)));
const epochs = whole(1, MAX_EPOCHS);

const decay = v.variant("kind", [
  v.strictObject({
    kind: v.literal("step"),
    every: epochs,
    factor: v.optional(between(0, 1), 0.1),
    first: v.optional(epochs),
  }),
  v.strictObject({ kind: v.literal("exponential"), factor: between(0, 1) }),
  v.strictObject({
    kind: v.literal("cosine"),
    floor: v.optional(rate, 0),
    period: v.optional(epochs),
  }),
]);

const stage = v.strictObject({
  rate: v.union([rate, v.literal("auto")]),
  epochs: v.optional(whole(0, MAX_EPOCHS), DEFAULT_EPOCHS),
  decay: v.optional(decay),
});

const stages = v.pipe(
  v.array(stage),
  v.minLength(1),
  v.maxLength(MAX_STAGES),
  v.check((all) => totalEpochs(all) <= MAX_EPOCHS, "a run has at most 1,000,000 epochs"),
);

export const runSchema = v.strictObject({
  id: whole(0, MAX_RUNS - 1),
  name: v.optional(v.pipe(v.string(), v.maxLength(MAX_NAME)), ""),
  hidden: v.optional(v.boolean(), false),
  optimizer: v.optional(v.picklist(OPTIMIZER_NAMES), "gd"),
  parameters: v.optional(
    v.strictObject({
      momentum: fraction,
      smoothing: fraction,
      beta1: fraction,
      beta2: fraction,
      epsilon: v.optional(positive),
    }),
    {},
  ),
  batch: v.optional(v.union([v.literal("full"), whole(1, Number.MAX_SAFE_INTEGER)]), "full"),
  shuffle: v.optional(v.boolean(), true),
  init: v.optional(
    v.union([finite, v.picklist(["random", "baseline"]), v.pipe(v.array(finite), v.maxLength(MAX_WEIGHTS))]),
    0,
  ),
  stages,
  suggested: v.optional(v.pipe(v.array(v.picklist(SUGGESTIBLE)), v.maxLength(SUGGESTIBLE.length)), []),
  tunedRate: v.optional(rate),
  rateBeforeTuning: v.optional(rate),
});

const penalty = between(0, 1e100);

export const objectiveSchema = v.strictObject({
  loss: v.optional(v.picklist(["squared", "absolute", "huber", "log"]), "squared"),
  delta: v.optional(positive, 1),
  reduction: v.optional(v.picklist(["mean", "half-mean", "sum"]), "mean"),
  l1: v.optional(penalty, 0),
  l2: v.optional(penalty, 0),
  tuned: v.optional(v.pipe(v.array(v.picklist(PENALTIES)), v.maxLength(PENALTIES.length))),
});

const penaltyOrAuto = v.optional(v.union([penalty, v.literal("auto")]), 0);

/** Stored work holds the values that tuning found. Settings may leave them to be found. */
export const givenObjectiveSchema = v.pipe(
  v.strictObject({ ...objectiveSchema.entries, l1: penaltyOrAuto, l2: penaltyOrAuto }),
  v.transform((given) => changeObjective({ ...given, l1: 0, l2: 0 }, given)),
);

export const modelSchema = v.variant("kind", [
  v.strictObject({ kind: v.literal("linear") }),
  v.strictObject({
    kind: v.literal("network"),
    hidden: v.optional(v.pipe(v.array(whole(1, MAX_UNITS)), v.minLength(1), v.maxLength(MAX_LAYERS)), [16]),
    activation: v.optional(v.picklist(["relu", "tanh"]), "relu"),
  }),
]);

export const scoresSchema = v.strictObject({
  rmse: v.optional(v.number()),
  rmsle: v.optional(v.number()),
  mae: v.optional(v.number()),
  r2: v.nullish(v.number()),
  logLoss: v.optional(v.number()),
  accuracy: v.optional(v.number()),
});
