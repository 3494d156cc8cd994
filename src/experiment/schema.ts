import * as v from "valibot";
import { InputError } from "../data/input-error";
import { type ReadSettings, readSettingsSchema } from "../data/read-settings";
import type { ProblemSettings } from "../problem/problem";
import { LINEAR, type ModelSettings } from "../training/models/model";
import type { ObjectiveSettings } from "../training/objectives/objective";
import type { RunRequest } from "../training/run-settings";
import { withTunedRate } from "../training/schedule";
import type { SurfaceSettings } from "../training/surfaces/frame";
import type { Choices } from "./choices";
import { MAX_RUNS } from "./limits";
import { between, whole } from "./number-schemas";
import { givenProblemSchema, outlookSteps, problemSchema } from "./problem-schema";
import { surfaceSchema } from "./surface-schema";
import {
  givenObjectiveSchema,
  modelSchema,
  objectiveSchema,
  runSchema,
  type Suggestible,
} from "./training-schema";

export interface Run extends RunRequest {
  /** 0 to 7, unique in an experiment. It picks the run's colour and dashes. */
  id: number;
  /** Empty until the user names the run. */
  name: string;
  hidden: boolean;
  /** The settings that nobody chose, which follow the task. */
  suggested: Suggestible[];
  /** What tuning found for the stages whose rate is "auto". */
  tunedRate?: number;
  /** What to go back to if tuning is given up. */
  rateBeforeTuning?: number;
}

/** What the runs of an experiment share. */
export interface Setup {
  problem: ProblemSettings;
  objective: ObjectiveSettings;
  /** Left out, linear. */
  model?: ModelSettings;
  /** Where there is one, it is what the runs descend. There is then no data, and the rest is left blank. */
  surface?: SurfaceSettings;
}

/** The settings, with nothing left out. */
export interface Experiment extends Setup, Choices {
  read: ReadSettings;
  runs: Run[];
}

export const setupOf = ({ problem, objective, model = LINEAR, surface }: Setup): Setup => ({
  problem,
  objective,
  model,
  ...(surface && { surface }),
});

/** What there is to train: a run without what changes no number, and with its tuned rate once that is known. */
export function requestOf({
  optimizer,
  parameters,
  batch,
  shuffle,
  init,
  stages,
  tunedRate,
}: Run): RunRequest {
  const known = tunedRate === undefined ? stages : withTunedRate(stages, tunedRate);
  return { optimizer, parameters, batch, shuffle, init, stages: known };
}

/** Whether the search for a run's rate is still to finish. */
export const isTuning = (run: Run): boolean => requestOf(run).stages.some(({ rate }) => rate === "auto");

const training = { objective: v.optional(objectiveSchema, {}), model: v.optional(modelSchema, LINEAR) };
const choices = {
  threshold: v.optional(between(0, 1)),
  submission: v.optional(
    v.strictObject({
      model: v.optional(v.union([whole(0, MAX_RUNS - 1), v.literal("exact")])),
      refit: v.optional(v.boolean()),
    }),
  ),
};
const shared = { read: v.optional(readSettingsSchema, {}), ...training, ...choices };

export const setupSchema = v.strictObject({
  problem: problemSchema,
  ...training,
  surface: v.optional(surfaceSchema),
});

export const experimentSchema = v.strictObject({
  ...shared,
  problem: problemSchema,
  surface: v.optional(surfaceSchema),
  runs: v.pipe(
    v.array(runSchema),
    v.maxLength(MAX_RUNS),
    v.check((runs) => new Set(runs.map(({ id }) => id)).size === runs.length, "two runs have the same id"),
  ),
});

/** An experiment in which whatever depends on the data may be left out too. */
export const settingsSchema = v.strictObject({
  ...shared,
  objective: v.optional(givenObjectiveSchema, {}),
  problem: v.optional(givenProblemSchema, {}),
  outlook: v.optional(outlookSteps),
  runs: v.optional(v.pipe(v.array(v.partial(runSchema, ["id", "stages", "init"])), v.maxLength(MAX_RUNS))),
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
