import type { Step } from "../data/dataset";
import { describeStep } from "../data/series";
import { counted, listed } from "../math/format";
import type { LeftOut, ProblemSettings } from "./problem";

/** "PM2.5 2 hours ahead" is hard to read. */
const IN_WORDS = "zero one two three four five six seven eight nine".split(" ");

export const describeSpan = (step: Step | null, count: number): string =>
  step ? describeStep(step, count) : counted(count, "row");

/** The problem in one plain sentence, without its full stop. */
export function describeProblem(
  settings: ProblemSettings,
  step: Step | null,
  label = (column: string): string => column,
): string {
  const { features, derived, forecast } = settings;
  const target = label(settings.target);
  const named =
    features.length <= 3
      ? features.map(label)
      : [counted(features.length, forecast ? "measurement" : "column")];
  const inputs = listed(derived.length > 0 ? [...named, counted(derived.length, "derived feature")] : named);
  if (!forecast) return `Predict ${target} from ${inputs || "nothing yet"}`;
  const ahead = describeSpan(step, forecast.horizon).replace(/^\d(?= )/, (digit) => IN_WORDS[Number(digit)]);
  const past = describeSpan(step, forecast.lags).replace(/^1 /, "");
  return `Predict ${target} ${ahead} ahead from the last ${past} of ${inputs || "nothing yet"}`;
}

export const countLeftOut = ({ missing, gaps, repeated, untimed }: LeftOut): number =>
  missing + gaps + repeated + untimed;

export const SET_LABELS = { train: "Training", validation: "Validation", test: "Test" };
