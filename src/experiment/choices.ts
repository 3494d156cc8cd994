import { questionOf } from "../problem/problem";
import { USUAL_THRESHOLD } from "../training/predict";
import type { Experiment } from "./schema";

/** How trained models are used. None of it changes a run, so none of it is in the `Setup`. */
export interface Choices {
  /** The probability from which the answer is yes. */
  threshold?: number;
  submission?: {
    /** A run's id, or the exact solution. Left out, whichever has the lowest validation error. */
    model?: number | "exact";
    /** Whether it is fitted again on all labelled rows. Left out, it is. */
    refit?: boolean;
  };
}

export const thresholdOf = ({ threshold = USUAL_THRESHOLD }: Choices): number => threshold;

const askedIn = ({ problem }: Experiment): string => JSON.stringify([problem.target, questionOf(problem)]);

/** A threshold goes with the question that it was set for, and a chosen run with that run. */
export function withoutStaleChoices(before: Experiment, after: Experiment): Experiment {
  const kept = { ...after };
  if (askedIn(before) !== askedIn(after)) delete kept.threshold;
  const { model, ...rest } = after.submission ?? {};
  if (typeof model === "number" && !after.runs.some(({ id }) => id === model)) kept.submission = rest;
  return kept;
}
