/** A matrix within an array: entry (i, j) is `data[start + i · down + j · across]`. */
export interface View {
  data: Float64Array;
  start: number;
  height: number;
  width: number;
  down: number;
  across: number;
}

/** Rows that follow one another from `start`. */
export const viewOf = (data: Float64Array, height: number, width: number, start = 0, down = width): View => ({
  data,
  start,
  height,
  width,
  down,
  across: 1,
});

export const transposed = ({ data, start, height, width, down, across }: View): View => ({
  data,
  start,
  height: width,
  width: height,
  down: across,
  across: down,
});

export const withoutFirstColumn = ({ data, start, height, width, down, across }: View): View => ({
  data,
  start: start + across,
  height,
  width: width - 1,
  down,
  across,
});

/** out += a · b. Every entry is summed in the same order, wherever it lies. */
export function addProduct(a: View, b: View, out: View): void {
  const tall = a.height & ~3;
  for (let i = 0; i < tall; i += 4) {
    let j = 0;
    for (; j + 3 <= b.width; j += 3) addTile(a, b, out, i, j);
    for (; j < b.width; j++) addStrip(a, b, out, i, j);
  }
  if (tall === a.height) return;
  // The last rows of a product are the last columns of its transpose.
  const left = transposed(b),
    right = transposed(a),
    turned = transposed(out);
  for (let i = tall; i < a.height; i++) {
    let j = 0;
    for (; j + 4 <= b.width; j += 4) addStrip(left, right, turned, j, i);
    for (; j < b.width; j++) addEntry(a, b, out, i, j);
  }
}

/** Rows i…i+3 by columns j…j+2: twelve sums, which is as many as stay in the processor's registers. */
// biome-ignore format: laid out as the 4 × 3 tile that it is
function addTile(a: View, b: View, out: View, i: number, j: number): void {
  const left = a.data, right = b.data, sums = out.data;
  const a1 = a.down, a2 = 2 * a1, a3 = 3 * a1, aStep = a.across;
  const b1 = b.across, b2 = 2 * b1, bStep = b.down;
  let s00 = 0, s01 = 0, s02 = 0;
  let s10 = 0, s11 = 0, s12 = 0;
  let s20 = 0, s21 = 0, s22 = 0;
  let s30 = 0, s31 = 0, s32 = 0;
  let p = a.start + i * a1, q = b.start + j * b1;
  for (let k = a.width; k > 0; k--, p = (p + aStep) | 0, q = (q + bStep) | 0) {
    const y0 = right[q], y1 = right[(q + b1) | 0], y2 = right[(q + b2) | 0];
    const x0 = left[p], x1 = left[(p + a1) | 0], x2 = left[(p + a2) | 0], x3 = left[(p + a3) | 0];
    s00 += x0 * y0; s01 += x0 * y1; s02 += x0 * y2;
    s10 += x1 * y0; s11 += x1 * y1; s12 += x1 * y2;
    s20 += x2 * y0; s21 += x2 * y1; s22 += x2 * y2;
    s30 += x3 * y0; s31 += x3 * y1; s32 += x3 * y2;
  }
  const c1 = out.across, c2 = 2 * c1;
  const r0 = out.start + i * out.down + j * c1, r1 = r0 + out.down, r2 = r1 + out.down, r3 = r2 + out.down;
  sums[r0] += s00; sums[r0 + c1] += s01; sums[r0 + c2] += s02;
  sums[r1] += s10; sums[r1 + c1] += s11; sums[r1 + c2] += s12;
  sums[r2] += s20; sums[r2 + c1] += s21; sums[r2 + c2] += s22;
  sums[r3] += s30; sums[r3 + c1] += s31; sums[r3 + c2] += s32;
}

/** Rows i…i+3 by column j. */
// biome-ignore format: laid out like the tile
function addStrip(a: View, b: View, out: View, i: number, j: number): void {
  const left = a.data, right = b.data, sums = out.data;
  const a1 = a.down, a2 = 2 * a1, a3 = 3 * a1, aStep = a.across, bStep = b.down;
  let s0 = 0, s1 = 0, s2 = 0, s3 = 0;
  let p = a.start + i * a1, q = b.start + j * b.across;
  for (let k = a.width; k > 0; k--, p = (p + aStep) | 0, q = (q + bStep) | 0) {
    const y = right[q];
    s0 += left[p] * y; s1 += left[(p + a1) | 0] * y; s2 += left[(p + a2) | 0] * y; s3 += left[(p + a3) | 0] * y;
  }
  const r0 = out.start + i * out.down + j * out.across, r1 = r0 + out.down, r2 = r1 + out.down, r3 = r2 + out.down;
  sums[r0] += s0; sums[r1] += s1; sums[r2] += s2; sums[r3] += s3;
}

function addEntry(a: View, b: View, out: View, i: number, j: number): void {
  let sum = 0;
  for (let k = 0; k < a.width; k++)
    sum += a.data[a.start + i * a.down + k * a.across] * b.data[b.start + k * b.down + j * b.across];
  out.data[out.start + i * out.down + j * out.across] += sum;
}
