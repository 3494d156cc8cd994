import type { Matrix } from "../../math/matrix";
import { addProduct, transposed, viewOf } from "../../math/product";
import { mean } from "../../math/vector";
import { SLICE, type Work } from "../../math/work";
import { AT_ONCE, type Paired } from "./windows-ahead";

/** Rows per block: few enough that a block stays in the processor's cache. */
const BLOCK = 128;

/** For each of up to four sets of examples, the mean of every column times the answer, centred if asked. */
export function* pullsOf(x: Matrix, sets: Paired[], centred: boolean): Work<Float64Array[]> {
  const from = Math.min(...sets.map(({ rows }) => rows[0]));
  const to = 1 + Math.max(...sets.map(({ rows }) => rows[rows.length - 1]));
  const offsets = sets.map(({ y }) => (centred ? mean(y) : 0));
  const next = sets.map(() => 0);
  const answers = new Float64Array(BLOCK * AT_ONCE);
  const sums = viewOf(new Float64Array(AT_ONCE * x.width), AT_ONCE, x.width);
  const blocksPerSlice = Math.ceil(SLICE / (BLOCK * AT_ONCE * x.width));
  for (let start = from, blocks = 1; start < to; start += BLOCK, blocks++) {
    const end = Math.min(to, start + BLOCK);
    // A row that is not one of a set's examples adds nothing to it.
    answers.fill(0);
    for (let set = 0; set < sets.length; set++)
      next[set] = scatter(sets[set], next[set], start, offsets[set], answers, set);
    const block = viewOf(x.data, end - start, x.width, start * x.width);
    addProduct(transposed(viewOf(answers, end - start, AT_ONCE)), block, sums);
    if (blocks % blocksPerSlice === 0) yield (end - from) / (to - from);
  }
  return sets.map(({ y }, set) =>
    new Float64Array(x.width).map((_, j) => sums.data[set * x.width + j] / y.length),
  );
}

/** Writes the answers of the block at `start` into one column, from example `from` on. Gives the next example. */
function scatter(
  { rows, y }: Paired,
  from: number,
  start: number,
  offset: number,
  answers: Float64Array,
  column: number,
): number {
  let k = from;
  for (; k < rows.length && rows[k] < start + BLOCK; k++)
    answers[(rows[k] - start) * AT_ONCE + column] = y[k] - offset;
  return k;
}
