import type { Step as TimeStep } from "../data/dataset";
import type { Display, SampleId } from "../experiment/project";
import type { Experiment, Run } from "../experiment/schema";
import type { ProblemSettings } from "../problem/problem";
import type { ViewState } from "../store/project/view";
import type { ObjectiveSettings } from "../training/objectives/objective";
import type { Overview } from "../worker/jobs/problem-jobs";
import type { Curve, RunSnapshot } from "../worker/jobs/run-jobs";

/** The playground as it stands, once its numbers are final. A lesson's text takes every figure from here. */
export interface Facts extends Omit<Experiment, "runs">, Overview {
  /** The step's own runs, in its order. */
  runs: (Run & { curve: Curve; snapshot: RunSnapshot })[];
  display: Display;
  cursor: number | null;
  timeStep: TimeStep | null;
}

/** Settings to lay over others. Runs are matched by their place. */
export interface Change {
  problem?: Partial<ProblemSettings>;
  objective?: Partial<ObjectiveSettings>;
  runs?: Partial<Run>[];
  display?: Partial<Display>;
  view?: Partial<Pick<ViewState, "cursor" | "editing" | "playing" | "hideLimit" | "picture">>;
}

/** What a step's set-up may depend on: the data's starting problem, and what is known of it. */
export type StepContext = Pick<Facts, "problem" | "limit" | "scales">;

/** Text may put ⟦brackets⟧ round what should stand out. */
type Text = string | ((facts: Facts) => string);

export interface Step {
  title: string;
  /** Laid over the data's starting settings, with its runs in place of theirs. So steps can be taken in any order. */
  setup: Change | ((context: StepContext) => Change);
  /** Pins the least-squares result of the set-up, to compare with. */
  pin?: true;
  /** Scrolls down to the tabs; otherwise to the top of the page. */
  inTabs?: true;
  /** Of the playground as the step sets it up, like `task`. */
  text: Text;
  formulas?: string[];
  guess?: { question: string; options: string[]; answer(facts: Facts): number };
  task: Text;
  /** The `data-guide`s of the control to use. The first that is on the page is pointed at. */
  point: string[];
  isDone(now: Facts, before: Facts): boolean;
  /** What "Do it for me" does. */
  solution: Change | ((facts: Facts) => Change);
  /** Shown for as long as `isDone` holds. */
  outcome: string | ((now: Facts, before: Facts) => string);
}

export interface Lesson {
  id: string;
  title: string;
  summary: string;
  /** `forecast` is whichever forecast data is open, or else London. */
  data: SampleId | "course" | "forecast";
  steps: Step[];
}
