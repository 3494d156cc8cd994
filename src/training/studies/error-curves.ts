import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { roundTo } from "../../math/format";
import { logSpace } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import { MAX_DEGREE, type ProblemSettings } from "../../problem/problem";
import { type Prepared, prepare } from "../task";
import type { Fit } from "./exact-fit";

/** The fit at one degree, or one number of training examples. Validation is on the same examples at every point. */
export interface ErrorPoint extends Fit {
  at: number;
}

export interface Study {
  dataset: Dataset;
  problem: ProblemSettings;
  fit(prepared: Prepared): Work<Fit>;
  /** Takes each point as it is found. */
  into: ErrorPoint[];
}

const SIZES = 12;
const FEWEST_EXAMPLES = 2;

/** A value at which the problem cannot be set up, such as one that passes a limit, has no point. */
function* vary(
  { dataset, problem, fit, into }: Study,
  setting: "degree" | "trainingSize",
  values: number[],
): Work<ErrorPoint[]> {
  for (const [k, at] of values.entries()) {
    const [from, middle, to] = [k, k + 0.5, k + 1].map((done) => done / values.length);
    try {
      const prepared = yield* asPart(prepare(dataset, { ...problem, [setting]: at }), from, middle);
      into.push({ at, ...(yield* asPart(fit(prepared), middle, to)) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return into;
}

/** Error against degree, as far as the limits allow. */
export const degreeCurve = (study: Study): Work<ErrorPoint[]> =>
  vary(
    study,
    "degree",
    Array.from({ length: MAX_DEGREE }, (_, k) => k + 1),
  );

/** Error against the number of training examples, up to all `available`. */
export function learningCurve(study: Study, available: number): Work<ErrorPoint[]> {
  const fewest = Math.min(available, Math.max(FEWEST_EXAMPLES, available / 100));
  const sizes = logSpace(fewest, available, SIZES).map((size) => Math.round(roundTo(size, 2)));
  const smaller = new Set(sizes.slice(0, -1).filter((size) => size < available));
  return vary(study, "trainingSize", [...smaller, available]);
}
