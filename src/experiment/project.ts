import * as v from "valibot";
import { InputError } from "../data/input-error";
import type { SetScores } from "../problem/model";
import { SET_NAMES } from "../problem/problem";
import { MAX_PINS } from "./limits";
import { migrated } from "./migrations";
import { between, finite, whole } from "./number-schemas";
import { outlookSteps } from "./problem-schema";
import { type Experiment, experimentSchema, type Run, type Setup, setupSchema, validate } from "./schema";
import { SURFACE_IDS } from "./surfaces";
import { runSchema, scoresSchema } from "./training-schema";

/** The stored format of links, saved work and experiment files. A change needs a migration. */
const VERSION = 3;
export const MAX_FILES = 200;
/** Of a project's JSON. */
export const MAX_PROJECT_BYTES = 4_000_000;
export const SAMPLE_IDS = ["london", "seattle", "penguins", "xor", "circles", "moons", "spiral"] as const;
export const TABS = ["landscape", "predict", "weights", "errors", "sweep", "models", "data"] as const;

const text = v.pipe(v.string(), v.maxLength(4000));

const fileStamp = v.strictObject({
  name: text,
  size: v.pipe(v.number(), v.integer(), v.minValue(0)),
  sha256: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)),
  url: v.optional(v.pipe(text, v.url(), v.regex(/^https?:/))),
});

const source = v.variant("kind", [
  v.strictObject({ kind: v.literal("sample"), id: v.picklist(SAMPLE_IDS) }),
  v.strictObject({ kind: v.literal("surface"), id: v.picklist(SURFACE_IDS) }),
  v.strictObject({
    kind: v.literal("files"),
    files: v.pipe(v.array(fileStamp), v.minLength(1), v.maxLength(MAX_FILES)),
  }),
]);

const scores = v.nullable(scoresSchema);

const pin = v.strictObject({
  label: text,
  setup: setupSchema,
  /** Null for the exact least-squares solution. */
  run: v.nullable(runSchema),
  status: v.optional(text, ""),
  isOfEarlierReading: v.optional(v.boolean(), false),
  threshold: v.optional(between(0, 1)),
  loss: v.number(),
  scores: v.strictObject({ train: scores, validation: v.optional(scores), test: v.optional(scores) }),
});

const display = v.strictObject({
  /** Null for the first. The landscape is a tab only in an embed that does not have it on the stage. */
  tab: v.optional(v.nullable(v.picklist(TABS)), null),
  logLoss: v.optional(v.boolean(), true),
  logTime: v.optional(v.boolean(), false),
  gap: v.optional(v.boolean(), false),
  /** On a surface, whether the map shows where the selected run would end from each start. */
  endings: v.optional(v.boolean()),
  /** Whether a landscape of two weights is seen in three dimensions. */
  tilted: v.optional(v.boolean()),
  unit: v.optional(v.picklist(["epochs", "updates"]), "epochs"),
  /** Whether the timeline, and so the cursor, counts updates. */
  byUpdates: v.optional(v.boolean()),
  outlookSteps: v.optional(outlookSteps, 24),
  /** Null leaves the choice to the data. */
  set: v.optional(v.nullable(v.picklist(SET_NAMES)), null),
  plot: v.optional(
    v.nullable(v.picklist(["series", "scatter", "classes", "line", "curves", "boundary"])),
    null,
  ),
});

const range = v.strictTuple([finite, finite]);
const count = whole(0, Number.MAX_SAFE_INTEGER);

const position = v.strictObject({
  /** The epoch, or the update, that every chart and the table show; null for the end. */
  cursor: v.optional(v.nullable(count), null),
  /** The stretch of the loss chart in view, in its own unit. */
  zoom: v.optional(v.nullable(range), null),
  /** The stretch of the predictions in view; null for the usual opening one. */
  span: v.optional(v.nullable(v.union([range, v.literal("all")])), null),
  /** The landscape's two weights; null for the plane of the paths. */
  axes: v.optional(v.nullable(v.strictTuple([count, count])), null),
  selected: v.optional(count, 0),
});

const stored = v.strictObject({
  format: v.literal("downhill"),
  version: v.literal(VERSION),
  source,
  experiment: experimentSchema,
  pins: v.optional(v.pipe(v.array(pin), v.maxLength(MAX_PINS)), []),
  display: v.optional(display, {}),
  position: v.optional(position, {}),
});

export type FileStamp = v.InferOutput<typeof fileStamp>;
export type Source = v.InferOutput<typeof source>;
export type Display = v.InferOutput<typeof display>;
export type Position = v.InferOutput<typeof position>;
export type SampleId = (typeof SAMPLE_IDS)[number];
export type Tab = (typeof TABS)[number];

/** A result kept in the table while the problem changes. */
export interface Pin {
  label: string;
  setup: Setup;
  run: Run | null;
  /** As the table showed it; empty in a pin of version 1. */
  status: string;
  /** The files, or how they are read, have changed since it was scored. */
  isOfEarlierReading: boolean;
  /** That its accuracy was counted at. */
  threshold?: number;
  loss: number;
  scores: SetScores;
}

/** All of a user's work but the data itself, which `source` only names. */
export interface Project {
  source: Source;
  experiment: Experiment;
  pins: Pin[];
  display: Display;
  position: Position;
}

/** Of new work. Most of a race happens in its first epochs. */
export const DEFAULT_DISPLAY: Display = v.parse(display, { logTime: true });
export const DEFAULT_POSITION: Position = v.parse(position, {});
export const DEFAULT_VIEW = { display: DEFAULT_DISPLAY, position: DEFAULT_POSITION };

export const serialise = (project: Project): string =>
  JSON.stringify({ format: "downhill", version: VERSION, ...project });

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
  const { format, version, ...project } = validate(stored, migrated(parsed), `${what} is damaged`);
  const setups = [project.experiment, ...project.pins.map(({ setup }) => setup)];
  if (setups.some(({ surface }) => Boolean(surface) !== (project.source.kind === "surface")))
    throw new InputError(`${what} is damaged: it mixes a surface with data.`);
  return project;
}

export const stampsOf = (source: Source): FileStamp[] => (source.kind === "files" ? source.files : []);

export const sameFiles = (a: FileStamp[], b: FileStamp[]): boolean =>
  a.length === b.length && a.every(({ sha256 }) => b.some((other) => other.sha256 === sha256));
