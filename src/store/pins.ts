import { runName } from "../experiment/names";
import { MAX_PINS, type Pin } from "../experiment/project";
import type { Run } from "../experiment/schema";
import type { SetScores } from "../problem/model";
import { stagesUpTo } from "../training/schedule";
import { notify } from "./notices";
import { offerUndo, onProblem } from "./problem-actions";
import { currentExperiment, edit, useProject } from "./project";
import { settled } from "./results";
import { findRun, freeId } from "./run-actions";
import { setupOf } from "./training";
import { useView } from "./view";

function addPin(pin: Omit<Pin, "setup">): void {
  const { experiment, pins } = useProject.getState();
  if (pins.length < MAX_PINS) edit({}, [...pins, { ...pin, setup: setupOf(experiment) }]);
  else
    notify({
      topic: "pins",
      tone: "error",
      text: `At most ${MAX_PINS} results can be pinned. Remove one first.`,
      brief: true,
    });
}

export const canPin = (loss: number, scores: SetScores): boolean =>
  [loss, ...Object.values(scores).flatMap((set) => [set?.rmse ?? 0, set?.r2 ?? 0])].every(Number.isFinite);

/** Pins a run as the table shows it: up to the cursor, with the rates that tuning found. */
export function pinRun(id: number): void {
  const run = findRun(id);
  const [curve, snapshot] = [settled("curve", id), settled("snapshot", id)];
  if (!run || !curve || !snapshot) return;
  const stages =
    snapshot.epoch > 0 ? stagesUpTo(curve.stages, snapshot.epoch) : [{ ...curve.stages[0], epochs: 0 }];
  addPin({
    label: runName(run, currentExperiment().runs),
    run: { ...run, stages },
    loss: snapshot.loss,
    scores: snapshot.scores,
  });
}

export function pinOptimum(): void {
  const optimum = settled("overview")?.optimum;
  if (optimum) addPin({ label: "Least squares", run: null, loss: optimum.loss, scores: optimum.scores });
}

export function unpin(pin: Pin): void {
  edit(
    {},
    useProject.getState().pins.filter((other) => other !== pin),
  );
}

export function restorePin({ setup, run, label }: Pin): void {
  const { problem, runs } = onProblem(currentExperiment(), setup.problem);
  const isSame = (other: Run): boolean => other.id === run?.id && other.optimizer === run.optimizer;
  // The pinned run takes its old place if its successor holds it, and otherwise a free one.
  const id = run && (runs.some(isSame) ? run.id : (freeId(runs) ?? run.id));
  const restored = run && id !== null ? [{ ...run, id, hidden: false }] : [];
  const placed = runs.some((other) => other.id === id)
    ? runs.flatMap((other) => (other.id === id ? restored : [other]))
    : [...runs, ...restored];
  edit({ problem, objective: setup.objective, runs: placed });
  useView.setState({ cursor: null, playing: false });
  offerUndo(`Restored “${label}”.`);
}
