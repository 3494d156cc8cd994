import { addAt, addOneAt, pairAt, plusProduct } from "./pairs";

/**
 * out += a · b, by tiles of 4 × 4. Tiles wholly above the `diagonal`-th diagonal are left out. `scratch` holds a tile,
 * and then b's columns in panels of four, so that a tile reads its own in one straight line.
 */
// biome-ignore format: a line for each matrix
export function addProduct(
  a: i32, aDown: i32, aAcross: i32,
  b: i32, bDown: i32, bAcross: i32,
  out: i32, outDown: i32, outAcross: i32,
  height: i32, depth: i32, width: i32, diagonal: i32, scratch: i32,
): void {
  pack(b, bDown, bAcross, depth, width, scratch + 128);
  for (let i = 0; i < height; i += 4)
    addRowOfTiles(
      a + i * aDown, aDown, aAcross,
      out + i * outDown, outDown, outAcross,
      height - i, depth, min(width, i + 4 + diagonal), scratch,
    );
}

/** Past the edge of a matrix, its last row or column stands in. Those sums are thrown away. */
function offset(index: i32, count: i32, step: i32): i32 {
  return min(index, count - 1) * step;
}

// biome-ignore format: a line for each way of reading b
function pack(first: i32, down: i32, across: i32, depth: i32, columns: i32, panel: i32): void {
  for (; columns > 0; columns -= 4, first += 4 * across) {
    const b1 = offset(1, columns, across), b2 = offset(2, columns, across), b3 = offset(3, columns, across);
    const end = panel + 32 * depth;
    for (let b = first; across === 8 && columns >= 4 && panel < end; panel += 32, b += down) {
      v128.store(panel, v128.load(b)); v128.store(panel, v128.load(b, 16), 16);
    }
    for (let b = first; panel < end; panel += 32, b += down) {
      v128.store(panel, pairAt(b, b + b1)); v128.store(panel, pairAt(b + b2, b + b3), 16);
    }
  }
}

/** A tile's sixteen sums stay in the processor's registers: a left and a right pair for each row. At an edge, half may do. */
// biome-ignore format: laid out as the tile that it is
function addRowOfTiles(
  first: i32, aDown: i32, aAcross: i32,
  out: i32, outDown: i32, outAcross: i32,
  rows: i32, depth: i32, columns: i32, tile: i32,
): void {
  const a1 = offset(1, rows, aDown), a2 = offset(2, rows, aDown), a3 = offset(3, rows, aDown);
  for (let panel = tile + 128; columns > 0; columns -= 4, out += 4 * outAcross) {
    let l0 = f64x2.splat(0), l1 = l0, l2 = l0, l3 = l0, r0 = l0, r1 = l0, r2 = l0, r3 = l0;
    const end = panel + 32 * depth;
    for (let a = first; columns <= 2 && panel < end; panel += 32, a += aAcross) {
      const left = v128.load(panel);
      l0 = plusProduct(l0, v128.load64_splat(a), left);      l1 = plusProduct(l1, v128.load64_splat(a + a1), left);
      l2 = plusProduct(l2, v128.load64_splat(a + a2), left); l3 = plusProduct(l3, v128.load64_splat(a + a3), left);
    }
    for (let a = first; rows <= 2 && panel < end; panel += 32, a += aAcross) {
      const left = v128.load(panel), right = v128.load(panel, 16);
      let x = v128.load64_splat(a);  l0 = plusProduct(l0, x, left); r0 = plusProduct(r0, x, right);
      x = v128.load64_splat(a + a1); l1 = plusProduct(l1, x, left); r1 = plusProduct(r1, x, right);
    }
    for (let a = first; panel < end; panel += 32, a += aAcross) {
      const left = v128.load(panel), right = v128.load(panel, 16);
      let x = v128.load64_splat(a);  l0 = plusProduct(l0, x, left); r0 = plusProduct(r0, x, right);
      x = v128.load64_splat(a + a1); l1 = plusProduct(l1, x, left); r1 = plusProduct(r1, x, right);
      x = v128.load64_splat(a + a2); l2 = plusProduct(l2, x, left); r2 = plusProduct(r2, x, right);
      x = v128.load64_splat(a + a3); l3 = plusProduct(l3, x, left); r3 = plusProduct(r3, x, right);
    }
    if (columns >= 4 && outAcross === 8) {
      addAt(out, l0); addAt(out + 16, r0);
      if (rows > 1) { addAt(out + outDown, l1);     addAt(out + outDown + 16, r1); }
      if (rows > 2) { addAt(out + 2 * outDown, l2); addAt(out + 2 * outDown + 16, r2); }
      if (rows > 3) { addAt(out + 3 * outDown, l3); addAt(out + 3 * outDown + 16, r3); }
      continue;
    }
    v128.store(tile, l0, 0);  v128.store(tile, r0, 16);
    v128.store(tile, l1, 32); v128.store(tile, r1, 48);
    v128.store(tile, l2, 64); v128.store(tile, r2, 80);
    v128.store(tile, l3, 96); v128.store(tile, r3, 112);
    for (let j = 0; j < min(4, columns); j++)
      for (let i = 0; i < min(4, rows); i++) addOneAt(out + i * outDown + j * outAcross, load<f64>(tile + 32 * i + 8 * j));
  }
}
