import * as v from "valibot";
import { InputError } from "../data/input-error";
import { surfaceRemedyFor } from "../experiment/advice/on-surface";
import { settingsSchema, validate } from "../experiment/schema";
import { frameSchema } from "../experiment/surface-schema";
import { frameFor } from "../experiment/surfaces";
import { SURFACE_KINDS, surfaceFiles } from "../export/surface-files";
import { finish } from "../math/work";
import { surfaceTask } from "../training/surfaces/surface-task";
import { describeRun, trainRuns } from "./runs";
import { writeKinds } from "./write-exports";

const schema = v.strictObject({
  surface: v.string("the formula must be text"),
  frame: v.optional(frameSchema),
  runs: settingsSchema.entries.runs,
});

export async function fitSurface(paths: string[], given: object, exportTo?: string): Promise<object> {
  if (paths.length > 0) throw new InputError("A surface is only a formula, so it takes no file.");
  const settings = validate(schema, given, "Invalid settings for a surface");
  const { surface: formula, runs: asked = [] } = settings;
  if (asked.some(({ batch }) => batch !== "full"))
    throw new InputError("A surface has no examples to make batches of. Leave out “batch”.");
  const starts = asked.map(({ init }) => init).filter((init) => Array.isArray(init));
  const frame = settings.frame ?? frameFor(formula, starts);
  const task = finish(surfaceTask({ formula, frame }));
  const runs = trainRuns(task, settings.runs);
  return {
    surface: formula,
    frame,
    minima: task.minima.map(({ at, height }) => ({ weights: at, loss: height })),
    runs: runs.map(({ name, run, trace }) => ({
      ...describeRun(name, trace),
      weights: Array.from(trace.weightsOf(trace.latest)),
      remedy: finish(surfaceRemedyFor(run, trace))?.change ?? null,
    })),
    ...(exportTo !== undefined && {
      exports: await writeKinds(exportTo, SURFACE_KINDS, (kind) => surfaceFiles(kind, { task, runs })),
    }),
  };
}
