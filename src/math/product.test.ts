import fc from "fast-check";
import { expect, test } from "vitest";
import { addProduct, transposed, viewOf } from "./product";
import { uniform } from "./random";
import { QUICK } from "./testing/close";

const entry = ({ data, start, down, across }, i, j) => data[start + i * down + j * across];

test("a product of any shape and layout equals the plain sum, bit for bit", () => {
  const size = fc.integer({ min: 1, max: 11 });
  const turns = fc.tuple(fc.boolean(), fc.boolean(), fc.boolean());
  const property = fc.property(size, size, size, turns, (height, depth, width, isTurned) => {
    const random = (rows, columns, seed) => {
      const data = uniform(3 + rows * columns, seed);
      return isTurned[seed] ? transposed(viewOf(data, columns, rows, 3)) : viewOf(data, rows, columns, 3);
    };
    const [a, b, before, out] = [
      random(height, depth, 0),
      random(depth, width, 1),
      random(height, width, 2),
      random(height, width, 2),
    ];
    addProduct(a, b, out);
    for (let i = 0; i < height; i++)
      for (let j = 0; j < width; j++) {
        let sum = 0;
        for (let k = 0; k < depth; k++) sum += entry(a, i, k) * entry(b, k, j);
        expect(entry(out, i, j)).toBe(entry(before, i, j) + sum);
      }
  });
  fc.assert(property, QUICK);
});
