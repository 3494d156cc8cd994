import { KERNELS } from "./compiled-kernels";

type Numbers<Count extends number, List extends number[] = []> = List["length"] extends Count
  ? List
  : Numbers<Count, [...List, number]>;

/** What `kernels/index.ts` exports. */
interface Kernels {
  addProduct(...matricesAndSizes: Numbers<14>): void;
  multiplyRows(rows: number, count: number, size: number, vector: number, out: number): void;
  addRows(rows: number, count: number, size: number, factors: number, into: number): void;
  addRowThenMultiply(row: number, factor: number, next: number, size: number, vector: number): number;
  multiplySymmetric(matrix: number, size: number, vector: number, out: number): void;
}

/** The bytes in a number, and the numbers in a page of WebAssembly's memory. */
export const BYTES = 8;
const PAGE = 65_536 / BYTES;
/** How many numbers a heap can borrow for one call. Pages that are never touched cost nothing. */
export const SCRATCH = 1 << 18;
/** Below this many multiply-adds, a plain loop is over before a kernel could begin. */
export const WORTH_A_CALL = 128;
/** Small arrays share a heap of this many numbers, since a browser allows only a hundred or so heaps at once. */
const SHARED = 1 << 18;
/** A loop copies fewer numbers than this sooner than a view of them can be made. */
const FEW = 40;

const heaps = new WeakMap<ArrayBufferLike, Heap>();
let compiled: WebAssembly.Module | null | undefined;

/**
 * A WebAssembly memory, which is all that a kernel can see. Such a memory can never shrink, so large arrays each have
 * their own, and the garbage collector takes it when they go. It starts with scratch space, where a call borrows
 * copies of whatever lives elsewhere.
 */
export class Heap {
  readonly kernels: Kernels;
  readonly numbers: Float64Array;
  readonly addresses: Uint32Array;
  private borrowed = 0;

  /** Null where WebAssembly is switched off or has no room. The plain loops then give the same bits. */
  static create(scratch: number, length = 0): Heap | null {
    if (compiled === null) return null;
    try {
      compiled ??= new WebAssembly.Module(KERNELS);
      return new Heap(compiled, scratch, length);
    } catch {
      compiled ??= null;
      return null;
    }
  }

  private constructor(
    module: WebAssembly.Module,
    private taken: number,
    length: number,
  ) {
    const pages = Math.ceil((taken + length) / PAGE);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.kernels = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
    this.numbers = new Float64Array(memory.buffer);
    this.addresses = new Uint32Array(memory.buffer);
    heaps.set(memory.buffer, this);
  }

  /** Zeros for good, if there is room. Each array starts a line of the processor's cache. */
  take(length: number): Float64Array | undefined {
    const { taken, numbers } = this;
    if (taken + length > numbers.length) return undefined;
    this.taken += 8 * Math.ceil(length / 8);
    return numbers.subarray(taken, taken + length);
  }

  /** Starts a call: all that the last one borrowed is free again. */
  begin(): this {
    this.borrowed = 0;
    return this;
  }

  /** The address of scratch space for so many numbers. */
  borrow(length: number): number {
    const address = BYTES * this.borrowed;
    this.borrowed += length + (-length & 7);
    return address;
  }

  /** The address of a copy of `length` numbers of an array. */
  copyIn(array: Float64Array, start: number, length: number): number {
    const address = this.borrow(length);
    copy(array, start, length, this.numbers, address / BYTES);
    return address;
  }

  copyOut(address: number, array: Float64Array, start: number, length: number): void {
    copy(this.numbers, address / BYTES, length, array, start);
  }
}

export function copy(
  source: Float64Array,
  from: number,
  length: number,
  target: Float64Array,
  to: number,
): void {
  if (length < FEW) for (let k = 0; k < length; k++) target[(to + k) | 0] = source[(from + k) | 0];
  else target.set(length === source.length ? source : source.subarray(from, from + length), to);
}

/** The heap that an array lives in, if any. */
export const heapOf = (array: Float64Array): Heap | undefined => heaps.get(array.buffer);

let shared: Heap | null = null;

/** A heap for a call whose arrays all live elsewhere. */
export const anyHeap = (): Heap | null => (shared ??= Heap.create(SCRATCH, SHARED));

/** Zeros that the kernels can work on where they lie. Post only copies of them: a view takes its whole heap along. */
export function allocate(length: number): Float64Array {
  if (length < WORTH_A_CALL) return new Float64Array(length);
  if (length > SHARED / 2) return Heap.create(SCRATCH, length)?.take(length) ?? new Float64Array(length);
  const array = shared?.take(length);
  if (array) return array;
  shared = null;
  return anyHeap()?.take(length) ?? new Float64Array(length);
}
