import { useShallow } from "zustand/react/shallow";
import type { Experiment, Run, Setup } from "../experiment/schema";
import { MAX_RUNS } from "../experiment/training-schema";
import { type RunRequest, totalEpochs } from "../training/run-settings";
import type { RunRef } from "../worker/workspace";
import { useData } from "./data";
import { dismiss } from "./notices";
import { currentExperiment, useProject } from "./project";
import { forget, gather, isAnswered, want } from "./results";
import { useView } from "./view";

export const setupOf = ({ problem, objective }: Setup): Setup => ({ problem, objective });

export const useSetup = (): Setup => useProject(useShallow(({ experiment }) => setupOf(experiment)));

export const requestOf = ({ optimizer, parameters, batch, shuffle, init, stages }: Run): RunRequest => ({
  optimizer,
  parameters,
  batch,
  shuffle,
  init,
  stages,
});

export const refOf = (run: Run): RunRef => ({
  id: run.id,
  request: requestOf(run),
  paused: useView.getState().paused.includes(run.id),
});

/** For a job that trains a run, which must hear of a pause. */
export const useRunRef = (run: Run | undefined): RunRef | undefined => {
  useView(({ paused }) => paused);
  return run && refOf(run);
};

/** Whether the curves and the table are those of the settings as they now stand. */
export const isSettled = (): boolean =>
  isAnswered("overview") &&
  isAnswered("best") &&
  currentExperiment().runs.every(({ id }) => isAnswered("curve", id) && isAnswered("snapshot", id));

/** Asks for all that the first screen shows. Whatever has not changed is not asked for again. */
export function requestTraining(): void {
  if (!useData.getState().loaded) return;
  const experiment = currentExperiment();
  const {
    cursor,
    zoom,
    display: { set, unit },
  } = useView.getState();
  const setup = setupOf(experiment);
  const isNewTask = want("overview", setup);
  want("best", setup);
  const areNewExamples = want("examples", { problem: setup.problem, set });
  for (let id = 0; id < MAX_RUNS; id++) {
    const run = experiment.runs.find((each) => each.id === id);
    if (run) {
      want("curve", { setup, run: refOf(run), zoom: zoom && { range: zoom, unit } }, id);
      want("snapshot", { setup, run: refOf(run), epoch: cursor, set }, id);
    } else {
      forget("curve", id);
      forget("snapshot", id);
    }
  }
  // The charts would otherwise be drawn for each reply, and new examples first without their predictions.
  if (areNewExamples || (isNewTask && !useProject.getState().drag))
    gather(["overview", "examples", "curve", "snapshot"]);
}

/** Lets go of whatever in the view was about settings that have since changed. */
function refreshView(now: Experiment, before: Experiment): void {
  const { paused, overlay, cursor, zoom } = useView.getState();
  const keyOf = (experiment: Experiment, id: number): string =>
    JSON.stringify([setupOf(experiment), experiment.runs.filter((run) => run.id === id).map(requestOf)]);
  const isChanged = (id: number): boolean => keyOf(now, id) !== keyOf(before, id);
  // A changed run starts over, and should not stay paused at its start.
  if (paused.some(isChanged)) useView.setState({ paused: paused.filter((id) => !isChanged(id)) });
  if (overlay && isChanged(overlay.run)) {
    dismiss("check");
    useView.setState({ overlay: { ...overlay, partsAt: null } });
  }
  const end = lastEpoch(now);
  if (end < lastEpoch(before) && (zoom || cursor !== null))
    useView.setState({ zoom: null, cursor: cursor !== null && cursor < end ? cursor : null });
}

export const lastEpoch = ({ runs }: Experiment): number =>
  Math.max(0, ...runs.map(({ stages }) => totalEpochs(stages)));

/** Keeps the worker on the current settings. It bypasses React, so a drag reaches the worker before any render. */
export function startTraining(): void {
  let isQueued = false;
  // Several stores may change together; wait until they all have.
  const queue = (): void => {
    if (isQueued) return;
    isQueued = true;
    queueMicrotask(() => {
      isQueued = false;
      requestTraining();
    });
  };
  useProject.subscribe((now, before) => {
    refreshView(now.experiment, before.experiment);
    queue();
  });
  useView.subscribe(queue);
  useData.subscribe(queue);
}
