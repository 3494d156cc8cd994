import * as v from "valibot";
import { InputError } from "../data/input-error";
import type { SetScores } from "../problem/model";
import { SET_NAMES } from "../problem/problem";
import { problemSchema } from "./problem-schema";
import { SAMPLE_IDS } from "./samples";
import { type Experiment, experimentSchema, type Run, type Setup, validate } from "./schema";
import { objectiveSchema, runSchema } from "./training-schema";

/** The stored format of links, saved work and experiment files. A change needs a migration in `restore`. */
const VERSION = 1;
export const MAX_PINS = 30;
export const MAX_FILES = 200;
/** Of a project's JSON. */
export const MAX_PROJECT_BYTES = 4_000_000;
export const TABS = ["landscape", "weights", "errors", "sweep", "models", "data"] as const;

const text = v.pipe(v.string(), v.maxLength(4000));

const fileStamp = v.strictObject({
  name: text,
  size: v.pipe(v.number(), v.integer(), v.minValue(0)),
  sha256: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)),
  url: v.optional(v.pipe(text, v.url(), v.regex(/^https?:/))),
});

const source = v.variant("kind", [
  v.strictObject({ kind: v.literal("sample"), id: v.picklist(SAMPLE_IDS) }),
  v.strictObject({
    kind: v.literal("files"),
    files: v.pipe(v.array(fileStamp), v.minLength(1), v.maxLength(MAX_FILES)),
  }),
]);

const scores = v.nullable(v.strictObject({ rmse: v.number(), mae: v.number(), r2: v.nullable(v.number()) }));

const pin = v.strictObject({
  label: text,
  setup: v.strictObject({ problem: problemSchema, objective: objectiveSchema }),
  /** Null for the exact least-squares solution. */
  run: v.nullable(runSchema),
  loss: v.number(),
  scores: v.strictObject({ train: scores, validation: v.optional(scores), test: v.optional(scores) }),
});

const display = v.strictObject({
  tab: v.optional(v.picklist(TABS), "landscape"),
  logLoss: v.optional(v.boolean(), true),
  logTime: v.optional(v.boolean(), false),
  gap: v.optional(v.boolean(), false),
  unit: v.optional(v.picklist(["epochs", "updates"]), "epochs"),
  /** Null leaves the choice to the data. */
  set: v.optional(v.nullable(v.picklist(SET_NAMES)), null),
  plot: v.optional(v.nullable(v.picklist(["series", "scatter", "line"])), null),
});

const stored = v.strictObject({
  format: v.literal("downhill"),
  version: v.literal(VERSION),
  source,
  experiment: experimentSchema,
  pins: v.optional(v.pipe(v.array(pin), v.maxLength(MAX_PINS)), []),
  display: v.optional(display, {}),
});

export type FileStamp = v.InferOutput<typeof fileStamp>;
export type Source = v.InferOutput<typeof source>;
export type Display = v.InferOutput<typeof display>;
export type Tab = Display["tab"];

/** A result kept in the table while the problem changes. */
export interface Pin {
  label: string;
  setup: Setup;
  run: Run | null;
  loss: number;
  scores: SetScores;
}

/** All of a user's work but the data itself, which `source` only names. */
export interface Project {
  source: Source;
  experiment: Experiment;
  pins: Pin[];
  display: Display;
}

export const DEFAULT_DISPLAY: Display = v.parse(display, {});

export function serialise({ source, experiment, pins, display }: Project): string {
  return JSON.stringify({ format: "downhill", version: VERSION, source, experiment, pins, display });
}

/** The one way in for everything stored. `what` names it in messages: "This link". */
export function restore(json: string, what: string): Project {
  if (json.length > MAX_PROJECT_BYTES)
    throw new InputError(`${what} is too large to be Downhill’s settings.`);
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    throw new InputError(`${what} is damaged or incomplete.`);
  }
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), parsed)) {
    throw new InputError(
      `${what} was made by a newer version of Downhill. Reload the page to update, then try again.`,
    );
  }
  const { source, experiment, pins, display } = validate(stored, parsed, `${what} is damaged`);
  return { source, experiment, pins, display };
}

export const sameFiles = (a: FileStamp[], b: FileStamp[]): boolean =>
  a.length === b.length && a.every(({ sha256 }) => b.some((other) => other.sha256 === sha256));
