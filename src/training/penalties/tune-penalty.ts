import { least, sort } from "d3-array";
import { onceEach } from "../../math/once";
import { asPart, share, type Work } from "../../math/work";
import type { Problem } from "../../problem/problem";
import { targetOf } from "../create-task";
import { LINEAR, type ModelSettings } from "../models/model";
import { type ObjectiveSettings, PENALTIES, type PenaltyName } from "../objectives/objective";
import { effectiveObjective, type Target } from "../targets/target";
import type { Prepared } from "../task";
import { type Fold, foldsOf } from "./folds";
import { ladderOf, RUNGS_PER_DECADE } from "./ladder";
import { tuningMetric } from "./metric";

/** One value of a penalty, with the error of predicting each fold of the training examples from the others. */
export interface PenaltyTrial {
  value: number;
  error: number;
}

/** The search for one penalty, with the other as it is. Tune, the verdict and the curve all read it. */
export interface PenaltySearch {
  /** So far, in the order tried. */
  trials: PenaltyTrial[];
  best(): Work<PenaltyTrial>;
}

const searchesOn = onceEach((_: Problem) => new Map<string, PenaltySearch>());
/** A drag of one penalty starts a search of the other at every step. */
const REMEMBERED = 8;

export function searchFor(
  prepared: Prepared,
  given: ObjectiveSettings,
  model: ModelSettings,
  name: PenaltyName,
): PenaltySearch {
  const objective = { ...effectiveObjective(prepared.problem.settings, given), [name]: 0 };
  const { loss, delta, reduction, l1, l2 } = objective;
  const [known, key] = [
    searchesOn(prepared.problem),
    JSON.stringify([name, loss, delta, reduction, l1, l2, model]),
  ];
  const trials: PenaltyTrial[] = [];
  const found = known.get(key) ?? { trials, best: share(search(prepared, objective, model, name, trials)) };
  if (!known.has(key) && known.size >= REMEMBERED) known.clear();
  known.set(key, found);
  return found;
}

/** Up to here, least squares is quick enough to try every value. */
const FEW_WEIGHTS = 100;
/** Elsewhere it looks no further once a weaker penalty has twice running been worse than the best by this share. */
const CLEARLY_WORSE = 0.02;

/** Down the ladder a power of ten at a time, and then ever closer on both sides of the best. */
function* search(
  prepared: Prepared,
  objective: ObjectiveSettings,
  model: ModelSettings,
  name: PenaltyName,
  trials: PenaltyTrial[],
): Work<PenaltyTrial> {
  const { problem } = prepared;
  const isQuadratic = model.kind === "linear" && objective.loss === "squared";
  const folds = yield* asPart(foldsOf(prepared, model, isQuadratic), 0, 0.1);
  if (folds.length === 0) return { value: 0, error: Infinity };
  const ladder = ladderOf(prepared, objective, model, name);
  const stride = isQuadratic && problem.sets.train.x.width <= FEW_WEIGHTS ? 1 : RUNGS_PER_DECADE;
  const expected = ladder.length / stride + 5;
  const target = targetOf(problem);
  function* attempt(value: number | undefined): Work<void> {
    if (value === undefined || trials.some((trial) => trial.value === value)) return;
    const [from, to] = [0, 1].map((more) => 0.1 + (0.9 * (trials.length + more)) / (expected + 1));
    const error = yield* asPart(errorOver(folds, target, { ...objective, [name]: value }), from, to);
    trials.push({ value, error });
  }
  // Of equals, the first tried is the strongest.
  const best = (): PenaltyTrial => least(trials, ({ error }) => error) ?? trials[0];
  const isPastBest = (): boolean =>
    stride > 1 &&
    trials.length > 2 &&
    trials.slice(-2).every(({ error }) => error > (1 + CLEARLY_WORSE) * best().error);

  for (let rung = 0; rung < ladder.length && !isPastBest(); rung += stride) yield* attempt(ladder[rung]);
  const isWeakestInReach = !isPastBest();
  for (let reach = stride / 2; reach >= 1; reach /= 2) {
    const rung = ladder.indexOf(best().value);
    for (const beside of [rung - reach, rung + reach]) yield* attempt(ladder[beside]);
  }
  if (isWeakestInReach) yield* attempt(0);
  return best();
}

/** Infinity if some fold has no model. */
function* errorOver(folds: Fold[], target: Target, objective: ObjectiveSettings): Work<number> {
  const outputs: Float64Array[] = [];
  for (const [k, fold] of folds.entries()) {
    const some = yield* asPart(fold.outputsWith(objective), k / folds.length, (k + 1) / folds.length);
    if (!some) return Infinity;
    outputs.push(some);
    yield (k + 1) / folds.length;
  }
  const scores = target.score(joined(outputs), joined(folds.map(({ answers }) => answers)));
  const error = scores?.[tuningMetric(target).key] ?? NaN;
  return Number.isNaN(error) ? Infinity : error;
}

function joined(parts: Float64Array[]): Float64Array {
  const whole = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Two penalties take turns. They have nearly always settled after three. */
const MOST_TURNS = 8;

/** Gives each tuned penalty the value with the lowest cross-validated error. The values that they had play no part. */
export function* tunePenalties(
  prepared: Prepared,
  given: ObjectiveSettings,
  model: ModelSettings = LINEAR,
): Work<ObjectiveSettings> {
  const tuned = PENALTIES.filter((name) => given.tuned?.includes(name));
  const objective = { ...given };
  for (const name of tuned) objective[name] = 0;
  const alone = new Map<PenaltyName, number>();
  for (const name of tuned)
    alone.set(name, (yield* searchFor(prepared, objective, model, name).best()).error);
  // The one that does more alone goes first.
  const order = sort(tuned, (name) => alone.get(name));
  for (let turn = 0; turn < MOST_TURNS && order.length > 0; turn++) {
    const name = order[turn % order.length];
    const { value } = yield* searchFor(prepared, objective, model, name).best();
    if (turn > 0 && value === objective[name]) break;
    objective[name] = value;
  }
  return objective;
}
