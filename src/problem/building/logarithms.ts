import { type Column, type Dataset, findColumn, type Table } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { extent, presentValues } from "../../data/statistics";
import { quoted } from "../../data/wording";
import { expm1, log1p } from "../../math/exponential";
import { formatNumber, roundTo } from "../../math/format";
import { onceEach } from "../../math/once";
import { mean } from "../../math/vector";
import { nameOfLog, usedLogs } from "../describe";
import { asksHowMuch, type ProblemSettings } from "../problem";
import { answeredColumn } from "../test-set/answers";
import { withoutFaults } from "./cleaning";
import { numericColumn, usableColumn } from "./features";

type Settings = Pick<ProblemSettings, "target" | "positive" | "classes" | "log">;

/** Whether the answers, and so a model's outputs and its loss, are logarithms. Labels never are. */
export const isLogTarget = (settings: Settings): boolean =>
  asksHowMuch(settings) && settings.log.includes(settings.target);

/** What a model's output stands for, if it is a quantity. */
export const nameOfOutput = (settings: Settings): string =>
  isLogTarget(settings) ? nameOfLog(settings.target) : settings.target;

/** A number of the file as a column holds it. A negative one has no logarithm, so it is missing. */
export const toHeld = ({ isLogged }: { isLogged?: boolean }, value: number): number =>
  !isLogged ? value : value >= 0 ? log1p(value) : NaN;

/** The reverse. The round trip blurs the last digits, and 208,500 must not come back as 208,499.99999999997. */
export const toWritten = ({ isLogged }: { isLogged?: boolean }, value: number): number =>
  isLogged ? roundTo(expm1(value), 13) : value;

/** Examples' answers or naive guesses, as the file has them. */
export const inFileUnits = (settings: Settings, answers: Float64Array): Float64Array =>
  isLogTarget(settings) ? answers.map((value) => toWritten({ isLogged: true }, value)) : answers;

const logsOf = onceEach((values: Float64Array) => values.map((value) => toHeld({ isLogged: true }, value)));

const loggedNames = (table: Table, settings: ProblemSettings): string[] =>
  usedLogs(settings).map((name) => numericColumn(table, name).name);

function refuseNegatives(
  { columns, skipped }: Pick<Table, "columns" | "skipped">,
  names: string[],
  where = "",
): void {
  for (const { name, values } of columns.filter(({ name }) => names.includes(name))) {
    const negative = values.find((value, row) => value < 0 && !skipped?.[row]);
    if (negative !== undefined) {
      throw new InputError(
        `${quoted(name)} has negative values${where}, such as ${formatNumber(negative)}, so it has no logarithm. Use it without one, or treat those values as missing.`,
      );
    }
  }
}

/** Throws if the test set has a value without a logarithm, which must not stop the training. */
export function checkTestLogarithms(dataset: Dataset, settings: ProblemSettings): void {
  const { table, test, testTable } = withoutFaults(dataset, settings);
  const held = test ?? testTable;
  if (held) refuseNegatives(held, loggedNames(table, settings), " in the test file");
}

/** The dataset with ln(1 + value) in place of each value of the columns in `log`, in every file. */
export function withLogarithms(dataset: Dataset, settings: ProblemSettings): Dataset {
  if (settings.log.length === 0) return dataset;
  const { table, validation, testTable, test } = dataset;
  // A misspelt name must not pass for a column that is not in use.
  for (const name of settings.log) usableColumn(table, name);
  const names = loggedNames(table, settings);
  refuseNegatives(table, names);
  if (validation) refuseNegatives(validation, names, " in the validation file");
  const logged = <Part extends { columns: Column[] }>(part: Part): Part => ({
    ...part,
    columns: part.columns.map((column) =>
      names.includes(column.name) ? { ...column, values: logsOf(column.values), isLogged: true } : column,
    ),
  });
  // Whose answers they are is told by their size, so it has to be settled first.
  const answered = test && answeredColumn(table, test, findColumn(table.columns, settings.target))?.name;
  return {
    ...dataset,
    table: logged(table),
    validation: validation && logged(validation),
    testTable: testTable && logged(testTable),
    test: test && {
      ...logged(test),
      answers: test.answers && answered && names.includes(answered) ? logsOf(test.answers) : test.answers,
      answersColumn: answered ?? test.answersColumn,
    },
  };
}

/** Above this skewness a column has a long tail of high values. The usual rule of thumb. */
const SKEWED = 0.75;

function isPositiveAndSkewed({ role, values }: Column): boolean {
  const known = presentValues(values);
  const [low, high] = extent(known);
  // Of two values, a logarithm is only another scale.
  if (role !== "measurement" || low < 0 || known.every((value) => value === low || value === high))
    return false;
  const average = mean(known);
  const deviations = known.map((value) => value - average);
  const variance = mean(deviations.map((each) => each * each));
  return mean(deviations.map((each) => each * each * each)) > SKEWED * variance * Math.sqrt(variance);
}

/** The target and features that may gain from a logarithm: skewed in the training file, and negative in no file. */
export function skewedColumns(dataset: Dataset, settings: ProblemSettings): string[] {
  const { target, features } = settings;
  const { table, validation, testTable, test } = withoutFaults(dataset, settings);
  const isNegativeElsewhere = (name: string): boolean =>
    [validation, testTable, test].some((held) =>
      findColumn(held?.columns ?? [], name)?.values.some((value) => value < 0),
    );
  return [...new Set(asksHowMuch(settings) ? [target, ...features] : features)].filter((name) => {
    const column = findColumn(table.columns, name);
    return column && isPositiveAndSkewed(column) && !isNegativeElsewhere(name);
  });
}
