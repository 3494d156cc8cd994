import type { Priority } from "../scheduler";
import type * as laterJobs from "./later";
import { outline } from "./outline-job";
import { best, examples, overview } from "./problem-jobs";
import { curve, lossesAt, snapshot } from "./run-jobs";

/** What the first screen asks of a dataset. The rest is in `later.ts`, loaded on first use. */
export const FIRST_JOBS = { outline, overview, best, examples, curve, snapshot, lossesAt };

export type Jobs = typeof FIRST_JOBS & typeof laterJobs;

/** These wait until the curves have had their turn. */
const BACKGROUND_JOBS: (keyof Jobs)[] = [
  "columns",
  "landscape",
  "endings",
  "sweep",
  "errorByPenalty",
  "weightsByL1",
  "errorByDegree",
  "errorBySize",
  "suggestion",
  "remedy",
  "verdict",
  "effect",
  "doubts",
  "pinComparisons",
  "outlook",
  "submissionPage",
];

/** An edit waits for these. */
const SET_UP_JOBS: (keyof Jobs)[] = ["outline", "tunedObjective"];

export const priorityOf = (job: keyof Jobs): Priority =>
  SET_UP_JOBS.includes(job) ? "set-up" : BACKGROUND_JOBS.includes(job) ? "background" : "normal";
