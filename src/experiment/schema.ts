import * as v from "valibot";
import { InputError } from "../data/input-error";
import { type ReadSettings, readSettingsSchema } from "../data/read-settings";
import { DEFAULT_LAGS, MAX_FEATURES, type ProblemSettings } from "../problem/problem";
import type { ObjectiveSettings } from "../training/objectives/objective";
import { OPTIMIZER_NAMES } from "../training/optimizers";
import { MAX_EPOCHS, type RunRequest, totalEpochs } from "../training/run-settings";

export const MAX_RUNS = 8;
export const MAX_STAGES = 20;
export const MAX_NAME = 60;
export const MAX_HOLDOUT = 0.95;
export const MAX_HORIZON = 10_000;
export const MAX_SEED = 1e9;
export const DEFAULT_EPOCHS = 1000;

export interface Run extends RunRequest {
  /** 0 to 7, unique in an experiment. It picks the run's colour and dashes. */
  id: number;
  /** Empty until the user names the run. */
  name: string;
  hidden: boolean;
}

/** What the runs of an experiment share. */
export interface Setup {
  problem: ProblemSettings;
  objective: ObjectiveSettings;
}

/** The settings, with nothing left out. */
export interface Experiment extends Setup {
  read: ReadSettings;
  runs: Run[];
}

const finite = v.pipe(v.number(), v.finite());
const between = (low: number, high: number) => v.pipe(finite, v.minValue(low), v.maxValue(high));
const whole = (low: number, high: number) => v.pipe(between(low, high), v.integer());
const positive = v.pipe(finite, v.gtValue(0));
const fraction = v.optional(v.pipe(finite, v.minValue(0), v.ltValue(1)));
const columnName = v.pipe(v.string(), v.maxLength(1000));
const epochs = whole(1, MAX_EPOCHS);

const decay = v.variant("kind", [
  v.strictObject({ kind: v.literal("step"), every: epochs, factor: v.optional(between(0, 1), 0.1) }),
  v.strictObject({ kind: v.literal("exponential"), factor: between(0, 1) }),
  v.strictObject({
    kind: v.literal("cosine"),
    floor: v.optional(v.pipe(finite, v.minValue(0)), 0),
    period: v.optional(epochs),
  }),
]);

const stage = v.strictObject({
  rate: v.union([v.pipe(finite, v.minValue(0)), v.literal("auto")]),
  epochs: v.optional(whole(0, MAX_EPOCHS), DEFAULT_EPOCHS),
  decay: v.optional(decay),
});

const stages = v.pipe(
  v.array(stage),
  v.minLength(1),
  v.maxLength(MAX_STAGES),
  v.check((all) => totalEpochs(all) <= MAX_EPOCHS, "a run has at most 1,000,000 epochs"),
);

const run = {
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
    v.union([finite, v.literal("random"), v.pipe(v.array(finite), v.maxLength(MAX_FEATURES + 1))]),
    0,
  ),
  stages,
};

const problem = {
  target: columnName,
  features: v.pipe(v.array(columnName), v.maxLength(10 * MAX_FEATURES)),
  derived: v.optional(
    v.pipe(
      v.array(
        v.variant("kind", [
          v.strictObject({ kind: v.picklist(["square", "angle"]), column: columnName }),
          v.strictObject({ kind: v.literal("hour") }),
        ]),
      ),
      v.maxLength(MAX_FEATURES),
    ),
    [],
  ),
  forecast: v.nullable(
    v.strictObject({
      lags: v.optional(whole(1, MAX_FEATURES), DEFAULT_LAGS),
      horizon: v.optional(whole(1, MAX_HORIZON), 1),
      acrossGaps: v.optional(v.boolean(), false),
    }),
  ),
  holdout: v.optional(between(0, MAX_HOLDOUT), 0.2),
  scaling: v.optional(v.picklist(["standard", "none"]), "standard"),
  intercept: v.optional(v.boolean(), true),
  seed: v.optional(whole(0, MAX_SEED), 0),
};

export const runSchema = v.strictObject(run);
export const problemSchema = v.strictObject(problem);
export const objectiveSchema = v.strictObject({
  loss: v.optional(v.picklist(["squared", "absolute", "huber"]), "squared"),
  delta: v.optional(positive, 1),
  reduction: v.optional(v.picklist(["mean", "half-mean", "sum"]), "mean"),
  l2: v.optional(between(0, 1e100), 0),
});

const shared = { read: v.optional(readSettingsSchema, {}), objective: v.optional(objectiveSchema, {}) };

export const experimentSchema = v.strictObject({
  ...shared,
  problem: problemSchema,
  runs: v.pipe(
    v.array(runSchema),
    v.maxLength(MAX_RUNS),
    v.check((runs) => new Set(runs.map(({ id }) => id)).size === runs.length, "two runs have the same id"),
  ),
});

/** An experiment in which whatever depends on the data may be left out too. */
const settingsSchema = v.strictObject({
  ...shared,
  problem: v.optional(v.partial(problemSchema, ["target", "features", "forecast"]), {}),
  runs: v.optional(v.pipe(v.array(v.partial(runSchema, ["id", "stages"])), v.maxLength(MAX_RUNS))),
});

export type Settings = v.InferOutput<typeof settingsSchema>;
export type SettingsInput = v.InferInput<typeof settingsSchema>;

/** Validates, and words the first fault as "`what`: path: reason". */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  what: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const reason = issue.expected === "never" ? "there is no such setting" : issue.message;
  throw new InputError([what, v.getDotPath(issue), reason].filter(Boolean).join(": ").slice(0, 300));
}

export const parseSettings = (input: unknown): Settings =>
  validate(settingsSchema, input, "Invalid settings");

/** The settings when none is given. */
export const DEFAULTS: Settings = parseSettings({});
