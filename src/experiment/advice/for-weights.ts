import type { Work } from "../../math/work";
import { penalty, roughPenalties } from "../../training/diagnosis/candidates";
import type { Remedy } from "../../training/diagnosis/remedy";
import { descriptorOf } from "../../training/models/descriptor";
import type { PenaltyName } from "../../training/objectives/objective";
import { searchFor } from "../../training/penalties/tune-penalty";
import { suggestFeatures } from "../../training/studies/suggest";
import { unlessRefused } from "../trial";
import { isQuickToTune, NOTICEABLE, SEARCH_FITS, type Trials, type Tried } from "./trials";

// Remedies that cross-validation on the training examples finds: a penalty, or a choice of features.

export interface Found {
  remedy: Remedy;
  /** The share of the cross-validated error that it saves; 0 where that is not known. */
  saving: number;
}

const NAMES: PenaltyName[] = ["l2", "l1"];

/**
 * Each penalty as Tune would set it. Where even tuning L2 would take too long, a linear model gets a few round values of L2.
 * A network, whose best value they would miss, can then only lose a penalty.
 */
export function* penaltyChoices(trials: Trials): Work<Found[]> {
  const { task } = trials.model;
  const { settings, model } = task;
  const { isLinear } = descriptorOf(model.settings);
  const names = NAMES.filter((name) =>
    isLinear ? trials.afford(SEARCH_FITS) : (name === "l2" || settings.l1 > 0) && isQuickToTune(task),
  );
  if (names.length === 0)
    return roughPenalties(task).flatMap((remedy) =>
      isLinear || remedy.value === 0 ? { remedy, saving: 0 } : [],
    );
  // A penalty that was tuned gives way to the other, so that the two are rivals.
  const off = Object.fromEntries((settings.tuned ?? []).map((name) => [name, 0]));
  const found: { remedy: Remedy; error: number }[] = [];
  let present = NaN;
  for (const name of names) {
    const search = searchFor(task, { ...settings, ...off }, model.settings, name);
    const best = yield* unlessRefused(search.best());
    if (!best) continue;
    const isPresent = NAMES.every((other) => other === name || !(other in off));
    if (isPresent) present = search.trials.find(({ value }) => value === settings[name])?.error ?? Infinity;
    if (best.value !== settings[name]) {
      const change = { objective: { ...off, [name]: best.value > 0 ? "auto" : 0 } };
      found.push({ remedy: { ...penalty(name, best.value), change }, error: best.error });
    }
  }
  return found.map(({ remedy, error }) => ({ remedy, saving: 1 - error / present || 0 }));
}

/** What "Suggest features" would choose. */
export function* featureChoices(trials: Trials): Work<Found[]> {
  const { dataset, setup } = trials.model;
  const found = trials.afford(SEARCH_FITS) && (yield* unlessRefused(suggestFeatures(dataset, setup.problem)));
  if (!found) return [];
  const { choice, steps, all, candidates } = found;
  const hasAll = setup.problem.features.length === candidates;
  return [
    {
      remedy: { kind: "features", value: choice.features.length, change: { problem: choice } },
      saving: hasAll ? 1 - (steps.at(-1)?.rmse ?? all) / all : 0,
    },
  ];
}

/** Each weight adds about half an example's share to the RMSE, so fewer weights than this leave nothing to save. */
export const hasManyWeights = ({ model: { task } }: Trials): boolean =>
  task.model.size / task.scales.examples / 2 >= NOTICEABLE;

/** A gain too small for the held-out examples to prove is believed where cross-validation finds it too. */
export function* confirmed(trials: Trials, choices: Found[]): Work<Tried | null> {
  const likely = choices.filter(({ saving }) => saving >= NOTICEABLE);
  return yield* trials.bestOf(
    likely.map(({ remedy }) => remedy),
    ({ gain }) => gain >= NOTICEABLE,
  );
}
