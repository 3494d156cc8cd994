import { greatest } from "d3-array";
import type { Work } from "../../math/work";
import { type Contest, type Fitted, isClearGain } from "../../training/diagnosis/held-out";
import type { Remedy } from "../../training/diagnosis/remedy";
import { isSeparable } from "../../training/diagnosis/verdict";
import { suitedEpochs } from "../../training/suited-rate";
import type { Metric } from "../../training/targets/target";
import type { Task } from "../../training/task";
import { changedModel, compare, type Trained } from "../trial";

export interface Tried {
  remedy: Remedy;
  tried: Contest;
}

/** A smaller share of the error is not worth a click. */
export const NOTICEABLE = 0.01;

export const isSureGain = ({ gain, isNoise }: Contest): boolean => gain >= NOTICEABLE && !isNoise;

/** A search by cross-validation costs about as much as this many fits. */
export const SEARCH_FITS = 6;

/** Multiplications, or about two seconds. They are counted, not timed, so that every computer gives the same advice. */
const BUDGET = 8e9;
/** A loss other than the squared one takes about this many solves. */
const NEWTON_STEPS = 10;
/** A run takes as long as its user has chosen to wait, so it is only repeated so often. */
const MOST_RUNS = 8;

/** A search trains about this many networks: a dozen values on five folds. */
const SEARCH_RUNS = 60;

/** Of a network, each of whose weights costs three multiplications an example. */
export const isQuickToTune = ({ model, scales }: Task): boolean =>
  SEARCH_RUNS * suitedEpochs(scales) * scales.examples * 3 * model.size <= BUDGET;

function affordableFits({ task }: Trained): number {
  const { best, settings, model, scales } = task;
  // Separable classes have an exact solution as soon as there is a penalty.
  if (!best && !isSeparable(task)) return MOST_RUNS;
  const { size } = model;
  const solve = scales.examples * size * (size + 100) + size * size * size;
  return Math.max(2, Math.floor(BUDGET / (settings.loss === "squared" ? solve : NEWTON_STEPS * solve)));
}

/** Tries changes on one model, until their cost has reached a bound. */
export class Trials {
  private readonly allowed: number;
  private spent = 0;

  constructor(readonly model: Trained & Fitted) {
    this.allowed = affordableFits(model);
  }

  /** Whether at least half is left. */
  get hasSpare(): boolean {
    return 2 * this.spent < this.allowed;
  }

  /** Takes the cost of so many fits from what is left, if there is enough. */
  afford(fits: number): boolean {
    if (this.spent + fits > this.allowed) return false;
    this.spent += fits;
    return true;
  }

  /** Null if the change leaves no model, or cannot be afforded. */
  *modelAfter({ change }: Remedy): Work<(Trained & Fitted) | null> {
    // A new task has its penalties tuned again, but for one that the change itself sets.
    const { tuned = [] } = this.model.setup.objective;
    const isNewTask = change.problem || change.objective;
    const searches = isNewTask ? tuned.filter((name) => change.objective?.[name] === undefined).length : 0;
    return this.afford(1 + searches * SEARCH_FITS) ? yield* changedModel(this.model, change) : null;
  }

  *bestOf(remedies: Remedy[], isEnough = isClearGain, metric?: Metric): Work<Tried | null> {
    const helpful: Tried[] = [];
    for (const remedy of remedies) {
      const after = yield* this.modelAfter(remedy);
      const tried = after && (yield* compare(this.model, after, metric));
      if (tried && isEnough(tried)) helpful.push({ remedy, tried });
    }
    return greatest(helpful, ({ tried }) => tried.gain) ?? null;
  }

  *firstOf(remedies: Remedy[], isEnough = isClearGain, metric?: Metric): Work<Tried | null> {
    for (const remedy of remedies) {
      const found = yield* this.bestOf([remedy], isEnough, metric);
      if (found) return found;
    }
    return null;
  }
}
