import { group, sort } from "d3-array";
import type { Suspect } from "../../data/columns/suspects";
import { describePeriod, periodBetween } from "../../data/periods";
import { bounds, pick } from "../../math/vector";
import type { Work } from "../../math/work";
import { openSuspects, usesColumn } from "../../problem/building/cleaning";
import { cleaning, logarithms } from "../../training/diagnosis/candidates";
import { type Contest, isClearGain } from "../../training/diagnosis/held-out";
import type { Remedy } from "../../training/diagnosis/remedy";
import { verdictByScores } from "../../training/diagnosis/verdict";
import { compare, modelOf, type Trained } from "../trial";
import { isSureGain, Trials, type Tried } from "./trials";

// Remedies that change the data, and not the model.

/** Those in the columns that the problem uses, the target's first. */
function suspectsInUse({ dataset, setup: { problem } }: Trained): Suspect[] {
  const used = openSuspects(dataset, problem).filter(({ rule }) => usesColumn(problem, rule.column));
  return sort(used, ({ rule }) => rule.column !== problem.target);
}

/** Each column's doubtful readings, tried as missing. */
export function* cleanings(trials: Trials): Work<Tried[]> {
  const { model } = trials;
  const found: Tried[] = [];
  for (const suspects of group(suspectsInUse(model), ({ rule }) => rule.column).values()) {
    // Most of what can be afforded is kept for other remedies.
    if (!trials.hasSpare) break;
    const tried = yield* trials.bestOf([cleaning(model.setup.problem, suspects)], () => true);
    if (tried) found.push(tried);
  }
  return sort(found, ({ tried }) => -tried.gain);
}

/** Whether the held-out examples are no longer unlike the training ones after a change. */
export function* endsUnlikeness(trials: Trials, remedy: Remedy): Work<boolean> {
  const after = yield* trials.modelAfter(remedy);
  const kind = after && (yield* verdictByScores(after)).kind;
  return kind !== null && kind !== "shifted" && kind !== "untested" && kind !== "outlier";
}

/** The time that the validation examples span, and its leaving out. Null unless they are the table's latest. */
export function validationPeriod({ dataset, task }: Trained): { period: string; remedy: Remedy } | null {
  const { sets, settings } = task.problem;
  if (!sets.validation || dataset.validation || !(settings.forecast || settings.split === "time"))
    return null;
  const { clock } = dataset.table;
  const { rows } = sets.validation;
  const period = periodBetween(
    bounds(clock ? pick(clock.instants, rows) : Float64Array.from(rows, (row) => row + 1)),
    clock,
  );
  const leaveOut = [...(settings.leaveOut ?? []), period];
  return {
    period: describePeriod(period, clock),
    remedy: { kind: "leave-out", change: { problem: { leaveOut } } },
  };
}

/** On a long tail one example can decide the RMSE, so a clear gain in MAE will do where the RMSE is no worse. */
export function* helpfulLogarithms(trials: Trials): Work<Tried | null> {
  const { model } = trials;
  const mae = model.task.target.metrics.find(({ key }) => key === "mae");
  for (const remedy of logarithms(model.dataset, model.setup.problem)) {
    const after = yield* trials.modelAfter(remedy);
    const usual = after && (yield* compare(model, after));
    if (!after || !usual || usual.gain <= 0) continue;
    const tried = isClearGain(usual) ? usual : yield* compare(model, after, mae);
    if (tried && isClearGain(tried)) return { remedy, tried };
  }
  return null;
}

export interface Doubt extends Suspect {
  /** The model against what it would be without these readings. Null unless that changes the result. */
  effect: Contest | null;
}

/** The doubtful readings that are still in the data: first those that do most harm, last those of unused columns. */
export function* rankedDoubts(trained: Trained): Work<Doubt[]> {
  const { dataset, setup } = trained;
  const model = yield* modelOf(trained);
  const trials = model?.task.problem.sets.validation && new Trials(model);
  const used = suspectsInUse(trained);
  const doubts: Doubt[] = [];
  for (const suspect of used) {
    const found = trials && (yield* trials.bestOf([cleaning(setup.problem, [suspect])], isSureGain));
    doubts.push({ ...suspect, effect: found?.tried ?? null });
  }
  const unused = openSuspects(dataset, setup.problem).filter((suspect) => !used.includes(suspect));
  return [
    ...sort(doubts, ({ effect }) => -(effect?.gain ?? 0)),
    ...unused.map((suspect) => ({ ...suspect, effect: null })),
  ];
}
