import { type Column, type Dataset, findColumn } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { quantiles } from "../../data/statistics";
import { labelsIn } from "../labels";
import { answeredColumn } from "../test-set/answers";
import { isHalfThere, varies } from "./propose-features";
import { byUsualName, isCircumstance } from "./usual-names";

export interface TargetGuess {
  target: string;
  /** What speaks for it: the test answers, a test file without it, a usual name, having no rival, or only its place at the end. */
  evidence: "answers" | "files" | "name" | "alone" | "position";
  /** Whether another column could as well be meant, so that the user should choose. */
  isWeak: boolean;
}

/** With fewer numbers than this, a last column of text more likely groups them than follows from them. */
const FEWEST_MEASURED = 4;

/** One value fills over half of it, as in a column of rain or of flags. */
function isMostlyOneValue({ values }: Column): boolean {
  const [least, median, greatest] = quantiles(values, [0, 0.5, 1]);
  return median === least || median === greatest;
}

/** The column that the files ask for; or else one with a usual name; or else the last, as in most teaching files. */
export function proposeTarget(
  { table, test, impliedTarget }: Dataset,
  features: string[] = [],
  mayBeText = true,
): TargetGuess {
  const answered = test && answeredColumn(table, test);
  if (answered) return { target: answered.name, evidence: "answers", isWeak: false };
  const implied = impliedTarget === undefined ? undefined : findColumn(table.columns, impliedTarget);
  if (implied && implied.values.length > 0 && (mayBeText || implied.role !== "category"))
    return { target: implied.name, evidence: "files", isWeak: false };

  const measurements = table.columns.filter(({ role }) => role === "measurement");
  const informative = measurements.filter((column) => varies(column) && isHalfThere(column));
  const taken = new Set(features.map((name) => findColumn(table.columns, name)));
  const free = informative.filter((column) => !taken.has(column));
  // In a series, text describes the readings.
  const classes = table.columns.filter(
    (column) =>
      mayBeText &&
      (!table.clock || measurements.length === 0) &&
      column.role === "category" &&
      !taken.has(column) &&
      varies(column) &&
      isHalfThere(column),
  );
  // A sure name counts even among the features, or where its sensor was off for most of the year.
  const usual =
    [[...informative, ...classes], measurements.filter(varies)]
      .map((columns) => byUsualName(columns, table))
      .find((found) => found && !found.isWeak) ?? byUsualName(free, table);
  if (usual) {
    const isWeak = usual.isWeak && usual.column !== table.columns.at(-1);
    return { target: usual.column.name, evidence: "name", isWeak };
  }

  // A last column of two answers; or several measurements and then one label, as in Fisher's irises.
  const last = classes.find((column) => column === table.columns.at(-1));
  const isAnswer = last && labelsIn(last).length === 2 && !isCircumstance(last);
  if (last && (isAnswer || (classes.length === 1 && free.length >= FEWEST_MEASURED)))
    return { target: last.name, evidence: "position", isWeak: true };

  const likely = free.filter((column) => !isCircumstance(column));
  const choice = [
    likely.findLast((column) => !table.clock || !isMostlyOneValue(column)),
    free.at(-1),
    informative.at(-1),
    classes.at(-1),
    measurements.at(-1),
    table.columns.findLast(({ role }) => role === "identifier" || role === "time"),
  ].find(Boolean);
  if (!choice) throw new InputError("The file has no column of numbers to predict.");
  // Of two columns, the second is y.
  const isAlone = likely.length <= 1 || table.columns.length === 2;
  return { target: choice.name, evidence: isAlone ? "alone" : "position", isWeak: !isAlone };
}
