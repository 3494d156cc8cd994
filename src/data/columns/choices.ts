import { findColumn, type Named } from "../dataset";
import { InputError } from "../input-error";
import type { ColumnType, ReadSettings } from "../read-settings";
import type { Declared } from "../sheet/arff";
import { quoted } from "../wording";

/** What the settings say about one column. */
export interface Choice {
  type?: ColumnType;
  missing: string[];
  min: number;
  max: number;
}

/** One for each of the columns. */
export function choicesFor(columns: Named[], settings: ReadSettings): Choice[] {
  const choices = columns.map(
    (): Choice => ({ missing: [...(settings.missing ?? [])], min: -Infinity, max: Infinity }),
  );
  const choiceOf = (name: string): Choice | undefined => {
    const column = findColumn(columns, name);
    return column && choices[columns.indexOf(column)];
  };
  for (const { column, type, missing = [] } of settings.columns ?? []) {
    const choice = choiceOf(column);
    if (!choice) continue;
    choice.type = type ?? choice.type;
    choice.missing.push(...missing);
  }
  for (const { column, min = -Infinity, max = Infinity } of settings.ranges ?? []) {
    if (min > max) {
      throw new InputError(
        `The range of ${quoted(column)} holds no value: its lowest, ${min}, is above its highest, ${max}. Swap or correct them.`,
      );
    }
    const choice = choiceOf(column);
    if (!choice) continue;
    choice.min = Math.max(choice.min, min);
    choice.max = Math.min(choice.max, max);
  }
  return choices;
}

/** The settings, with what the file itself declares below whatever they say. A declared NA or 999 is a level. */
export function withDeclared(settings: ReadSettings, declared: Declared[]): ReadSettings {
  if (settings.legacyRules || declared.length === 0) return settings;
  const { columns = [], keep = [] } = settings;
  return {
    ...settings,
    columns: [...declared.map(({ column }) => ({ column, type: "category" as const })), ...columns],
    keep: [...declared.flatMap(({ levels }) => levels.filter((level) => level !== "?")), ...keep],
  };
}

/** A note for each setting that names none of the columns. */
export function noteStrayChoices(columns: Named[], settings: ReadSettings): string[] {
  const strays = (list: { column: string }[] | undefined, what: string): string[] =>
    (list ?? [])
      .filter(({ column }) => !findColumn(columns, column))
      .map(({ column }) => `There is no column ${quoted(column)}, so its ${what} has no effect.`);
  return [...strays(settings.ranges, "range"), ...strays(settings.columns, "setting")];
}
