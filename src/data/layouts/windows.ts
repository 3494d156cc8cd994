import { kindOf } from "../cells/kinds";
import { type Column, findColumn, nameKey, type Table, type TestWindows } from "../dataset";
import { InputError } from "../input-error";
import { hourRunStart } from "../sheet/numeric-names";
import type { Field, Sheet } from "../sheet/sheet";
import type { Source } from "../sheet/source";
import { countWhere, isPresent } from "../statistics";
import { quoted, quotedNames } from "../wording";
import { pivot } from "./pivot";

const COURSE_ID = /^id[_ -]?\d+$/i;

/** The sample without footers and the like. */
const fullRows = ({ sample }: Source): string[][] => sample.filter((row) => row.length > 1);

/** Rows of an id, a measurement's name and its consecutive readings, each id with the same measurements. */
export function holdsWindows(source: Source): boolean {
  const { labels, header, valueColumns } = source;
  const rows = fullRows(source);
  const steps = countWhere(valueColumns, (column) => column > 1);
  const isRunOfReadings = steps > 1 && valueColumns.at(-1) === steps + 1 && !valueColumns.includes(1);
  const isNumbered = rows.every(([id]) => /\d$/.test(id) && kindOf(id) !== "date");
  if (!isRunOfReadings || !isNumbered || rows.some((row) => row.slice(steps + 2).some(Boolean))) return false;

  const size = countWhere(rows, ([id]) => id === rows[0][0]);
  if (size === 0 || new Set(rows.slice(0, size).map(([, name]) => name)).size < size) return false;
  const hasCourseIds = rows.every(([id]) => COURSE_ID.test(id));
  const hasStepHeader = hourRunStart(labels, steps) === 2;
  if (hasCourseIds && (header < 0 || hasStepHeader)) return true;
  // With less to go by, every id must have the same measurements in the same order.
  const repeats = rows.every(
    ([id, name], row) => name === rows[row % size][1] && id === rows[row - (row % size)][0],
  );
  return repeats && (hasStepHeader || ((header < 0 || hasCourseIds) && size > 1 && size < rows.length));
}

/** Rows of an id and one number, the ids being those of the windows or, with no other column, in the course's style. */
export function holdsAnswers(source: Source, windows: Source[]): boolean {
  const rows = fullRows(source);
  if (
    rows.length === 0 ||
    windows.includes(source) ||
    countWhere(source.valueColumns, (column) => column > 0) > 1
  )
    return false;
  const isBare = rows.every((row) => !row.slice(2).some(Boolean));
  const hasCourseIds = rows.every(([id]) => COURSE_ID.test(id));
  if (windows.length === 0) return isBare && hasCourseIds;
  const ids = new Set(rows.map(([id]) => id));
  const windowIds = windows.flatMap((other) => fullRows(other).map(([id]) => id));
  return hasCourseIds || (isBare && countWhere(windowIds, (id) => ids.has(id)) * 2 > windowIds.length);
}

export interface Windows {
  ids: string[];
  steps: number;
  fields: Field[];
}

export function toWindows({ fields: [id, measurement, ...readings], rowCount }: Sheet): Windows {
  if (id.values.length < rowCount || measurement.values.length < rowCount) {
    throw new InputError("The test file has too many windows. Split it, and open one part at a time.");
  }
  if (readings.some(({ kind }) => kind !== "number"))
    throw new InputError("The test windows hold text in place of readings.");
  const { blockRows, fields } = pivot([id.values], measurement, readings);
  const ids = blockRows.map((row) => id.levels[id.values[row]]);
  const twice = ids.find((name, index) => name === ids[index - 1]);
  if (twice)
    throw new InputError(
      `Test window ${quoted(twice)} appears twice with different readings. Open one test file at a time.`,
    );
  return { ids, steps: readings.length, fields };
}

/** Whether a file of answers is only a form to fill in. */
export const isTemplate = (sheet: Sheet): boolean => answersIn(sheet).every((answer) => !answer);

const answersIn = ({ fields }: Sheet): Float64Array =>
  fields.find(({ kind }) => kind === "number")?.values ?? new Float64Array(0);

/** The answers in the order of `ids`, NaN where there is none. */
export function matchAnswers(sheets: Sheet[], ids: string[]): Float64Array {
  const answers = new Map<string, number>();
  for (const sheet of sheets) {
    const [id] = sheet.fields;
    const values = answersIn(sheet);
    for (const [row, code] of id.values.entries()) {
      if (!isPresent(code) || !Number.isFinite(values[row])) continue;
      const key = nameKey(id.levels[code]);
      if ((answers.get(key) ?? values[row]) !== values[row]) {
        throw new InputError(
          `There are two different answers for ${quoted(id.levels[code])}. Open one file of answers, with each id once.`,
        );
      }
      answers.set(key, values[row]);
    }
  }
  return Float64Array.from(ids, (id) => answers.get(nameKey(id)) ?? Number.NaN);
}

export function toTest(
  { ids, steps, fields }: Windows,
  answers: Float64Array | null,
  table: Table,
): TestWindows {
  const columns = fields.map(
    ({ name, values }): Column => ({ name, role: "measurement", values, levels: [] }),
  );
  if (!columns.some(({ name }) => findColumn(table.columns, name))) {
    throw new InputError(
      `The test windows measure ${quotedNames(columns.map(({ name }) => name))}, none of which is in the training file. Open files that belong together.`,
    );
  }
  return { ids, steps, columns, answers };
}
