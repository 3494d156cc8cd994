/** sum + a · b, rounded twice: a fused operation would differ from one processor to the next. */
export function plusProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

/** The numbers at two addresses. */
export function pairAt(first: i32, second: i32): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** Adds both numbers of `a`, in turn, to the first sum, and both of `b` to the second. */
export function plusInTurn(sums: v128, a: v128, b: v128): v128 {
  return f64x2.add(f64x2.add(sums, f64x2.shuffle(a, b, 0, 2)), f64x2.shuffle(a, b, 1, 3));
}

/** (a + b) + (c + d) */
export function sumOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return f64x2.add(f64x2.add(a, b), f64x2.add(c, d));
}

export function addAt(address: i32, pair: v128): void {
  v128.store(address, f64x2.add(v128.load(address), pair));
}

export function addOneAt(address: i32, value: f64): void {
  store<f64>(address, load<f64>(address) + value);
}
