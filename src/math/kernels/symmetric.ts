import { addAt, addOneAt, pairAt, plusInTurn, plusProduct, sumOfFour } from "./pairs";

/** out = matrix · vector, where a row is `size` bytes long. It reads the lower triangle only, using each entry twice. */
// biome-ignore format: a line for each four rows
export function multiplySymmetric(matrix: i32, size: i32, vector: i32, out: i32): void {
  const leading = size % 32;
  for (let i = 0; i < leading; i += 8, matrix += size) {
    let sum: f64 = 0;
    for (let j = 0; j < leading; j += 8) sum += load<f64>(matrix + j) * load<f64>(vector + j);
    store<f64>(out + i, sum);
  }
  for (let i = leading; i < size; i += 32, matrix += 4 * size) {
    const a = matrix, b = a + size, c = b + size, d = c + size;
    const p = v128.load64_splat(vector + i), q = v128.load64_splat(vector + i, 8);
    const r = v128.load64_splat(vector + i, 16), s = v128.load64_splat(vector + i, 24);
    let ab = f64x2.splat(0), cd = ab;
    let j = size % 16;
    if (j > 0) {
      ab = plusProduct(ab, pairAt(a, b), v128.load64_splat(vector));
      cd = plusProduct(cd, pairAt(c, d), v128.load64_splat(vector));
      const x = vector + i;
      addOneAt(out, product(a, x) + product(b, x + 8) + (product(c, x + 16) + product(d, x + 24)));
    }
    for (; j < i + 32; j += 16) {
      const v = v128.load(vector + j);
      const inA = v128.load(a + j), inB = v128.load(b + j), inC = v128.load(c + j), inD = v128.load(d + j);
      ab = plusInTurn(ab, f64x2.mul(inA, v), f64x2.mul(inB, v));
      cd = plusInTurn(cd, f64x2.mul(inC, v), f64x2.mul(inD, v));
      addAt(out + j, sumOfFour(f64x2.mul(inA, p), f64x2.mul(inB, q), f64x2.mul(inC, r), f64x2.mul(inD, s)));
    }
    v128.store(out + i, ab); v128.store(out + i, cd, 16);
  }
}

function product(a: i32, b: i32): f64 {
  return load<f64>(a) * load<f64>(b);
}
