import type { Column, HeldTable, Table } from "../../data/dataset";
import { countWhere, isPresent, sameValue, tally } from "../../data/statistics";
import { onceEach } from "../../math/once";

/** A table's compared columns, each as its values. */
type Cells = Float64Array[];

/** A row's number says where it stands in its file, and nothing of what it holds. */
const numbersRows = ({ role, values }: Column): boolean =>
  role === "identifier" && values[0] <= 1 && values.every((value, row) => value === values[0] + row);

const tellsRowsApart = (column: Column): boolean =>
  column.role !== "text" && column.role !== "empty" && !numbersRows(column);

const MISSING_WORD = 0x7ff80000;
const SINGLE = new Float32Array(1);
const SINGLE_BITS = new Int32Array(SINGLE.buffer);

/** A spreadsheet saves 15 digits of a number, and that is still the same number. Times and ids must be exact. */
const isSame = (a: number, b: number): boolean =>
  sameValue(a, b) ||
  (Math.abs(a - b) <= 1e-12 * Math.abs(a) && !(Number.isInteger(a) && Number.isInteger(b)));

/** A number's first digits and its whole part, cut where no round number lies. */
function wordOf(value: number): number {
  // Zero and NaN can each be written with different bits.
  if (!value) return value === 0 ? 0 : MISSING_WORD;
  SINGLE[0] = value;
  return SINGLE_BITS[0] ^ Math.imul(value + Math.SQRT1_2, 31);
}

function hashRows(cells: Cells, rowCount: number): Int32Array {
  const hashes = new Int32Array(rowCount);
  for (const values of cells) {
    for (let row = 0; row < rowCount; row++) {
      const word = wordOf(values[row]);
      const mixed = Math.imul(hashes[row] ^ word ^ (word >>> 15), 0x9e3779b1) + 1;
      hashes[row] = mixed ^ (mixed >>> 15);
    }
  }
  return hashes;
}

/** For each row of `sought`, the first row of `cells` with the same values, or −1. A hash table with linear probing. */
function firstMatches(cells: Cells, sought: Cells): Int32Array {
  const hashes = hashRows(cells, cells[0].length);
  const slots = new Int32Array(4 << (31 - Math.clz32(hashes.length || 1))).fill(-1);
  function slotOf(other: Cells, row: number, hash: number): number {
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const first = slots[slot];
      if (first < 0) return slot;
      if (hashes[first] === hash && cells.every((values, j) => isSame(values[first], other[j][row])))
        return slot;
    }
  }
  const own = hashes.map((hash, row) => {
    const slot = slotOf(cells, row, hash);
    if (slots[slot] < 0) slots[slot] = row;
    return slots[slot];
  });
  if (sought === cells) return own;
  return hashRows(sought, sought[0].length).map((hash, row) => slots[slotOf(sought, row, hash)]);
}

/** Enough rows to tell how often a column's values coincide. */
const SAMPLE = 5000;

/** The chance that two rows are equal, were the columns independent. */
function chanceOfMatch(cells: Cells): number {
  let chance = 1;
  for (const values of cells) {
    const counts = new Map<number, number>();
    const stride = Math.ceil(values.length / SAMPLE);
    for (let row = 0; row < values.length; row += stride) tally(counts, values[row]);
    const size = Math.ceil(values.length / stride);
    const pairs = [...counts.values()].reduce((sum, count) => sum + count * (count - 1), 0);
    chance *= pairs && pairs / (size * (size - 1));
  }
  return chance;
}

/** Real columns are not independent, hence the wide margin. */
const isBeyondChance = (matches: number, expected: number): boolean =>
  matches > 3 * (expected + Math.sqrt(expected));

const cellsOf = (table: Table, places: number[], hasClock: boolean): Cells => [
  ...places.map((j) => table.columns[j].values),
  ...(hasClock && table.clock ? [table.clock.instants] : []),
];

const placesWhere = ({ columns }: Table, test: (column: Column) => boolean): number[] =>
  columns.flatMap((column, j) => (test(column) ? j : []));

/** Whether chance would hardly make one pair of these rows equal. Then an equal row is a copy, whatever it is called. */
const areUnmistakable = (cells: Cells): boolean =>
  cells.length > 0 && ((cells[0].length * cells[0].length) / 2) * chanceOfMatch(cells) < 0.01;

/** These columns, without the ids if the others are enough to know a row by. */
function withoutIds(table: Table, places: number[], hasClock: boolean): number[] {
  const others = places.filter((j) => table.columns[j].role !== "identifier");
  return others.length < places.length && areUnmistakable(cellsOf(table, others, hasClock)) ? others : places;
}

/** For each row, the first that it repeats whole, or else itself; and the values by which that was told. */
export const repeatsIn = onceEach((table: Table): { firsts: Int32Array; cells: Cells } => {
  const compared = cellsOf(table, withoutIds(table, placesWhere(table, tellsRowsApart), true), true);
  const cells = compared.length > 0 ? compared : [new Float64Array(table.rowCount).map((_, row) => row)];
  // In a wide table, a few columns mostly show that no row repeats.
  const few = cells.slice(0, 4);
  const firsts = firstMatches(few, few);
  const isSettled = few.length === cells.length || firsts.every((first, row) => first === row);
  return { firsts: isSettled ? firsts : firstMatches(cells, cells), cells };
});

/** Whether rows repeat, and have too many different values for that to be chance. */
export function hasCopies(table: Table): boolean {
  const { rowCount, columns } = table;
  const { firsts, cells } = repeatsIn(table);
  const repeats = countWhere(firsts, (first, row) => first !== row);
  if (repeats === 0) return false;
  // Text is not kept, but a name that differs in every row counts as an id does.
  if (columns.some(({ counts }) => counts?.distinct === rowCount)) return areUnmistakable(cells);
  return isBeyondChance(repeats, ((rowCount * rowCount) / 2) * chanceOfMatch(cells));
}

/** Where more rows than this share would meet their like by chance, to set them aside would distort a score. */
const FEW_BY_CHANCE = 0.05;

/** For each of the `count` rows in `sought`, the row in `cells` that it is a copy of, or −1. */
export function copiesAmong(sought: Cells, cells: Cells, count: number): Int32Array {
  const none = new Int32Array(count).fill(-1);
  if (cells.length === 0) return none;
  const originals = firstMatches(cells, sought);
  const matches = countWhere(originals, (row) => row >= 0);
  if (matches === 0) return none;
  const byChance = cells[0].length * chanceOfMatch(cells);
  if (byChance <= FEW_BY_CHANCE || isBeyondChance(matches, count * byChance)) return originals;
  // Rows of a few values meet their like anywhere, but only a copy has them in the same order, or each as often.
  const both = [firstMatches(cells, cells), originals];
  const [own, other] = both.map((rows) => `,${rows.join()},`);
  const [ownSorted, otherSorted] = both.map((rows) => rows.toSorted().join());
  return own.includes(other) || other.includes(own) || ownSorted === otherSorted ? originals : none;
}

const knownCopies = onceEach((_: HeldTable) => onceEach((_: Column[]): { rows?: Int32Array } => ({})));

/** For each row of a validation or test file, the row of the table that it is a copy of, or −1. */
export function copiesIn(held: HeldTable, table: Table): Int32Array {
  const known = knownCopies(held)(table.columns);
  if (known.rows) return known.rows;
  const hasClocks = held.clock !== null && table.clock !== null;
  const filled = placesWhere(held, (column) => tellsRowsApart(column) && column.values.some(isPresent));
  const places = withoutIds(table, filled, hasClocks);
  known.rows = copiesAmong(
    cellsOf(held, places, hasClocks),
    cellsOf(table, places, hasClocks),
    held.rowCount,
  );
  return known.rows;
}
