import { mayUpsetRuns, onProblem } from "../../experiment/edit-problem";
import { trainAlike } from "../../experiment/edit-runs";
import { MAX_PINS } from "../../experiment/limits";
import { runName } from "../../experiment/names";
import type { Pin } from "../../experiment/project";
import { DEFAULTS, setupOf } from "../../experiment/schema";
import { MAX_NAME } from "../../experiment/training-schema";
import { unlike } from "../../experiment/unlike";
import type { SetScores } from "../../problem/model";
import { stagesUpTo } from "../../training/schedule";
import { currentExperiment, edit, notify, owner } from "../page";
import { settled } from "../results/results";
import { optimumStatus, statusOf } from "../results/status";
import { asTuned } from "../results/training";
import { offerUndo, runsSuitedTo } from "./problem";
import { findRun, withRun } from "./runs";
import { seek, selectRun } from "./view";

const labelsBut = (pin?: Pin): string[] =>
  owner.edition.pins.filter((other) => other !== pin).map(({ label }) => label);

function addPin({ label, ...result }: Omit<Pin, "setup" | "isOfEarlierReading">): void {
  const { experiment, pins } = owner.edition;
  const pin = {
    ...result,
    setup: setupOf(experiment),
    threshold: experiment.threshold,
    isOfEarlierReading: false,
  };
  if (pins.length < MAX_PINS) edit({}, [...pins, { ...pin, label: unlike(label, labelsBut(), MAX_NAME) }]);
  else {
    const text = `At most ${MAX_PINS} results can be pinned. Remove one first.`;
    notify({ topic: "pins", tone: "error", text, brief: true });
  }
}

export const canPin = (loss: number, scores: SetScores): boolean =>
  [loss, ...Object.values(scores).flatMap((set) => [set?.rmse ?? 0, set?.r2 ?? 0, set?.logLoss ?? 0])].every(
    Number.isFinite,
  );

/** Pins a run as the table shows it: up to the cursor, with the rates that tuning found. */
export function pinRun(id: number): void {
  const run = findRun(id);
  const [curve, snapshot] = [settled("curve", id), settled("snapshot", id)];
  if (!run || !curve || !snapshot) return;
  const { epoch, loss, scores } = snapshot;
  const stages =
    epoch === curve.total
      ? curve.stages
      : epoch > 0
        ? stagesUpTo(curve.stages, epoch)
        : [{ ...curve.stages[0], epochs: 0 }];
  const label = runName(run, currentExperiment().runs);
  addPin({ label, run: { ...run, stages }, status: statusOf(curve, snapshot, true), loss, scores });
}

export function pinOptimum(): void {
  const optimum = settled("overview")?.optimum;
  if (!optimum) return;
  const { label, loss, scores } = optimum;
  addPin({ label, run: null, status: optimumStatus(optimum), loss, scores });
}

export function renamePin(pin: Pin, name: string): void {
  const label = unlike(name || pin.label, labelsBut(pin), MAX_NAME);
  edit(
    {},
    owner.edition.pins.map((other) => (other === pin ? { ...pin, label } : other)),
  );
}

export function unpin(pin: Pin): void {
  edit(
    {},
    owner.edition.pins.filter((other) => other !== pin),
  );
}

/** Brings back a pin's problem, and its run beside the others unless one of them trains just as it did. */
export async function restorePin({ setup, run, label }: Pin): Promise<void> {
  const before = owner.edition;
  const next = {
    ...before.experiment,
    ...onProblem(before.experiment, setup.problem, setup.model ?? DEFAULTS.model),
    objective: setup.objective,
  };
  // If its problem can no longer be trained, the page says why once it is back.
  const runs = mayUpsetRuns(before.experiment, next)
    ? await runsSuitedTo(() => next).catch(() => next.runs)
    : next.runs;
  if (owner.edition !== before) return;
  const twin = run && runs.find((other) => trainAlike(other, run) || trainAlike(asTuned(other), run));
  const restored = !run
    ? runs
    : twin
      ? runs.map((other) => (other === twin ? { ...twin, stages: run.stages, hidden: false } : other))
      : withRun(runs, run);
  if (!restored) return;
  edit({ ...next, runs: restored });
  if (twin) selectRun(twin.id);
  seek(null);
  if (owner.edition !== before) offerUndo(`Restored “${label}”.`);
}
