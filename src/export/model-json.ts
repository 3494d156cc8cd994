import { scoresOf } from "../training/predict";
import type { Outcome } from "./source";

/** The fitted equation in the file's own units, with the settings that led to it. */
export function modelJson({ name, trace, epoch }: Outcome, trained: Float64Array): string {
  const { task } = trace;
  const { problem, settings } = task;
  const { optimizer, parameters, batch, shuffle, init, stages } = trace.run;
  const model = {
    target: problem.settings.target,
    ...task.model.equation?.(trained),
    inputs: problem.inputs.map(({ label, feature, lag }) => ({ label, feature, lag })),
    epoch,
    scores: scoresOf(task, trained),
    settings: {
      problem: problem.settings,
      objective: settings,
      runs: [{ name, optimizer, parameters, batch, shuffle, init, stages }],
    },
  };
  return `${JSON.stringify(model, null, 2)}\n`;
}
