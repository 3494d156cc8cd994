import { anyHeap, BYTES, Heap, heapOf, SCRATCH, WORTH_A_CALL } from "./heap";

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
export function plainProduct(a: View, b: View, out: View): void {
  const { data: left, width: depth, across } = a;
  const { data: right, down } = b;
  for (let i = 0; i < a.height; i++)
    for (let j = 0; j < b.width; j++) {
      let sum = 0;
      let p = a.start + i * a.down;
      let q = b.start + j * b.across;
      for (let k = 0; k < depth; k++, p = (p + across) | 0, q = (q + down) | 0) sum += left[p] * right[q];
      out.data[out.start + i * out.down + j * out.across] += sum;
    }
}

/** How many of b's numbers the kernel lays out at a time: few enough to stay in the processor's cache. */
const PACKED = 1 << 15;

/**
 * out += a · b, with the bits of `plainProduct`. It is quickest on arrays from `allocate`; others are copied.
 * With a `diagonal`, only the entries with j ≤ i + diagonal are wanted, and the rest may or may not be added to.
 */
export function addProduct(a: View, b: View, out: View, diagonal = b.width): void {
  const { height, width: depth } = a;
  const { width } = b;
  if (height * depth * width < WORTH_A_CALL) plainProduct(a, b, out);
  // Laying out b pays only where several rows use it.
  else if (height < 3 && width > height)
    multiplyInHeap(transposed(b), transposed(a), transposed(out), height);
  else multiplyInHeap(a, b, out, diagonal);
}

/** How much of its array a view stretches over. */
const spanOf = ({ height, width, down, across }: View): number =>
  (height - 1) * down + (width - 1) * across + 1;

function multiplyInHeap(a: View, b: View, out: View, diagonal: number): void {
  const { height, width: depth } = a;
  const columns = Math.min(b.width + 3, Math.max(4, PACKED / depth)) & ~3;
  const packed = 16 + columns * depth;
  const ofA = heapOf(a.data);
  const ofB = heapOf(b.data);
  const ofOut = heapOf(out.data);
  const largest = Math.max(ofA ? spanOf(a) : 0, ofB ? spanOf(b) : 0, ofOut ? spanOf(out) : 0);
  const home = (spanOf(a) === largest && ofA) || (spanOf(b) === largest && ofB) || ofOut || anyHeap();
  const copied =
    (ofA === home ? 0 : spanOf(a)) + (ofB === home ? 0 : spanOf(b)) + (ofOut === home ? 0 : spanOf(out));
  const heap =
    packed + copied + 32 <= SCRATCH ? home : Heap.create(packed + spanOf(a) + spanOf(b) + spanOf(out) + 32);
  if (!heap) {
    plainProduct(a, b, out);
    return;
  }
  const scratch = heap.begin().borrow(packed);
  const left = addressOf(a, ofA, heap);
  const right = addressOf(b, ofB, heap);
  const sums = addressOf(out, ofOut, heap);
  for (let j = 0; j < b.width; j += columns) {
    // biome-ignore format: a line for each matrix
    heap.kernels.addProduct(
      left, BYTES * a.down, BYTES * a.across,
      right + BYTES * j * b.across, BYTES * b.down, BYTES * b.across,
      sums + BYTES * j * out.across, BYTES * out.down, BYTES * out.across,
      height, depth, Math.min(columns, b.width - j), diagonal - j, scratch,
    );
  }
  if (ofOut !== heap) heap.copyOut(sums, out.data, out.start, spanOf(out));
}

const addressOf = (view: View, home: Heap | undefined, heap: Heap): number =>
  home === heap
    ? view.data.byteOffset + BYTES * view.start
    : heap.copyIn(view.data, view.start, spanOf(view));
