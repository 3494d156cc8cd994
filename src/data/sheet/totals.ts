import type { Report } from "../report";
import { countWhere } from "../statistics";
import type { Field, Sheet } from "./sheet";

/** In fewer rows, the last may be the sum of the others by chance. */
const FEWEST_ROWS = 6;
const JUDGED_COLUMNS = 6;

function endsWithSum({ values }: Field): boolean {
  const last = values[values.length - 1];
  let sum = 0;
  let terms = 0;
  for (let row = 0; row < values.length - 1; row++) {
    if (!Number.isFinite(values[row]) || values[row] === 0) continue;
    sum += values[row];
    terms++;
  }
  return terms >= FEWEST_ROWS - 1 && Math.abs(sum - last) < 1e-4 * Math.abs(last);
}

/** Drops a last row that holds the sums of the rows above, however it is labelled. */
export function dropTotals<Read extends Sheet>(sheet: Read, report: Report): Read {
  const rowCount = sheet.rowCount - 1;
  const filled = sheet.fields.filter(
    ({ kind, values }) => kind === "number" && Number.isFinite(values[rowCount]),
  );
  const judged = filled.slice(-JUDGED_COLUMNS);
  if (judged.length === 0 || countWhere(judged, endsWithSum) * 2 < judged.length) return sheet;
  report.notes.push("Left out the last row, which holds the totals of the others.");
  const fields = sheet.fields.map((field) => ({
    ...field,
    values: field.values.subarray(0, rowCount),
    dates: field.dates && { ...field.dates, monthFirst: field.dates.monthFirst?.subarray(0, rowCount) },
  }));
  return { ...sheet, rowCount, fields };
}
