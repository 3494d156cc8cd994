import type { Matrix } from "../../math/matrix";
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
  const sums = new Float64Array((x.width + 3) * AT_ONCE);
  const blocksPerSlice = Math.ceil(SLICE / (BLOCK * AT_ONCE * x.width));
  for (let start = from, blocks = 1; start < to; start += BLOCK, blocks++) {
    const end = Math.min(to, start + BLOCK);
    // A row that is not one of a set's examples adds nothing to it.
    answers.fill(0);
    for (let set = 0; set < sets.length; set++)
      next[set] = scatter(sets[set], next[set], start, offsets[set], answers, set);
    for (let j = 0; j < x.width; j += 4) addTile(x, start, end, j, answers, sums);
    if (blocks % blocksPerSlice === 0) yield (end - from) / (to - from);
  }
  return sets.map(({ y }, set) =>
    new Float64Array(x.width).map((_, j) => sums[j * AT_ONCE + set] / y.length),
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

/** Adds the products of columns j…j+3 with the four answers. Past the last column it repeats that, into spare sums. */
// biome-ignore format: laid out as the 4 × 4 tile that it is
function addTile({ data, width }: Matrix, from: number, to: number, j: number, answers: Float64Array, sums: Float64Array): void {
  const room = width - 1 - j;
  const d1 = Math.min(1, room), d2 = Math.min(2, room), d3 = Math.min(3, room);
  let s00 = 0, s01 = 0, s02 = 0, s03 = 0;
  let s10 = 0, s11 = 0, s12 = 0, s13 = 0;
  let s20 = 0, s21 = 0, s22 = 0, s23 = 0;
  let s30 = 0, s31 = 0, s32 = 0, s33 = 0;
  for (let p = from * width + j, q = 0, end = 4 * (to - from); q < end; p = (p + width) | 0, q = (q + 4) | 0) {
    const y0 = answers[q], y1 = answers[(q + 1) | 0], y2 = answers[(q + 2) | 0], y3 = answers[(q + 3) | 0];
    const x0 = data[p], x1 = data[(p + d1) | 0], x2 = data[(p + d2) | 0], x3 = data[(p + d3) | 0];
    s00 += x0 * y0; s01 += x0 * y1; s02 += x0 * y2; s03 += x0 * y3;
    s10 += x1 * y0; s11 += x1 * y1; s12 += x1 * y2; s13 += x1 * y3;
    s20 += x2 * y0; s21 += x2 * y1; s22 += x2 * y2; s23 += x2 * y3;
    s30 += x3 * y0; s31 += x3 * y1; s32 += x3 * y2; s33 += x3 * y3;
  }
  const r0 = 4 * j, r1 = r0 + 4, r2 = r1 + 4, r3 = r2 + 4;
  sums[r0] += s00; sums[r0 + 1] += s01; sums[r0 + 2] += s02; sums[r0 + 3] += s03;
  sums[r1] += s10; sums[r1 + 1] += s11; sums[r1 + 2] += s12; sums[r1 + 3] += s13;
  sums[r2] += s20; sums[r2 + 1] += s21; sums[r2 + 2] += s22; sums[r2 + 3] += s23;
  sums[r3] += s30; sums[r3 + 1] += s31; sums[r3 + 2] += s32; sums[r3 + 3] += s33;
}
