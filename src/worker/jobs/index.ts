import { columns, proposal, readings, suitedRuns, typedExample } from "./data-jobs";
import { codeCheck, exported } from "./export-jobs";
import { best, examples, overview } from "./problem-jobs";
import { curve, lossesAt, moment, workedStep } from "./run-jobs";
import { landscape, path, ridge, suggestion, sweep } from "./study-jobs";

/** Everything that the page can ask of a dataset. */
export const JOBS = {
  proposal,
  suitedRuns,
  columns,
  readings,
  typedExample,
  overview,
  best,
  examples,
  curve,
  moment,
  lossesAt,
  workedStep,
  landscape,
  path,
  sweep,
  ridge,
  suggestion,
  exported,
  codeCheck,
};

/** These wait until the curves have had their turn. */
export const BACKGROUND_JOBS: (keyof typeof JOBS)[] = [
  "columns",
  "landscape",
  "sweep",
  "ridge",
  "suggestion",
];
