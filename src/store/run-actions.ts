import { draftRun } from "../experiment/default-runs";
import { runName } from "../experiment/names";
import type { Run } from "../experiment/schema";
import { DEFAULT_EPOCHS, MAX_NAME, MAX_RUNS, MAX_STAGES } from "../experiment/training-schema";
import { roundTo } from "../math/format";
import { OPTIMIZER_NAMES } from "../training/optimizers";
import { MAX_EPOCHS, totalEpochs } from "../training/run-settings";
import { rateAfter, stageAfter, stagesUpTo, withStage, withTunedRate } from "../training/schedule";
import { suitedRate } from "../training/suited-rate";
import { currentExperiment, edit } from "./project";
import { latest, settled } from "./results";
import { selectRun, useView } from "./view";

type RunStage = Run["stages"][number];

export const findRun = (id: number): Run | undefined => currentExperiment().runs.find((run) => run.id === id);

export function editRun(id: number, change: Partial<Run>): void {
  edit({ runs: currentExperiment().runs.map((run) => (run.id === id ? { ...run, ...change } : run)) });
}

export function editStage(run: Run, index: number, change: Partial<RunStage>): void {
  editRun(run.id, { stages: withStage(run.stages, index, change) });
}

/** Changes how a run steps. A rate that the user has not touched follows, so that it still suits. */
export function changeMethod(run: Run, change: Partial<Pick<Run, "optimizer" | "batch">>): void {
  const changed = { ...run, ...change, parameters: change.optimizer ? {} : run.parameters };
  const scales = latest("overview")?.scales;
  const follow = (stage: RunStage): RunStage =>
    scales && stage.rate === suitedRate(run, scales)
      ? { ...stage, rate: suitedRate(changed, scales) }
      : stage;
  editRun(run.id, { ...changed, stages: run.stages.map(follow) });
}

export const freeId = (runs: Run[]): number | undefined =>
  Array.from({ length: MAX_RUNS }, (_, id) => id).find((id) => runs.every((run) => run.id !== id));

function append(run: Omit<Run, "id">): void {
  const { runs } = currentExperiment();
  const id = freeId(runs);
  if (id === undefined) return;
  edit({ runs: [...runs, { ...run, id }] });
  selectRun(id);
}

/** Adds an optimizer that is not in the race yet. */
export function addRun(): void {
  const { runs } = currentExperiment();
  const draft = draftRun(
    OPTIMIZER_NAMES.find((name) => runs.every(({ optimizer }) => optimizer !== name)) ?? "gd",
  );
  const scales = latest("overview")?.scales;
  const epochs = runs.length > 0 ? totalEpochs(runs[0].stages) : DEFAULT_EPOCHS;
  append({ ...draft, stages: [{ rate: scales ? suitedRate(draft, scales) : 0.01, epochs }] });
}

export function duplicateRun(id: number): void {
  const run = findRun(id);
  if (run) append({ ...run, hidden: false, name: run.name && `${run.name.slice(0, MAX_NAME - 5)} copy` });
}

export function removeRun(id: number): void {
  edit({ runs: currentExperiment().runs.filter((run) => run.id !== id) });
}

export function togglePause(id: number): void {
  useView.setState(({ paused }) => ({
    paused: paused.includes(id) ? paused.filter((other) => other !== id) : [...paused, id],
  }));
}

/** The stage that a run's slider moves: the one that the cursor is about to enter. */
export const activeStage = (run: Run, cursor: number | null): number =>
  stageAfter(run.stages, cursor ?? Infinity).index;

/** The run with a new stage from `epoch` on, at the rate that it has there; null if there is no room for one. */
function splitAt(run: Run, epoch: number): Run | null {
  const numeric = run.stages.flatMap(({ rate, ...stage }) => (rate === "auto" ? [] : [{ rate, ...stage }]));
  const stages = numeric.length === run.stages.length ? numeric : settled("curve", run.id)?.stages;
  if (!stages) return null;
  const total = totalEpochs(run.stages);
  const at = Math.min(epoch, total);
  // Tuned rates are fixed as they are, or the past would change.
  const past = stagesUpTo(stages, at);
  const epochs = Math.min(
    at < total ? total - at : Math.max(1, run.stages[run.stages.length - 1].epochs),
    MAX_EPOCHS - at,
  );
  if (epochs === 0 || past.length === MAX_STAGES) return null;
  const rate = roundTo(rateAfter(stages, Math.min(at, Math.max(0, total - 1))), 4);
  return { ...run, stages: [...past, { rate, epochs }] };
}

export function continueFrom(run: Run, epoch: number): void {
  const continued = splitAt(run, epoch);
  if (continued) editRun(run.id, continued);
  useView.setState({ cursor: null, playing: false });
}

export function branchFrom(run: Run, epoch: number): void {
  const branch = splitAt(run, epoch);
  const name = `${runName(run, currentExperiment().runs).slice(0, MAX_NAME - 7)} branch`;
  if (branch) append({ ...branch, name, hidden: false });
  useView.setState({ cursor: null, playing: false });
}

/** Gives up a search for the best rate, for one that suits. */
export function stopTuning(id: number): void {
  const run = findRun(id);
  const scales = latest("overview")?.scales;
  if (!run || !scales) return;
  editRun(id, { stages: withTunedRate(run.stages, suitedRate(run, scales)) });
}
