import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { allocate, heapOf, SCRATCH } from "./heap";
import { addRows, addRowsInTurn, type Matrix, multiplyRows, multiplySymmetric, squareOf } from "./matrix";
import { addProduct, plainProduct, transposed, type View, viewOf } from "./product";
import { uniform } from "./random";
import { QUICK } from "./testing/close";

const MANY = { ...QUICK, numRuns: 200 };
const bits = ({ buffer, byteOffset, byteLength }: Float64Array): string =>
  Buffer.from(buffer, byteOffset, byteLength).toString("hex");

/** The same numbers, where the kernels can see them. */
function moved(data: Float64Array): Float64Array {
  const copy = allocate(data.length + 128).subarray(1, 1 + data.length);
  expect(heapOf(copy)).toBeDefined();
  copy.set(data);
  return copy;
}

const layouts = fc.record({
  isTurned: fc.boolean(),
  isInHeap: fc.boolean(),
  start: fc.nat(3),
  gap: fc.nat(3),
});
const PLAIN = { isTurned: false, isInHeap: false, start: 0, gap: 0 };

function randomView(height: number, width: number, layout: typeof PLAIN, seed: number): View {
  const { isTurned, isInHeap, start, gap } = layout;
  if (isTurned) return transposed(randomView(width, height, { ...layout, isTurned: false }, seed));
  const data = uniform(start + height * (width + gap), seed);
  return viewOf(isInHeap ? moved(data) : data, height, width, start, width + gap);
}

function expectPlainProduct(
  height: number,
  depth: number,
  width: number,
  [ofA, ofB, ofOut]: (typeof PLAIN)[],
) {
  const [a, b] = [randomView(height, depth, ofA, 1), randomView(depth, width, ofB, 2)];
  const [out, expected] = [randomView(height, width, ofOut, 3), randomView(height, width, ofOut, 3)];
  addProduct(a, b, out);
  plainProduct(a, b, expected);
  expect(bits(out.data) === bits(expected.data)).toBe(true);
}

test("the plain product is the sum that it says", () => {
  const out = viewOf(Float64Array.of(100, 200), 2, 1);
  plainProduct(viewOf(Float64Array.of(1, 2, 3, 4), 2, 2), viewOf(Float64Array.of(5, 6), 2, 1), out);
  expect([...out.data]).toEqual([117, 239]);
});

test("a product of any shape and layout has the plain loop's bits, and touches nothing beside it", () => {
  const size = fc.nat(30);
  fc.assert(fc.property(size, size, size, fc.tuple(layouts, layouts, layouts), expectPlainProduct), MANY);
});

test.each([
  [5, 700, 103],
  [1, SCRATCH, 2],
  [600, 2, 600],
  [64, 785, 10],
])("so has one of %d × %d × %d, in several parts or beyond the scratch space", (height, depth, width) => {
  for (const isInHeap of [false, true])
    expectPlainProduct(height, depth, width, [{ ...PLAIN, isInHeap }, PLAIN, PLAIN]);
});

/** Expects `compute` to give the same bits by the kernels as by the plain loops. */
function expectSameBits(matrix: Matrix, compute: (matrix: Matrix) => Float64Array): void {
  const byKernel = compute({ ...matrix, data: moved(matrix.data) });
  expect(bits(byKernel)).toBe(bits(compute(matrix)));
}

test("products with any choice of rows have the plain loops' bits", () => {
  const counts = fc.oneof(fc.nat(40), fc.integer({ min: 4090, max: 4110 }));
  const property = fc.property(fc.integer({ min: 1, max: 140 }), counts, fc.nat(5), (width, count, from) => {
    const x = { height: 20, width, data: uniform(20 * width, 1) };
    const order = Int32Array.from(uniform(from + count, 2), (value) => 10 + 10 * value);
    const rows = { order, from, to: from + count };
    expectSameBits(x, (matrix) => {
      const outputs = uniform(count + 1, 3);
      const weights = uniform(width, 4);
      multiplyRows(matrix, rows, weights, outputs);
      addRows(matrix, rows, outputs, weights);
      addRowsInTurn(matrix, rows, weights, (row, product, vector) => {
        vector[0] /= 2;
        return (row - product) / width;
      });
      return Float64Array.from([...outputs, ...weights]);
    });
  });
  fc.assert(property, MANY);
});

test("so has a symmetric matrix of any size times a vector", () => {
  for (let size = 1; size < 40; size++) {
    const entries = uniform(size * size + 2 * size, size);
    expectSameBits(
      squareOf(size, (i, j) => entries[i * j + i + j]),
      (matrix) => {
        const out = new Float64Array(size).fill(NaN);
        multiplySymmetric(matrix, uniform(size, 1), out);
        return out;
      },
    );
  }
});

test("arrays are zeros and never overlap, whether they share a heap or not", () => {
  const arrays = [5, 128, 129, 100_000, 100_001, 100_002, 300_000, 130].map(allocate);
  for (const array of arrays) {
    expect(array.every((value) => value === 0)).toBe(true);
    array.fill(1);
  }
});

// Later files must not be left with the modules that found no WebAssembly.
afterAll(() => void vi.resetModules());

function refuse(): never {
  throw new RangeError("Refused");
}

test.each([
  ["is absent", undefined],
  ["is forbidden", { Module: refuse }],
  ["has no room", { Module: WebAssembly.Module, Memory: refuse }],
])("where WebAssembly %s, the moments have the same bits", async (_, standIn) => {
  async function covariances() {
    vi.resetModules();
    const [{ zeros }, { momentsOf }, { finish }] = await Promise.all([
      import("./matrix"),
      import("./moments"),
      import("./work"),
    ]);
    const x = zeros(150, 21);
    x.data.set(uniform(150 * 21, 1));
    return [
      x.data.buffer.byteLength > x.data.byteLength,
      bits(finish(momentsOf(x, uniform(150, 2))).covariance.data),
    ];
  }
  const [wasInHeap, usual] = await covariances();
  vi.stubGlobal("WebAssembly", standIn);
  expect([wasInHeap, await covariances()]).toEqual([true, [false, usual]]);
});
