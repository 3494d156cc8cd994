import * as v from "valibot";
import { withRunOrigins } from "./migrate-runs";

const range = v.looseObject({ column: v.string(), min: v.optional(v.number()), max: v.optional(v.number()) });

/** As much of version 1 as has changed since. What version 2 adds has defaults that mean what version 1 did. */
const version1 = v.looseObject({
  version: v.literal(1),
  source: v.looseObject({
    kind: v.string(),
    files: v.optional(v.array(v.looseObject({ name: v.string() }))),
  }),
  experiment: v.looseObject({ read: v.optional(v.looseObject({ ranges: v.optional(v.array(range)) }), {}) }),
  pins: v.optional(v.array(v.looseObject({})), []),
  display: v.optional(v.looseObject({}), {}),
});

function fromVersion1(project: v.InferOutput<typeof version1>): object {
  const { source, experiment } = project;
  const { ranges } = experiment.read;
  // A range that ends below its start is now refused. It used to blank its column.
  const empty = ranges?.filter(({ min = -Infinity, max = Infinity }) => min > max) ?? [];
  // Tables were all joined, whatever their names. A role does not affect test windows or their answers.
  const { files = [] } = source;
  const roles = Object.fromEntries(files.map(({ name }) => [name, "train"]));
  const read = {
    ...experiment.read,
    ...(files.length > 1 && { roles }),
    ...(source.kind === "files" && { legacyTypes: true }),
    ...(empty.length > 0 && {
      ranges: ranges?.filter((each) => !empty.includes(each)),
      columns: empty.map(({ column }) => ({ column, type: "unused" })),
    }),
  };
  const display = { tab: "landscape", ...project.display };
  // Rows that version 1 misread are now read rightly, so a pin's own scores may be of other examples.
  const pins = project.pins.map((pin) => ({ ...pin, isOfEarlierReading: source.kind === "files" }));
  return { ...project, version: 2, pins, experiment: { ...experiment, read }, display };
}

/** As much of version 2 as has changed since. */
const version2 = v.looseObject({
  version: v.literal(2),
  source: v.looseObject({ kind: v.string() }),
  experiment: v.looseObject({ read: v.optional(v.looseObject({}), {}) }),
});

function fromVersion2(project: v.InferOutput<typeof version2>): object {
  const { source, experiment } = project;
  const read = {
    ...experiment.read,
    ...(source.kind === "files" && { legacyRules: true, scoresSeenRows: true }),
  };
  return { ...project, version: 3, experiment: { ...experiment, read } };
}

/** Takes a project of one version to the next, and leaves anything else as it is. */
const step =
  <Schema extends v.GenericSchema>(schema: Schema, next: (project: v.InferOutput<Schema>) => object) =>
  (stored: unknown): unknown => {
    const { success, output } = v.safeParse(schema, stored);
    return success ? next(output) : stored;
  };

const STEPS = [
  step(version1, fromVersion1),
  step(version2, (project) => withRunOrigins(fromVersion2(project))),
];

/** A stored project in today's format. Anything that is not an older version's comes back as it is. */
export const migrated = (stored: unknown): unknown => STEPS.reduce((project, next) => next(project), stored);
