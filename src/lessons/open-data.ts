import { MAX_PINS } from "../experiment/limits";
import { DEFAULT_VIEW, type Pin } from "../experiment/project";
import { isSame } from "../experiment/same";
import { MAX_NAME } from "../experiment/training-schema";
import { unlike } from "../experiment/unlike";
import {
  currentExperiment,
  currentProject,
  owner,
  pinEdits,
  useProject,
  useView,
  workers,
} from "../store/page";
import type { DataOrNone } from "../store/project/data";
import type { Opening } from "../store/project/owner";
import { stopIfCancelled } from "../worker/errors";
import type { DataWorker } from "./facts";
import type { Facts, Lesson } from "./lesson";
import type { Material } from "./material";
import { PinSaver } from "./pin-saver";
import { type Start, startOn } from "./start";

/** The dataset that a lesson has put on screen. */
export interface OpenData extends Start {
  data: Lesson["data"];
  material: Material;
  pins: PinSaver;
  /** The user's own work, set aside for as long as any lesson is open. */
  own: Opening;
}

let opened: OpenData | null = null;

export const currentOpenData = (): OpenData | null => opened;

export const workerOf = ({ summary, engine }: DataOrNone, signal: AbortSignal): DataWorker => ({
  summary,
  job: (job, params) => engine.job(job, params, undefined, signal),
});

export async function openData(lesson: string, data: Lesson["data"], material: Material): Promise<OpenData> {
  const { project, files } = material;
  const earlier = opened;
  await owner.open(async (signal) => {
    const read = await workers.open(files, project.experiment.read, signal);
    try {
      const start = await startOn(workerOf(read, signal), data, project.experiment);
      const pins = new PinSaver(lesson);
      const resumed = await pins.resume(project.source);
      stopIfCancelled(signal);
      const fresh = { ...project, ...DEFAULT_VIEW, experiment: start.experiment };
      const own = earlier?.own ?? owner.bookmark();
      opened = { ...start, data, material: { project: fresh, files }, pins, own };
      return { project: { ...fresh, pins: resumed }, files, data: read, slot: null };
    } catch (error) {
      read.engine.close();
      throw error;
    }
  });
  earlier?.pins.close();
  return opened as OpenData;
}

export function closeData(): void {
  opened?.pins.close();
  opened = null;
}

/** Pins the exact solution that these facts are of, unless it is pinned already. */
export function pinBaseline({ optimum }: Facts): void {
  const before = owner.edition.pins;
  if (before.length < MAX_PINS) pinEdits.pinSolution(optimum, "Baseline");
  for (const pin of owner.edition.pins.slice(before.length)) opened?.pins.give(pin);
  owner.reset(currentExperiment());
}

/** Adds the results that are not pinned yet. They are saved like the learner's own. */
export function addPins(more: Pin[]): void {
  const { pins } = owner.edition;
  const taken = pins.map(({ label }) => label);
  const fresh = more
    .filter(({ setup, run }) => !pins.some((pin) => isSame([pin.setup, pin.run], [setup, run])))
    .map((pin) => ({ ...pin, label: unlike(pin.label, taken, MAX_NAME) }));
  if (fresh.length > 0) owner.edit({}, [...pins, ...fresh].slice(0, MAX_PINS));
}

useProject.subscribe(({ pins }, before) => {
  const keeping = opened?.pins;
  if (pins === before.pins) return;
  // By then it is known whether these are the pins of other work, which has ended the lesson.
  queueMicrotask(() => {
    if (useView.getState().lesson !== null) keeping?.save(currentProject(), owner.edition.files);
  });
});
