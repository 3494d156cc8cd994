import { addAt, addOneAt, pairAt, plusInTurn, plusProduct, sumOfFour } from "./pairs";

// A row is `size` bytes long, and `rows` lists the address of each of the chosen ones.

function rowAt(rows: i32, k: i32): i32 {
  return load<i32>(rows + 4 * k);
}

/**
 * out[k] = row k · vector. Each sum has to wait for its last addition, so eight go on at once. They take a row from
 * each eighth: steady streams, which the processor can fetch from memory ahead of need.
 */
// biome-ignore format: a line for each pair of rows
export function multiplyRows(rows: i32, count: i32, size: i32, vector: i32, out: i32): void {
  const grouped = count & ~3;
  const quarter = grouped / 4, eighth = quarter / 2;
  for (let k = 0; k < quarter - eighth; k++) {
    const k1 = k + quarter, k2 = k1 + quarter, k3 = k2 + quarter;
    const a = rowAt(rows, k), b = rowAt(rows, k + eighth);
    const c = rowAt(rows, k1), d = rowAt(rows, k1 + eighth);
    const e = rowAt(rows, k2), f = rowAt(rows, k2 + eighth);
    const g = rowAt(rows, k3), h = rowAt(rows, k3 + eighth);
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
    storeApart(out + 8 * k, 8 * eighth, ab); storeApart(out + 8 * k1, 8 * eighth, cd);
    storeApart(out + 8 * k2, 8 * eighth, ef); storeApart(out + 8 * k3, 8 * eighth, gh);
  }
  for (let k = grouped; k < count; k++) store<f64>(out + 8 * k, multiplyRow(rowAt(rows, k), size, vector));
}

/** A lone row has no neighbours to overlap with, so it keeps four partial sums instead. */
function multiplyRow(row: i32, size: i32, vector: i32): f64 {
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
function addRow(row: i32, size: i32, factor: f64, into: i32): void {
  const both = f64x2.splat(factor);
  let j = 0;
  for (; j + 16 <= size; j += 16) addAt(into + j, times(row + j, both));
  if (j < size) addOneAt(into + j, oneTimes(row + j, both));
}

/** vector += factor · row, and then `next` · vector, in one pass. */
export function addRowThenMultiply(row: i32, factor: f64, next: i32, size: i32, vector: i32): f64 {
  const both = f64x2.splat(factor);
  let sum: f64 = 0;
  let j = 0;
  for (; j + 16 <= size; j += 16) {
    const moved = f64x2.add(v128.load(vector + j), times(row + j, both));
    v128.store(vector + j, moved);
    const terms = times(next + j, moved);
    sum = sum + f64x2.extract_lane(terms, 0) + f64x2.extract_lane(terms, 1);
  }
  if (j === size) return sum;
  addOneAt(vector + j, oneTimes(row + j, both));
  return sum + load<f64>(next + j) * load<f64>(vector + j);
}

function storeApart(address: i32, gap: i32, pair: v128): void {
  v128.store64_lane(address, pair, 0);
  v128.store64_lane(address + gap, pair, 1);
}

function times(address: i32, pair: v128): v128 {
  return f64x2.mul(v128.load(address), pair);
}

function oneTimes(address: i32, pair: v128): f64 {
  return load<f64>(address) * f64x2.extract_lane(pair, 0);
}
