import { MAX_PINS } from "../experiment/limits";
import { DEFAULT_VIEW } from "../experiment/project";
import { MAX_NAME } from "../experiment/training-schema";
import { unlike } from "../experiment/unlike";
import { currentExperiment, currentProject, edit, owner, useProject, useView, workers } from "../store/page";
import type { Data } from "../store/project/data";
import type { Opening } from "../store/project/owner";
import { optimumStatus } from "../store/results/status";
import { stopIfCancelled } from "../worker/errors";
import type { Lab } from "./facts";
import type { Facts, Lesson } from "./lesson";
import type { Material } from "./material";
import { PinKeeper } from "./pin-keeper";
import { type Start, startOn } from "./start";

/** The dataset that a lesson has put on screen. */
export interface Stage extends Start {
  data: Lesson["data"];
  material: Material;
  pins: PinKeeper;
  /** The user's own work, set aside for as long as any lesson is open. */
  own: Opening;
}

let stage: Stage | null = null;

export const currentStage = (): Stage | null => stage;

export const labOf = ({ summary, engine }: Data, signal: AbortSignal): Lab => ({
  summary,
  job: (job, params) => engine.job(job, params, undefined, signal),
});

export async function openStage(lesson: string, data: Lesson["data"], material: Material): Promise<Stage> {
  const { project, files } = material;
  const earlier = stage;
  await owner.open(async (signal) => {
    const read = await workers.read(files, project.experiment.read, signal);
    try {
      const start = await startOn(labOf(read, signal), data, project.experiment);
      const pins = new PinKeeper(lesson);
      const resumed = await pins.resume(project.source);
      stopIfCancelled(signal);
      const fresh = { ...project, ...DEFAULT_VIEW, experiment: start.experiment, tuning: [] };
      const own = earlier?.own ?? owner.bookmark();
      stage = { ...start, data, material: { project: fresh, files }, pins, own };
      return { project: { ...fresh, pins: resumed }, files, data: read, place: null };
    } catch (error) {
      read.engine.close();
      throw error;
    }
  });
  earlier?.pins.close();
  return stage as Stage;
}

export function closeStage(): void {
  stage?.pins.close();
  stage = null;
}

/** Pins the exact solution that these facts are of, unless it is pinned already. */
export function pinBaseline({ setup, optimum }: Facts): void {
  const { pins } = owner.edition;
  const isPinned = pins.some((pin) => !pin.run && JSON.stringify(pin.setup) === JSON.stringify(setup));
  if (isPinned || pins.length >= MAX_PINS) return;
  const labels = pins.map(({ label }) => label);
  const label = unlike("Baseline", labels, MAX_NAME);
  const status = optimumStatus(optimum);
  const { loss, scores } = optimum;
  const pin = { label, setup, run: null, status, isOfEarlierReading: false, loss, scores };
  stage?.pins.give(pin);
  edit({}, [...pins, pin]);
  owner.reset(currentExperiment());
}

useProject.subscribe(({ pins }, before) => {
  const keeping = stage?.pins;
  if (pins === before.pins) return;
  // By then it is known whether these are the pins of other work, which has ended the lesson.
  queueMicrotask(() => {
    if (useView.getState().lesson !== null) keeping?.save(currentProject(), owner.edition.files);
  });
});
