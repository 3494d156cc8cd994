import { addAt, addOneAt, pairAt, plusInTurn, plusProduct, sumOfFour } from "./pairs";

// A row is `size` bytes long, and `rows` lists the address of each of the chosen ones.

function rowAt(rows: i32, k: i32): i32 {
  return load<i32>(rows + 4 * k);
}

/** out[k] = row k · vector. Eight rows at a time, since each sum has to wait for its last addition. */
// biome-ignore format: a line for each pair of rows
export function multiplyRows(rows: i32, count: i32, size: i32, vector: i32, out: i32): void {
  const grouped = count & ~3;
  for (let k = 0; k < grouped; k += 8) {
    const next = min(k + 4, grouped - 4);
    const a = rowAt(rows, k), b = rowAt(rows, k + 1), c = rowAt(rows, k + 2), d = rowAt(rows, k + 3);
    const e = rowAt(rows, next), f = rowAt(rows, next + 1), g = rowAt(rows, next + 2), h = rowAt(rows, next + 3);
    let ab = f64x2.splat(0), cd = ab, ef = ab, gh = ab;
    let j = 0;
    for (; j + 16 <= size; j += 16) {
      const v = v128.load(vector + j);
      ab = plusInTurn(ab, times(a + j, v), times(b + j, v));
      cd = plusInTurn(cd, times(c + j, v), times(d + j, v));
      ef = plusInTurn(ef, times(e + j, v), times(f + j, v));
      gh = plusInTurn(gh, times(g + j, v), times(h + j, v));
    }
    if (j < size) {
      const v = v128.load64_splat(vector + j);
      ab = plusProduct(ab, pairAt(a + j, b + j), v); cd = plusProduct(cd, pairAt(c + j, d + j), v);
      ef = plusProduct(ef, pairAt(e + j, f + j), v); gh = plusProduct(gh, pairAt(g + j, h + j), v);
    }
    v128.store(out + 8 * k, ab); v128.store(out + 8 * k, cd, 16);
    v128.store(out + 8 * next, ef); v128.store(out + 8 * next, gh, 16);
  }
  for (let k = grouped; k < count; k++) store<f64>(out + 8 * k, multiplyRow(rowAt(rows, k), size, vector));
}

/** A lone row has no neighbours to overlap with, so it keeps four partial sums instead. */
export function multiplyRow(row: i32, size: i32, vector: i32): f64 {
  let ab = f64x2.splat(0);
  let cd = ab;
  let j = 0;
  for (; j + 32 <= size; j += 32) {
    ab = plusProduct(ab, v128.load(row + j), v128.load(vector + j));
    cd = plusProduct(cd, v128.load(row + j, 16), v128.load(vector + j, 16));
  }
  let a = f64x2.extract_lane(ab, 0);
  for (; j < size; j += 8) a += load<f64>(row + j) * load<f64>(vector + j);
  return a + f64x2.extract_lane(ab, 1) + (f64x2.extract_lane(cd, 0) + f64x2.extract_lane(cd, 1));
}

/** into += Σ factors[k] · row k */
// biome-ignore format: a line for each four rows
export function addRows(rows: i32, count: i32, size: i32, factors: i32, into: i32): void {
  let k = 0;
  for (; k + 4 <= count; k += 4, factors += 32) {
    const a = rowAt(rows, k), b = rowAt(rows, k + 1), c = rowAt(rows, k + 2), d = rowAt(rows, k + 3);
    const p = v128.load64_splat(factors), q = v128.load64_splat(factors, 8);
    const r = v128.load64_splat(factors, 16), s = v128.load64_splat(factors, 24);
    let j = 0;
    for (; j + 16 <= size; j += 16)
      addAt(into + j, sumOfFour(times(a + j, p), times(b + j, q), times(c + j, r), times(d + j, s)));
    if (j < size)
      addOneAt(into + j, oneTimes(a + j, p) + oneTimes(b + j, q) + (oneTimes(c + j, r) + oneTimes(d + j, s)));
  }
  for (; k < count; k++, factors += 8) addRow(rowAt(rows, k), size, load<f64>(factors), into);
}

/** into += factor · row */
export function addRow(row: i32, size: i32, factor: f64, into: i32): void {
  const both = f64x2.splat(factor);
  let j = 0;
  for (; j + 32 <= size; j += 32) {
    addAt(into + j, times(row + j, both));
    addAt(into + j + 16, times(row + j + 16, both));
  }
  for (; j < size; j += 8) addOneAt(into + j, oneTimes(row + j, both));
}

/** Turns a row and the one after it in their own plane. */
export function rotate(row: i32, size: i32, cos: f64, sin: f64): void {
  const c = f64x2.splat(cos);
  const s = f64x2.splat(sin);
  const end = row + size;
  for (; row + 16 <= end; row += 16) {
    const upper = v128.load(row);
    const lower = v128.load(row + size);
    v128.store(row, f64x2.sub(f64x2.mul(c, upper), f64x2.mul(s, lower)));
    v128.store(row + size, plusProduct(f64x2.mul(s, upper), c, lower));
  }
  if (row === end) return;
  const upper = load<f64>(row);
  const lower = load<f64>(row + size);
  store<f64>(row, cos * upper - sin * lower);
  store<f64>(row + size, sin * upper + cos * lower);
}

function times(address: i32, pair: v128): v128 {
  return f64x2.mul(v128.load(address), pair);
}

function oneTimes(address: i32, pair: v128): f64 {
  return load<f64>(address) * f64x2.extract_lane(pair, 0);
}
