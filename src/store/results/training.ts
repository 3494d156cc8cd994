import { useShallow } from "zustand/react/shallow";
import { beginAlike, trainAlike } from "../../experiment/edit-runs";
import { MAX_RUNS } from "../../experiment/limits";
import { type Experiment, type Run, requestOf, type Setup, setupOf } from "../../experiment/schema";
import { totalEpochs } from "../../training/run-settings";
import { withTunedRate } from "../../training/schedule";
import type { RunRef } from "../../worker/workspace";
import { currentExperiment, dismiss, owner, useProject, useView } from "../page";
import { isTuned } from "../project/tuning";
import { current, isAnswered, latest, results, useResults } from "./results";

export const useSetup = (): Setup => useProject(useShallow(({ experiment }) => setupOf(experiment)));

/** The run with the rate that tuning found for it, once it has. */
export function asTuned(run: Run): Run {
  const rate = owner.tuning.foundFor(owner.edition, run);
  return rate === undefined ? run : { ...run, stages: withTunedRate(run.stages, rate) };
}

export const refOf = (run: Run): RunRef => ({
  id: run.id,
  request: requestOf(asTuned(run)),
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
function requestTraining(): void {
  const { data, experiment, drag } = useProject.getState();
  if (!data) return;
  const {
    cursor,
    zoom,
    display: { set, unit },
  } = useView.getState();
  const setup = setupOf(experiment);
  const { threshold } = experiment;
  const isNewTask = results.subscribe("overview", { ...setup, threshold });
  results.subscribe("best", setup);
  const areNewExamples = results.subscribe("examples", { problem: setup.problem, set });
  for (let id = 0; id < MAX_RUNS; id++) {
    const run = experiment.runs.find((each) => each.id === id);
    if (run) {
      results.subscribe("curve", { setup, run: refOf(run), zoom: zoom && { range: zoom, unit } }, id);
      results.subscribe("snapshot", { setup, run: refOf(run), epoch: cursor, set, threshold }, id);
    } else {
      results.unsubscribe("curve", id);
      results.unsubscribe("snapshot", id);
    }
  }
  // The charts would otherwise be drawn for each reply, and new examples first without their predictions.
  if (areNewExamples || (isNewTask && !drag)) results.gather(["overview", "examples", "curve", "snapshot"]);
}

function rememberTunedRates(): void {
  const searching = currentExperiment().runs.filter((run) => isTuned(asTuned(run)));
  if (searching.length === 0) return;
  // The settings may have changed this instant, and a curve is current only for those that were asked for.
  requestTraining();
  for (const run of searching) {
    const stage = run.stages.findIndex(({ rate }) => rate === "auto");
    const rate = current("curve", run.id)?.stages[stage].rate;
    if (rate !== undefined) owner.rememberTuned(run, rate);
  }
  requestTraining();
}

/** Lets go of whatever in the view was about settings that have since changed. */
function refreshView(now: Experiment, before: Experiment): void {
  const { paused, overlay, cursor, zoom } = useView.getState();
  const holds = (id: number, areAlike: (a: Run, b: Run) => boolean): boolean => {
    const [a, b] = [now, before].map(({ runs }) => runs.find((run) => run.id === id));
    return (
      Boolean(a && b && areAlike(a, b)) && JSON.stringify(setupOf(now)) === JSON.stringify(setupOf(before))
    );
  };
  // A run whose past has changed starts over, and should not stay paused at its start.
  const still = paused.filter((id) =>
    holds(id, (a, b) => beginAlike(asTuned(a), asTuned(b), latest("curve", id)?.epoch ?? 0)),
  );
  if (still.length < paused.length) useView.setState({ paused: still });
  if (overlay && !holds(overlay.run, trainAlike)) {
    dismiss("check");
    useView.setState({ overlay: { ...overlay, partsAt: null, slip: null } });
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
    if (now.experiment !== before.experiment) refreshView(now.experiment, before.experiment);
    queue();
  });
  useView.subscribe(queue);
  useResults.subscribe(() => queueMicrotask(rememberTunedRates));
}
