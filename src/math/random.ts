import { mersenne } from "pure-rand/generator/mersenne";

// Both draws give the same numbers as NumPy's `RandomState(seed)`, so a student's own code can repeat them.

/** Fills `order` with 0…n−1 in a seeded order (Fisher–Yates), like `RandomState(seed).permutation(n)`. */
export function shuffleInto(order: Int32Array, seed: number): Int32Array {
  const random = mersenne(seed);
  for (let i = 0; i < order.length; i++) order[i] = i;
  for (let i = order.length - 1; i > 0; ) {
    const j = random.next() & (-1 >>> Math.clz32(i));
    if (j > i) continue;
    const held = order[i];
    order[i--] = order[j];
    order[j] = held;
  }
  return order;
}

/** Numbers between −1 and 1, like `RandomState(seed).uniform(-1, 1, count)`. */
export function uniform(count: number, seed: number): Float64Array {
  const random = mersenne(seed);
  const unit = (): number =>
    ((random.next() >>> 5) * (1 << 26) + (random.next() >>> 6)) / (Number.MAX_SAFE_INTEGER + 1);
  return Float64Array.from({ length: count }, () => 2 * unit() - 1);
}
