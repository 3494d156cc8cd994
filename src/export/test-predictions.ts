import type { Work } from "../math/work";
import { outputsInSlices } from "../training/predict";
import type { ExportSource, Fitted } from "./source";

/** A model's own prediction for each test example, in the file's units. */
export function* testPredictions(_: ExportSource, { predictor, weights }: Fitted): Work<Float64Array> {
  const { problem, model, target } = predictor;
  const { test } = problem.sets;
  return test ? target.predictions(yield* outputsInSlices(model, test.x, weights)) : new Float64Array();
}
