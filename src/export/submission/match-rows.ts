import { group } from "d3-array";
import { indices } from "../../math/vector";

/** A column's cell in each row. */
export type Cells = (row: number) => string;

/** 007, 7 and 7.0 are one key. As text, since a long id has more digits than a number. */
const plainly = (cell: string): string => cell.trim().replace(/^0*(\d+)(?:\.0*)?$/, "$1");
const SPELLINGS = [(cell: string): string => cell, plainly];

/** For each row of `wanted`, a row of its own in `known` with the same cell; null unless there is one for all. */
function pairUp(wanted: Cells, known: Cells, count: number): Int32Array | null {
  const rows = indices(count);
  if (rows.every((row) => wanted(row) === known(row))) return rows;
  for (const spelt of SPELLINGS) {
    const first = spelt(wanted(0));
    if (!rows.some((row) => spelt(known(row)) === first)) continue;
    // Last row first, so that equal cells pair up in their order.
    const free = group(rows.toReversed(), (row) => spelt(known(row)));
    const paired = rows.map((row) => free.get(spelt(wanted(row)))?.pop() ?? -1);
    if (!paired.includes(-1)) return paired;
  }
  return null;
}

export const holdsTheSame = (a: Cells, b: Cells, count: number): boolean => pairUp(a, b, count) !== null;

/** Of the `known` columns with the same cells as `wanted`, one that has them in the same order, or else the first. */
export function twinOf(wanted: Cells, known: Cells[], count: number): Cells | undefined {
  const twins = known.flatMap((cells) => {
    const paired = pairUp(wanted, cells, count);
    return paired ? { cells, isInOrder: paired.every((row, k) => row === k) } : [];
  });
  return (twins.find(({ isInOrder }) => isInOrder) ?? twins[0])?.cells;
}

/** The test row for each row of a sample, by pairs of their columns; null if together they do not agree. */
export function matchRows(pairs: [Cells, Cells][], count: number): Int32Array | null {
  for (const spelt of SPELLINGS) {
    const [wanted, known] = [0, 1].map(
      (side): Cells =>
        (row) =>
          pairs.map((pair) => spelt(pair[side](row))).join("\0"),
    );
    const paired = pairUp(wanted, known, count);
    if (paired) return paired;
  }
  return null;
}
