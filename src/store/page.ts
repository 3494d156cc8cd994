import { InputError } from "../data/input-error";
import type { SampleId } from "../experiment/project";
import { SAMPLES } from "../experiment/samples";
import type { Experiment } from "../experiment/schema";
import { isShapeId, shapeText } from "../experiment/shapes";
import { Engine } from "../worker/engine";
import type { Summary } from "../worker/file-jobs";
import { browserTab } from "./keeping/browser-tab";
import { Storage } from "./keeping/storage";
import type { DataOrNone } from "./project/data";
import { createSession } from "./session";

async function fetchSample(id: SampleId): Promise<File> {
  const { file, title } = SAMPLES[id];
  if (isShapeId(id)) return new File([shapeText(id)], file);
  const response = await fetch(`samples/${file}`).catch(() => null);
  if (!response?.ok) throw new InputError(`The ${title} sample could not be loaded. Check your connection.`);
  return new File([await response.blob()], file);
}

/** A hidden tab gets no frames, so a timer stands in. */
function nextFrame(callback: () => void): void {
  const run = (): void => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    callback();
  };
  const [frame, timer] = [requestAnimationFrame(run), window.setTimeout(run, 1000)];
}

export const storage = new Storage("downhill");

/** The page's one session. */
const session = createSession({
  storage,
  tab: browserTab,
  startWorker: () => new Engine(),
  fetchSample,
  nextFrame,
});

export const {
  messages,
  workers,
  autosaver,
  owner,
  library,
  previewer,
  results,
  trainer,
  problemEdits,
  runEdits,
  pinEdits,
} = session;
export const { useProject, useView, edit, redo, currentProject } = owner;
export const { useMessages, notify, dismiss, reportError, whileShowing } = messages;
export const { useSaved } = autosaver;
export const { usePreview } = previewer;
export const { editProblem, editObjective, applyChange, resetSettings, offerUndo, undo, usePendingSetup } =
  problemEdits;
export const { editRun, editRuns, stopTuning, togglePause } = runEdits;
export const { pinRun, pinOptimum, renamePin, unpin, restorePin } = pinEdits;

export const currentExperiment = (): Experiment => owner.edition.experiment;

/** For the parts of the page that exist only once there is data. */
export function currentData(): DataOrNone {
  const { data } = useProject.getState();
  if (!data) throw new Error("No data is open.");
  return data;
}

/** For the parts of the page that a surface does not have. */
export function useSummary(): Summary {
  const summary = useProject(({ data }) => data?.summary);
  if (!summary) throw new Error("No data is open.");
  return summary;
}

export const useSurface = (): Experiment["surface"] => useProject(({ experiment }) => experiment.surface);
