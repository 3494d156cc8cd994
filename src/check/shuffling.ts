import { deviation, mean, range } from "d3-array";
import type { Work } from "../math/work";
import type { Match, Matcher } from "./matcher";
import { AS_IT_IS, epochOf, type Printing } from "./printings";
import type { Program } from "./program";
import { Rerun } from "./rerun";

const ORDERS = 8;
/** The losses of so many epochs are tested, or else the first few. */
const EPOCHS = 15;
const FEWEST = 2;
/** In deviations. So few orders give only a rough one, and an unlucky batch has a long tail. */
const REACH = 4;
const MOST_OUTSIDE = 0.2;
/** A run's orders come from seeds that follow each other, one for each epoch. */
const SEED_GAP = 2_000_003;

/** The same start, and other batches. */
function reshuffled(program: Program, order: number): Program {
  const { task, run, model } = program;
  const { settings } = task.problem;
  const problem = { ...task.problem, settings: { ...settings, seed: settings.seed + order * SEED_GAP } };
  const start: typeof model.start = (init) => model.start(init, settings.seed);
  return {
    ...program,
    task: { ...task, problem },
    run: { ...run, shuffle: true },
    model: { ...model, start },
  };
}

/**
 * A student's own shuffling cannot be repeated, so no digit can be checked. What can be is whether the losses lie
 * among those of other orders. The match counts those that were tested as agreed.
 */
export function* amongShuffles(matcher: Matcher, printings: Printing[]): Work<Match | null> {
  const reruns = range(1, ORDERS + 1).map((order) => new Rerun(reshuffled(matcher.own.program, order)));
  // One batch's loss varies so much that nearly anything would pass.
  for (const printing of printings.filter(
    ({ form, measure }) => form === AS_IT_IS && measure !== "lastBatch",
  )) {
    const places = range(matcher.losses.length).filter(
      (k) => epochOf(printing, k) <= (k < FEWEST ? matcher.total : Math.min(EPOCHS, matcher.total)),
    );
    const allowed = MOST_OUTSIDE * places.length;
    let outside = 0;
    for (const k of places) {
      if (outside > allowed) break;
      const others: number[] = [];
      for (const rerun of reruns) others.push(yield* matcher.expected(rerun, printing, k));
      const reach = REACH * (deviation(others) ?? 0) + matcher.slack(k);
      const isAmong = Math.abs(matcher.losses[k] - (mean(others) ?? NaN)) <= reach;
      // The start owes nothing to the order.
      if (!isAmong) outside += epochOf(printing, k) <= 0 ? places.length : 1;
    }
    if (places.length >= FEWEST && outside <= allowed)
      return { rerun: matcher.own, printing, agreed: places.length, parts: false };
  }
  return null;
}
