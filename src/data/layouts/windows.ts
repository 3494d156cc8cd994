import { type Column, findColumn, nameKey, type Table, type TestWindows } from "../dataset";
import { InputError } from "../input-error";
import type { Field, Sheet } from "../sheet/sheet";
import { quoted, quotedNames } from "../wording";
import { pivot } from "./pivot";

export interface Windows {
  ids: string[];
  steps: number;
  fields: Field[];
}

export function toWindows({ fields: [id, measurement, ...readings] }: Sheet): Windows {
  if (id.hasMoreLevels || measurement.hasMoreLevels) {
    throw new InputError("The test file has too many windows. Split it, and open one part at a time.");
  }
  const text = readings.find(({ kind }) => kind !== "number");
  if (text) throw new InputError(`The test windows hold text in place of readings, in ${quoted(text.name)}.`);
  const { blockRows, fields } = pivot([id.values], measurement, readings);
  const ids = blockRows.map((row) => id.levels[id.values[row]]);
  const twice = ids.find((name, index) => name === ids[index - 1]);
  if (twice)
    throw new InputError(
      `Test window ${quoted(twice)} appears twice with different readings. Open one test file at a time.`,
    );
  return { ids, steps: readings.length, fields };
}

const answersIn = ({ fields }: Sheet): Float64Array =>
  fields.find(({ kind }) => kind === "number")?.values ?? new Float64Array(0);

/** Whether a file of answers is only a form to fill in. */
export const isTemplate = (sheet: Sheet): boolean => answersIn(sheet).every((answer) => !answer);

/** Whether a file of answers has words or dates where its numbers should be. */
export const lacksNumbers = (sheet: Sheet): boolean =>
  sheet.fields.length > 1 && answersIn(sheet).length === 0;

/** The answers in the order of `ids`, NaN where there is none. */
export function matchAnswers(sheets: Sheet[], ids: string[]): Float64Array {
  const answers = new Map<string, number>();
  for (const sheet of sheets) {
    const [id] = sheet.fields;
    const values = answersIn(sheet);
    for (const [row, code] of id.values.entries()) {
      if (!(code < id.levels.length) || !Number.isFinite(values[row])) continue;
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
