import type { Pin } from "../experiment/project";
import { setupOf } from "../experiment/schema";
import { canPin } from "../store/edits/pins";
import { optimumStatus, statusOf } from "../store/results/status";
import { type DataWorker, gatherFacts } from "./facts";
import type { Step } from "./lesson";
import { setUp } from "./scene";
import type { Start } from "./start";

/** The results that a step's `table` lists, as pins. */
export async function pinsOfTable(worker: DataWorker, step: Step, start: Start): Promise<Pin[]> {
  const pins: Pin[] = [];
  for (const { label, ...setup } of step.table?.(start.context, worker.summary?.clock?.step ?? null) ?? []) {
    const scene = setUp({ ...step, setup }, start.experiment, start.context);
    const { optimum, runs } = await gatherFacts(worker, { ...step, studies: [] }, scene, scene);
    const [first] = runs;
    const { loss, scores } = first?.snapshot ?? optimum;
    if (!canPin(loss, scores)) continue;
    pins.push({
      label,
      setup: setupOf(scene.experiment),
      run: scene.experiment.runs[0] ?? null,
      status: first ? statusOf(first.curve, first.snapshot, true) : optimumStatus(optimum),
      loss,
      scores,
      isOfEarlierReading: false,
    });
  }
  return pins;
}
