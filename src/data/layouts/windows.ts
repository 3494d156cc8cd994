import { kindOf } from "../cells/kinds";
import { type Column, findColumn, nameKey, type Table, type TestWindows } from "../dataset";
import { InputError } from "../input-error";
import { hourRunStart } from "../sheet/numeric-names";
import type { Field, Sheet } from "../sheet/sheet";
import type { Source } from "../sheet/source";
import { allPresent, countWhere, isPresent } from "../statistics";
import { listed, quoted } from "../wording";
import { pivot } from "./pivot";

const COURSE_ID = /^id[_ -]?\d+$/i;

/** Rows of an id, a measurement's name and its consecutive readings, each id with the same measurements. */
export function holdsWindows({ sample, labels, header, width, valueColumns }: Source): boolean {
  const steps = width - 2 - (sample[0]?.at(-1) === "" && !valueColumns.includes(width - 1) ? 1 : 0);
  if (
    steps < 2 ||
    sample.length === 0 ||
    valueColumns.includes(1) ||
    countWhere(valueColumns, (column) => column > 1) < steps
  )
    return false;
  const hasCourseIds = sample.every(([id]) => COURSE_ID.test(id));
  const hasStepHeader = hourRunStart(labels, steps) === 2;
  const isNumbered = sample.every(([id]) => /\d$/.test(id) && kindOf(id) !== "date");
  const size = countWhere(sample, ([id]) => id === sample[0][0]);
  const names = new Set(sample.slice(0, size).map(([, name]) => name));
  if (!isNumbered || names.size < size) return false;
  if (
    hasCourseIds &&
    (size > 1 ? header < 0 || hasStepHeader : sample.every(([, name]) => names.has(name)) && header < 0)
  )
    return true;
  const repeats = sample.every(
    ([id, name], row) => name === sample[row % size][1] && id === sample[row - (row % size)][0],
  );
  return repeats && (hasStepHeader || ((header < 0 || hasCourseIds) && size > 1 && size < sample.length));
}

/** Rows of an id and a value, the ids being those of the windows or in the course's style. */
export function holdsAnswers({ sample, width }: Source, windows: Source[]): boolean {
  if (sample.length === 0 || width < 2 || sample.some((row) => row.slice(2).some(Boolean))) return false;
  const ids = new Set(sample.map(([id]) => id));
  const windowIds = windows.flatMap((source) => source.sample.map(([id]) => id));
  return (
    sample.every(([id]) => COURSE_ID.test(id)) ||
    (windowIds.length > 0 && windowIds.every((id) => ids.has(id)))
  );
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
export const isTemplate = ({ fields: [, value] }: Sheet): boolean =>
  value?.kind !== "number" ||
  !value.values.some(isPresent) ||
  allPresent(value.values, (answer) => answer === 0);

/** The answers in the order of `ids`, NaN where there is none. */
export function matchAnswers(sheets: Sheet[], ids: string[]): Float64Array {
  const answers = new Map<string, number>();
  for (const {
    fields: [id, value],
  } of sheets) {
    for (const [row, code] of id.values.entries()) {
      if (!isPresent(code) || !Number.isFinite(value.values[row])) continue;
      const key = nameKey(id.levels[code]);
      if ((answers.get(key) ?? value.values[row]) !== value.values[row]) {
        throw new InputError(
          `There are two different answers for ${quoted(id.levels[code])}. Open one file of answers, with each id once.`,
        );
      }
      answers.set(key, value.values[row]);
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
      `The test windows measure ${listed(columns.map(({ name }) => name))}, none of which is in the training file. Open files that belong together.`,
    );
  }
  return { ids, steps, columns, answers };
}
