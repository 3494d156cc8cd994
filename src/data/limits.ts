import { counted } from "../math/format";
import { InputError } from "./input-error";

export const SEPARATORS = [",", ";", "\t", "|", " "] as const;
export const MAX_FILE_BYTES = 250_000_000;
/** All that is taken out of one archive, workbook or experiment file. */
export const MAX_UNPACKED_BYTES = 2 * MAX_FILE_BYTES;
export const MAX_COLUMNS = 5_000;
/** Rows times columns, at eight bytes each. */
const MAX_TABLE_CELLS = 100_000_000;
/** The most levels that a text column may have and still be one-hot encoded. */
export const MAX_LEVELS = 50;

export function checkTableSize(rows: number, columns: number): void {
  if (columns > MAX_COLUMNS) {
    throw new InputError(
      `The table has ${counted(columns, "column")}, and the limit is ${counted(MAX_COLUMNS, "column")}. Remove those you do not need.`,
    );
  }
  if (rows * columns > MAX_TABLE_CELLS) {
    throw new InputError(
      `The table has about ${counted(rows, "row")} of ${counted(columns, "column")}, and the limit is ${counted(MAX_TABLE_CELLS, "cell")}. Remove some rows or columns.`,
    );
  }
}
