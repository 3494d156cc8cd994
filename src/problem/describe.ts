import type { Step } from "../data/dataset";
import { describeStep } from "../data/time/step";
import { counted, formatFigure, listed } from "../math/format";
import { describeTimeFeature } from "./building/calendar";
import type { Labels, LeftOut, Positive, ProblemSettings } from "./problem";

/** "PM2.5 2 hours ahead" is hard to read. */
const IN_WORDS = "zero one two three four five six seven eight nine".split(" ");

export const describeSpan = (step: Step | null, count: number): string =>
  step ? describeStep(step, count) : counted(count, "row");

export const nameOfLog = (name: string): string => `ln(1 + ${name})`;

/** The names in `log` that the problem uses. The others wait, for when their columns are chosen again. */
export const usedLogs = ({ log, target, features, derived }: ProblemSettings): string[] =>
  log.filter(
    (name) =>
      name === target ||
      features.includes(name) ||
      derived.some((each) => "column" in each && each.column === name),
  );

/** Empty without any. */
export function describeLogs(settings: ProblemSettings, label = (column: string): string => column): string {
  const names = usedLogs(settings);
  if (names.length === 0) return "";
  return `with the logarithm of ${names.length > 2 ? counted(names.length, "column") : listed(names.map(label))}`;
}

/** "above 35", "Chinstrap" */
export const describePositive = (positive: Positive): string =>
  typeof positive === "object" ? `above ${positive.above}` : String(positive);

/** An answer as a name that can stand alone: "Chinstrap", but "Survived = 1". */
export const nameAnswer = (answer: string, target: string): string =>
  /\p{L}/u.test(answer) ? answer : `${target} = ${answer}`;

/** "P(Chinstrap)", short enough for an axis. */
export const describeChance = (answer: string, target: string): string => `P(${nameAnswer(answer, target)})`;

/** The labels whose probabilities a model gives: yes alone, or every class. */
export const outputNames = ({ names, outputs }: Labels): string[] => names.slice(-outputs);

/** The problem in one plain sentence, without its full stop. */
export function describeProblem(
  settings: ProblemSettings,
  step: Step | null,
  label = (column: string): string => column,
): string {
  const { features, derived, forecast, positive, classes, degree, trainingSize } = settings;
  const target = `${classes ? "which " : ""}${label(settings.target)}`;
  const named =
    features.length <= 3
      ? features.map(label)
      : [counted(features.length, forecast ? "measurement" : "column")];
  const ofTime = derived.flatMap((each) => ("column" in each ? [] : `the ${describeTimeFeature(each)}`));
  const others = derived.length - ofTime.length;
  const inputs = listed([...named, ...ofTime, ...(others > 0 ? [counted(others, "derived feature")] : [])]);
  const given = [
    inputs || "nothing yet",
    describeLogs(settings, label),
    degree > 1 && `to degree ${degree}`,
    trainingSize !== null && `trained on at most ${counted(trainingSize, "example")}`,
  ]
    .filter(Boolean)
    .join(", ");
  const yes = positive !== null && describePositive(positive);
  if (!forecast) return `Predict ${yes ? `whether ${target} is ${yes}` : target} from ${given}`;
  const ahead = describeSpan(step, forecast.horizon).replace(/^\d(?= )/, (digit) => IN_WORDS[Number(digit)]);
  const past = describeSpan(step, forecast.lags).replace(/^1 /, "");
  const question = yes ? `whether ${target} will be ${yes} in ${ahead}` : `${target} ${ahead} ahead`;
  return `Predict ${question} from the last ${past} of ${given}`;
}

export const countLeftOut = ({ missing, gaps, repeated, untimed, skipped }: LeftOut): number =>
  missing + gaps + repeated + untimed + skipped;

export const SET_LABELS = { train: "Training", validation: "Validation", test: "Test" };

export const describeAnswer = (actual: number, labels: Labels | null): string =>
  labels ? (labels.names[actual] ?? "–") : formatFigure(actual);
