import { currentExperiment, trainer, useView } from "../page";
import { chosenRun, playFrom, seek } from "./view";

const shownStep = (): number => Math.min(useView.getState().cursor ?? Infinity, trainer.lastStep());

/** A step is an epoch or an update, whichever the timeline counts. */
export const goToStep = (step: number): void => seek(step >= trainer.lastStep() ? null : Math.max(0, step));

export const stepBy = (steps: number): void => goToStep(shownStep() + steps);

/** At the end, playing starts over. */
export function togglePlay(): void {
  const step = shownStep();
  if (useView.getState().playing) goToStep(step);
  else playFrom(step < trainer.lastStep() ? step : 0);
}

/** The selected run stays where it is, or goes back to the end of its last whole epoch. The loss chart follows. */
export function countByUpdates(byUpdates: boolean): void {
  const { display, selected } = useView.getState();
  if (Boolean(display.byUpdates) === byUpdates) return;
  const run = chosenRun(currentExperiment().runs, selected);
  const epoch = run ? trainer.epochOf(run) : null;
  useView.setState({
    display: { ...display, byUpdates, unit: byUpdates ? "updates" : "epochs" },
    zoom: null,
  });
  goToStep(run && epoch !== null ? Math.floor(epoch) * trainer.stepsPerEpoch(run) : Infinity);
}
