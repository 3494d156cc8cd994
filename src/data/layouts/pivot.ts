import { indicesWhere } from "../../math/vector";
import { checkTableSize } from "../limits";
import { type Field, numberField } from "../sheet/sheet";
import { uniqueNames } from "../sheet/table-file";
import { isPresent } from "../statistics";

export interface Pivot {
  /** For each block, a source row that belongs to it. */
  blockRows: number[];
  /** One per measurement. Block `b`, reading `r` is at `b * readings.length + r`. */
  fields: Field[];
}

/**
 * Turns rows that each hold one measurement's `readings` into a column per measurement. Rows that agree on all
 * `keys` form a block, and blocks are sorted by key. A row that contradicts its block opens another, so that
 * nothing is overwritten unseen.
 */
export function pivot(keys: Float64Array[], measurement: Field, readings: Field[]): Pivot {
  const compare = (a: number, b: number): number => {
    for (const key of keys) if (key[a] !== key[b]) return key[a] - key[b];
    return 0;
  };
  const codes = measurement.values;
  const rows = indicesWhere(
    codes.length,
    (row) => isPresent(codes[row]) && keys.every((key) => isPresent(key[row])),
  ).sort((a, b) => compare(a, b) || a - b);
  const contradict = (a: number, b: number): boolean =>
    readings.some(({ values }) => isPresent(values[a]) && isPresent(values[b]) && values[a] !== values[b]);

  const blockRows: number[] = [];
  const blockOf = new Int32Array(codes.length).fill(-1);
  const latest = new Int32Array(measurement.levels.length).fill(-1);
  for (const row of rows) {
    const block = blockRows.length - 1;
    const rival = latest[codes[row]];
    const isNew = block < 0 || compare(blockRows[block], row) !== 0;
    if (isNew || (blockOf[rival] === block && contradict(rival, row))) blockRows.push(row);
    blockOf[row] = blockRows.length - 1;
    latest[codes[row]] = row;
  }

  const length = blockRows.length * readings.length;
  checkTableSize(length, measurement.levels.length);
  const fields = uniqueNames(measurement.levels).map((name) =>
    numberField(name, new Float64Array(length).fill(Number.NaN)),
  );
  for (const [place, { values }] of readings.entries()) {
    for (const row of rows) {
      if (isPresent(values[row]))
        fields[codes[row]].values[blockOf[row] * readings.length + place] = values[row];
    }
  }
  return { blockRows, fields };
}
