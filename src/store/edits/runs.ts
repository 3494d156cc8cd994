import { suitedRun } from "../../experiment/default-runs";
import { freeId, splitAt } from "../../experiment/edit-runs";
import { MAX_RUNS } from "../../experiment/limits";
import { runName } from "../../experiment/names";
import type { Run } from "../../experiment/schema";
import { MAX_NAME, MAX_STAGES } from "../../experiment/training-schema";
import { unlike } from "../../experiment/unlike";
import { formatCount } from "../../math/format";
import { OPTIMIZER_NAMES } from "../../training/optimizers";
import { MAX_EPOCHS, totalEpochs } from "../../training/run-settings";
import { stageAfter, withStage, withTunedRate } from "../../training/schedule";
import { suitedRate } from "../../training/suited-rate";
import { currentExperiment, edit, notify, owner, useView } from "../page";
import { isTuned } from "../project/tuning";
import { latest } from "../results/results";
import { asTuned } from "../results/training";
import { seek, selectRun } from "./view";

type RunStage = Run["stages"][number];

export const findRun = (id: number): Run | undefined => currentExperiment().runs.find((run) => run.id === id);

export function editRuns(ids: number[], change: (run: Run) => Partial<Run>): void {
  edit({
    runs: currentExperiment().runs.map((run) => (ids.includes(run.id) ? { ...run, ...change(run) } : run)),
  });
}

export const editRun = (id: number, change: Partial<Run>): void => editRuns([id], () => change);

export function editStage(run: Run, index: number, change: Partial<RunStage>): void {
  editRun(run.id, { stages: withStage(run.stages, index, change) });
}

/** Where a paused run stands; null unless it is paused. */
const pausedAt = (id: number): number | null =>
  useView.getState().paused.includes(id) ? (latest("curve", id)?.epoch ?? 0) : null;

/** The stage that a run's slider moves: the one that the cursor, or else the paused run, is about to enter. */
export const activeStage = (run: Run, cursor: number | null): number =>
  stageAfter(run.stages, cursor ?? pausedAt(run.id) ?? Infinity).index;

/** What the slider does. A paused run keeps the epochs that it has trained, and goes on at the new rate. */
export function setRate(id: number, rate: RunStage["rate"]): void {
  const run = findRun(id);
  if (!run) return;
  const { cursor } = useView.getState();
  const epoch = cursor === null ? pausedAt(id) : null;
  const { stages, index } = (epoch && split(run, epoch)) || {
    stages: run.stages,
    index: activeStage(run, cursor),
  };
  editRun(id, { stages: withStage<RunStage["rate"]>(stages, index, { rate }) });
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

export function changeOptimizer(id: number, optimizer: Run["optimizer"]): void {
  const run = findRun(id);
  if (run) changeMethod(run, { optimizer });
}

/** The runs with one more, which becomes the selected one. Null, with a notice, if there is no room. */
export function withRun(runs: Run[], run: Omit<Run, "id">): Run[] | null {
  const id = freeId(runs);
  if (id === undefined) {
    const text = `There can be ${MAX_RUNS} runs at most. Remove one first.`;
    notify({ topic: "runs", tone: "error", text, brief: true });
    return null;
  }
  const names = runs.map((other) => runName(other, runs));
  selectRun(id);
  return [...runs, { ...run, id, hidden: false, name: run.name && unlike(run.name, names, MAX_NAME) }];
}

function append(run: Omit<Run, "id">): void {
  const runs = withRun(currentExperiment().runs, run);
  if (runs) edit({ runs });
}

/** Adds an optimizer that is not in the race yet. */
export function addRun(): void {
  const { runs } = currentExperiment();
  const optimizer = OPTIMIZER_NAMES.find((name) => runs.every((run) => run.optimizer !== name)) ?? "gd";
  const scales = latest("overview")?.scales;
  if (scales) append(suitedRun(optimizer, scales, runs.length > 0 ? totalEpochs(runs[0].stages) : undefined));
}

export function duplicateRun(id: number): void {
  const run = findRun(id);
  if (run) append({ ...run, name: run.name && `${run.name.slice(0, MAX_NAME - 5)} copy` });
}

export function removeRun(id: number): void {
  edit({ runs: currentExperiment().runs.filter((run) => run.id !== id) });
}

export function togglePause(id: number): void {
  selectRun(id);
  useView.setState(({ paused }) => ({
    paused: paused.includes(id) ? paused.filter((other) => other !== id) : [...paused, id],
  }));
}

/** Tuned rates are fixed as they are, or the past would change. Null while they are still being looked for. */
function split(run: Run, epoch: number): ReturnType<typeof splitAt> {
  const tuned = asTuned(run);
  return isTuned(tuned) ? null : splitAt(withTunedRate(tuned.stages, NaN), epoch);
}

export function whyNoFork(run: Run, epoch: number): string | null {
  if (split(run, epoch)) return null;
  return isTuned(asTuned(run))
    ? "Its rate is still being tuned."
    : `A run has at most ${MAX_STAGES} stages and ${formatCount(MAX_EPOCHS)} epochs.`;
}

/** Gives the run a stage from `epoch` on, and moves the cursor so that the run's slider is that stage's. */
function fork(run: Run, epoch: number, use: (stages: Run["stages"]) => void): void {
  const forked = split(run, epoch);
  if (!forked) return;
  const { stages, index } = forked;
  use(stages);
  const isLast = index === stages.length - 1;
  seek(isLast || pausedAt(run.id) === epoch ? null : totalEpochs(stages.slice(0, index + 1)) - 1);
}

export const continueFrom = (run: Run, epoch: number): void =>
  fork(run, epoch, (stages) => editRun(run.id, { stages }));

export function branchFrom(run: Run, epoch: number): void {
  const name = `${runName(run, currentExperiment().runs).slice(0, MAX_NAME - 7)} branch`;
  fork(run, epoch, (stages) => append({ ...run, stages, name }));
}

/** Gives up a search for the best rate, for the user's own; or for one that suits, if they never set one. */
export function stopTuning(id: number): void {
  const run = findRun(id);
  const scales = latest("overview")?.scales;
  const own = owner.tuning.ownRates(id);
  if (!run) return;
  const stages = run.stages.map((stage, k) =>
    stage.rate === "auto"
      ? { ...stage, rate: own[k] ?? (scales ? suitedRate(run, scales) : stage.rate) }
      : stage,
  );
  editRun(id, { stages });
}
