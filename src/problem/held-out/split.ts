import type { Clock, Table } from "../../data/dataset";
import { isPresent, isRising } from "../../data/statistics";
import { distinctCount, regularity } from "../../data/time/step";
import { onceEach } from "../../math/once";
import { shuffleInto } from "../../math/random";
import { indices, indicesWhere, pick } from "../../math/vector";
import type { Windows } from "../building/windows";
import type { ProblemSettings, SplitKind } from "../problem";
import { hasCopies, repeatsIn } from "./repeats";

/** Indices of examples, in rising order. */
export interface Split {
  train: Int32Array;
  validation: Int32Array;
}

/** Fewer different times than this are groups, such as three seasons of a survey, more than a series. */
const FEWEST_TIMES = 5;

/** Whether the times come at a regular step, with one row or many at each. Dates of birth, or of sales, do not. */
export const isSeries = onceEach(({ instants }: Clock): boolean => regularity(instants) > 0.5);

export const usualSplit = onceEach((table: Table): SplitKind => {
  const { clock } = table;
  if (clock && isSeries(clock) && distinctCount(clock.instants) >= FEWEST_TIMES) return "time";
  return hasCopies(table) ? "distinct" : "random";
});

// 0.07 × 100 is 7.000000000000001, which must not round up to 8.
export const validationCount = (examples: number, holdout: number): number =>
  Math.ceil(holdout * examples * (1 - 1e-12));

type Rule = Pick<ProblemSettings, "split" | "forecast" | "seed">;

/** Examples in the order in which they are held out. Neighbours with the same key are never parted. */
interface Draw {
  order: Int32Array;
  keys: ArrayLike<number>;
}

/** Draws the examples whose targets are in these rows of the table. */
function draw(rows: Int32Array, { split, forecast, seed }: Rule, table: Table): Draw {
  const all = indices(rows.length);
  if (forecast || (split === "time" && !table.clock)) return { order: all.toReversed(), keys: all };
  if (split === "time" && table.clock) {
    // A row without a time cannot be called one of the latest.
    const keys = pick(table.clock.instants, rows).map((time) => (isPresent(time) ? time : -Number.MAX_VALUE));
    return { order: (isRising(keys) ? all : all.sort((a, b) => keys[a] - keys[b])).reverse(), keys };
  }
  const firsts = split === "distinct" ? repeatsIn(table).firsts : null;
  const keys = firsts ? rows.map((row) => firsts[row]) : rows;
  // Each row of the table heads a chain of the examples that go where it goes.
  const [heads, next] = [new Int32Array(table.rowCount).fill(-1), new Int32Array(rows.length)];
  for (let k = rows.length - 1; k >= 0; k--) {
    next[k] = heads[keys[k]];
    heads[keys[k]] = k;
  }
  // Shuffling every row, usable or not, keeps the split nearly the same when the features change.
  let taken = 0;
  for (const row of shuffleInto(new Int32Array(table.rowCount), seed))
    for (let k = heads[row]; k >= 0; k = next[k]) all[taken++] = k;
  return { order: all, keys };
}

/** The first place from `at` on, in the given direction, where the draw may be cut. */
function cutNear({ order, keys }: Draw, at: number, direction = 1): number {
  let cut = at;
  while (cut > 0 && cut < order.length && keys[order[cut]] === keys[order[cut - 1]]) cut += direction;
  return cut;
}

export function splitExamples({ targets, rows }: Windows, settings: ProblemSettings, table: Table): Split {
  const total = targets.length;
  const count = validationCount(total, settings.holdout);
  const size = settings.trainingSize ?? total;
  if (count === 0 && size >= total) return { train: indices(total), validation: indices(0) };
  const drawn = draw(
    targets.map((at) => rows[at]),
    settings,
    table,
  );
  const later = cutNear(drawn, count);
  const cut = later < total ? later : cutNear(drawn, count, -1);
  // The first drawn validate and the next ones train, so a larger training set holds every smaller one.
  return {
    train: inRisingOrder(drawn.order.subarray(cut, cut + size), total),
    validation: inRisingOrder(drawn.order.subarray(0, cut), total),
  };
}

/** Parts the examples in these rows as the split would: into `count` folds, or fewer if too many stay together. */
export function foldsOf(rows: Int32Array, count: number, rule: Rule, table: Table): Int32Array[] {
  const drawn = draw(rows, rule, table);
  const cuts = Array.from({ length: count + 1 }, (_, k) =>
    cutNear(drawn, Math.floor((k * rows.length) / count)),
  );
  return cuts
    .slice(1)
    .map((to, k) => inRisingOrder(drawn.order.subarray(cuts[k], to), rows.length))
    .filter((fold) => fold.length > 0);
}

/** Quicker than sorting. */
function inRisingOrder(some: Int32Array, total: number): Int32Array {
  const marks = new Uint8Array(total);
  for (const k of some) marks[k] = 1;
  return indicesWhere(total, (k) => marks[k]).slice();
}

/** The examples of both sets, in rising order. */
export function keptExamples({ train, validation }: Split): Int32Array {
  const kept = new Int32Array(train.length + validation.length);
  kept.set(train);
  kept.set(validation, train.length);
  return kept.sort();
}
