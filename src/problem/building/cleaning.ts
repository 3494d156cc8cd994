import { adjacentRows, type MissingRule, needsTimes, rowsUnder } from "../../data/columns/rules";
import type { Suspect } from "../../data/columns/suspects";
import { type Column, type Dataset, findColumn, type Table } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { countWhere, isPresent } from "../../data/statistics";
import { quoted } from "../../data/wording";
import { counted } from "../../math/format";
import type { ProblemSettings } from "../problem";
import { numericColumn } from "./features";

type Settings = Pick<ProblemSettings, "treatAsMissing">;

function cleaned(columns: Column[], rules: MissingRule[], adjacent?: Uint8Array): Column[] {
  return columns.map((column) => {
    const own = rules.filter((rule) => rule.column === column.name);
    if (own.length === 0) return column;
    // Every rule judges the file's own values, so their order does not matter.
    const values = column.values.slice();
    for (const rule of own) for (const row of rowsUnder(rule, column.values, adjacent)) values[row] = NaN;
    return { ...column, values };
  });
}

/** The dataset without the readings that are treated as missing, in every file. An answers file stays as it is. */
export function withoutFaults(dataset: Dataset, { treatAsMissing = [] }: Settings): Dataset {
  if (treatAsMissing.length === 0) return dataset;
  const { table, validation, testTable, test } = dataset;
  const rules = treatAsMissing.map((rule) => ({ ...rule, column: numericColumn(table, rule.column).name }));
  const timed = rules.find(needsTimes);
  if (timed && !table.clock)
    throw new InputError(
      `Stuck readings, spikes and drops to 0 of ${quoted(timed.column)} can be found only in a table with times. Remove that rule.`,
    );
  const clean = <Part extends Table>(part: Part): Part => ({
    ...part,
    columns: cleaned(part.columns, rules, part.clock ? adjacentRows(part.clock) : undefined),
  });
  const inWindows = test
    ? new Uint8Array(test.ids.length * test.steps).map((_, at) => Number(at % test.steps > 0))
    : undefined;
  return {
    ...dataset,
    table: clean(table),
    validation: validation && clean(validation),
    testTable: testTable && clean(testTable),
    test: test && { ...test, columns: cleaned(test.columns, rules, inWindows) },
  };
}

/** How many readings of the table were there before, and are missing after. */
export function cleaningNotes(before: Table, after: Table): string[] {
  return before.columns.flatMap(({ name, values }, j) => {
    const kept = after.columns[j].values;
    const count = kept === values ? 0 : countWhere(values, isPresent) - countWhere(kept, isPresent);
    return count > 0 ? `Treated ${counted(count, "reading")} of ${quoted(name)} as missing, as set.` : [];
  });
}

/** The suspects of which some reading is still in the data. */
export function openSuspects({ table, report }: Dataset, settings: Settings): Suspect[] {
  if (!settings.treatAsMissing?.length) return report.suspects;
  const adjacent = table.clock ? adjacentRows(table.clock) : undefined;
  const kept = withoutFaults({ table, report, test: null }, settings).table;
  return report.suspects.filter(({ rule }) => {
    const [was, is] = [table, kept].map(({ columns }) => findColumn(columns, rule.column)?.values);
    return was && is && rowsUnder(rule, was, adjacent).some((row) => isPresent(is[row]));
  });
}

/** The change that treats these suspects as missing too. */
export const treating = ({ treatAsMissing = [] }: Settings, suspects: Suspect[]): Settings => ({
  treatAsMissing: [...treatAsMissing, ...suspects.map(({ rule }) => rule)],
});

export const usesColumn = ({ target, features, derived }: ProblemSettings, name: string): boolean =>
  name === target ||
  features.includes(name) ||
  derived.some((each) => "column" in each && each.column === name);
