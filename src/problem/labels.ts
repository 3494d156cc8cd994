import type { Column, Dataset, Table } from "../data/dataset";
import { countWhere, isPresent } from "../data/statistics";
import { quoted } from "../data/wording";
import { counted } from "../math/format";
import { onceEach } from "../math/once";
import { classesIn, codeOf, targetColumn, writtenAs } from "./building/target";
import { HOW_MUCH, type ProblemSettings, type Question, WHICH_ONE, whether } from "./problem";

/** A column of numbers with no more values than this may be one of classes, as digits are. */
const MOST_CLASSES = 10;

/** A column's different numbers in rising order, or none if they are too many to be classes. */
function fewValues(values: Float64Array): number[] {
  const seen = new Set<number>();
  for (const value of values) if (isPresent(value) && seen.add(value).size > MOST_CLASSES) return [];
  return [...seen].sort((a, b) => a - b);
}

/** A column's labels as it holds them, in order. None for numbers that are no classes. */
export const labelsIn = onceEach((column: Column): number[] =>
  column.role === "category" ? classesIn(column) : fewValues(column.values),
);

/** Text, or two values of any kind, asks yes or no. Sorted last, "yes", "true" and 1 all come after their opposites. */
export function usualYesOrNo(column: Column): Question {
  const labels = labelsIn(column);
  if (column.role === "category" && labels.length > 0)
    return whether(column.levels[labels[labels.length - 1]]);
  // Any two rows have two values.
  return labels.length === 2 && countWhere(column.values, isPresent) > 2 ? whether(labels[1]) : HOW_MUCH;
}

export const usualQuestion = (column: Column): Question =>
  column.role === "category" && labelsIn(column).length > 2 ? WHICH_ONE : usualYesOrNo(column);

/** The values of the target that are answers; none where every value is. */
function answersIn({ table, legacyRules }: Dataset, settings: ProblemSettings): number[] {
  const { positive, classes } = settings;
  if (classes) return classesIn(targetColumn(table, settings));
  if (legacyRules || positive === null || typeof positive === "object") return [];
  const target = targetColumn(table, settings);
  return labelsIn(target).length > 0 ? [...labelsIn(target), codeOf(target, positive)] : [];
}

const MOST_NAMED = 5;

/** The dataset with no answer where the target's label is a stray, or one that the training file never has. */
export function withKnownLabels(
  dataset: Dataset,
  settings: ProblemSettings,
): { dataset: Dataset; notes: string[] } {
  const { table, validation, testTable } = dataset;
  const answers = answersIn(dataset, settings);
  if (answers.length === 0) return { dataset, notes: [] };
  const target = targetColumn(table, settings);
  const known = new Set([...answers, NaN]);
  const place = table.columns.indexOf(target);
  const notes: string[] = [];

  function blanked<Part extends Table>(part: Part, note: (rows: string, labels: string) => string): Part {
    const column = part.columns[place];
    const others = column.values.filter((value) => !known.has(value));
    if (others.length === 0) return part;
    const labels = [...new Set(others)].map((value) => quoted(writtenAs(column, value)));
    const named = labels.length > MOST_NAMED ? [...labels.slice(0, MOST_NAMED), "another"] : labels;
    notes.push(note(counted(others.length, "row"), `${quoted(column.name)} is ${named.join(" or ")}`));
    const values = column.values.map((value) => (known.has(value) ? value : NaN));
    return { ...part, columns: part.columns.with(place, { ...column, values }) };
  }

  const unscored = (file: string) => (rows: string, labels: string) =>
    `Did not score ${rows} of the ${file} file, where ${labels}: training has no such answer.`;
  return {
    dataset: {
      ...dataset,
      table: blanked(table, (rows, labels) => `Left out ${rows} where ${labels}: too rare to be an answer.`),
      validation: validation && blanked(validation, unscored("validation")),
      testTable: testTable && blanked(testTable, unscored("test")),
    },
    notes,
  };
}
