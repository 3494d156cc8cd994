import type { Column } from "../../data/dataset";
import { isPresent } from "../../data/statistics";
import { correlation } from "../../math/statistics";
import { addScaled, dot, indicesWhere, mean, pick } from "../../math/vector";
import { hasGaps } from "../building/readings";

/** A formula is sought on this many rows and only then checked on all, so a long table costs little more. */
const SAMPLE = 256;
/** Fewer rows than this fit a formula by chance. */
const FEWEST_ROWS = 10;
const MOST_TERMS = 64;
const MOST_FORMULAS = 10;
/** What is left of a column is nothing when it is below this share: files often keep only seven digits. */
const EXACT = 1e-6;
const ROUNDING = 1e-10;
/** On all rows, a formula may miss this share of the target's variance, for a mistyped cell or two. */
const SLIPS = 1e-3;

/** Rounding that hides more than this share of the target's variance, as of a rating, cannot be told from noise. */
const COARSEST = 5e-3;

/** The columns from which the target follows, but for rounding: the terms of a weighted sum, or a category that spells it. */
export function leakingColumns(target: Column, columns: Column[]): Column[] {
  const found = columns.filter((column) => column.role === "category" && spells(column, target));
  const answered = indicesWhere(target.values.length, (row) => isPresent(target.values[row]));
  const rows = spread(answered, 4 * SAMPLE);
  let numbers = columns.filter(({ role }) => role !== "category");
  for (let formulas = 0; formulas < MOST_FORMULAS; formulas++) {
    const { terms, unexplained } = findSum(target, withSharedRows(target, numbers, rows));
    if (terms.length === 0 || !holdsThroughout(target, terms, unexplained)) break;
    found.push(...terms.map(({ column }) => column));
    numbers = numbers.filter((column) => !found.includes(column));
  }
  return found;
}

/** Whether each level always comes with the same value of the target. */
function spells({ values, levels }: Column, target: Column): boolean {
  const seen = new Float64Array(levels.length).fill(NaN);
  let rows = 0;
  for (let row = 0; row < values.length; row++) {
    const [level, answer] = [values[row], target.values[row]];
    if (Number.isNaN(level + answer)) continue;
    if (isPresent(seen[level]) && seen[level] !== answer) return false;
    seen[level] = answer;
    rows++;
  }
  return rows >= values.length / 2 && new Set(seen.filter(isPresent)).size > 1;
}

const spread = (rows: Int32Array, most: number): Int32Array =>
  rows.length <= most ? rows : new Int32Array(most).map((_, k) => rows[Math.floor((k * rows.length) / most)]);

interface Sample {
  columns: Column[];
  rows: Int32Array;
}

/** Rows without holes. If too few would be left, the columns least like the target are passed over. */
function withSharedRows(target: Column, columns: Column[], offered: Int32Array): Sample {
  const answers = pick(target.values, offered);
  const gappy = columns
    .filter(hasGaps)
    .map((column) => ({
      column,
      likeness: Math.abs(correlation(pick(column.values, offered), answers)) || 0,
    }))
    .sort((a, b) => b.likeness - a.likeness);
  const kept = columns.filter((column) => !hasGaps(column));
  let rows = offered;
  for (const { column } of gappy) {
    const shared = rows.filter((row) => isPresent(column.values[row]));
    if (shared.length < Math.max(FEWEST_ROWS, offered.length / 5)) continue;
    kept.push(column);
    rows = shared;
  }
  return { columns: kept, rows: spread(rows, SAMPLE) };
}

interface Addend {
  column: Column;
  weight: number;
}

/** A centred column of length 1, less its `parts` along the directions taken so far. */
function remainderOf(column: Column, rows: Int32Array) {
  const values = pick(column.values, rows);
  const average = mean(values);
  const centred = values.map((value) => value - average);
  const length = Math.sqrt(dot(centred, centred));
  return { column, length, left: centred.map((value) => value / length), parts: [] as number[] };
}

/** The variance that rounding to their last digit that is not 0 adds to some values. None if they keep many decimals. */
function roundingVariance(values: Float64Array): number {
  const scale = [1e-3, 0.01, 0.1, 1, 10, 100, 1e3, 1e4].find((each) =>
    values.every((value) => Math.abs(value * each - Math.round(value * each)) < 1e-6),
  );
  return scale ? 1 / (12 * scale * scale) : 0;
}

const NO_SUM = { terms: [], unexplained: 0 };

/** Forward selection by Gram–Schmidt: takes the column that explains most of what is left, until nothing is. */
function findSum(target: Column, { columns, rows }: Sample): { terms: Addend[]; unexplained: number } {
  if (rows.length < FEWEST_ROWS) return NO_SUM;
  const goal = remainderOf(target, rows);
  let others = columns.map((column) => remainderOf(column, rows));
  const taken: typeof others = [];
  const rounding = (roundingVariance(pick(target.values, rows)) * rows.length) / (goal.length * goal.length);
  // The target was rounded, and so may each part have been that is added as it stands. A sample may show half as much again.
  const allowed = (parts: number): number =>
    Math.max(EXACT * EXACT, Math.min(COARSEST, 1.5 * (1 + parts) * rounding));
  let unexplained = 1;
  while (unexplained > ROUNDING * ROUNDING && taken.length < Math.min(MOST_TERMS, rows.length / 3)) {
    let [best, most] = [others[0], 0];
    for (const other of others) {
      const [along, square] = [dot(other.left, goal.left), dot(other.left, other.left)];
      if (square > EXACT * EXACT && (along * along) / square > most)
        [best, most] = [other, (along * along) / square];
    }
    // Once the sum is exact, only a term that explains most of the little that is left belongs to it.
    if (most <= (unexplained < allowed(taken.length) ? unexplained / 2 : 0)) break;
    const size = Math.sqrt(dot(best.left, best.left));
    const direction = best.left.map((value) => value / size);
    for (const { left, parts } of [goal, ...others]) {
      parts.push(dot(left, direction));
      addScaled(left, -parts[taken.length], direction);
    }
    taken.push(best);
    others = others.filter((other) => other !== best);
    unexplained = dot(goal.left, goal.left);
  }
  if (!(unexplained < allowed(taken.length))) return NO_SUM;
  // Back-substitution. A column that was taken on the way, and is not in the sum, gets no weight.
  const weights = new Float64Array(taken.length);
  for (let k = taken.length - 1; k >= 0; k--) {
    const later = taken.reduce((sum, { parts }, j) => (j > k ? sum + parts[k] * weights[j] : sum), 0);
    weights[k] = (goal.parts[k] - later) / taken[k].parts[k];
  }
  const noise = Math.max(10 * ROUNDING, Math.sqrt(unexplained) * (unexplained < EXACT * EXACT ? 10 : 1));
  const terms = taken.flatMap(({ column, length }, k) =>
    Math.abs(weights[k]) > noise ? { column, weight: (weights[k] * goal.length) / length } : [],
  );
  const parts = terms.filter(({ weight }) => Math.abs(Math.abs(weight) - 1) < 0.05);
  return unexplained < allowed(parts.length) ? { terms, unexplained } : NO_SUM;
}

function holdsThroughout(target: Column, terms: Addend[], unexplained: number): boolean {
  const sum = new Float64Array(target.values.length);
  for (const { column, weight } of terms) addScaled(sum, weight, column.values);
  const r = correlation(sum, target.values);
  return 1 - r * r <= SLIPS + unexplained;
}
