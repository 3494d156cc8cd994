import type { Step as TimeStep } from "../data/dataset";
import type { Display, SampleId } from "../experiment/project";
import type { Experiment, Run } from "../experiment/schema";
import type { Forecast, ProblemSettings } from "../problem/problem";
import type { ViewState } from "../store/project/view";
import type { ModelSettings } from "../training/models/model";
import type { ObjectiveSettings } from "../training/objectives/objective";
import type { Outlook } from "../training/outlook/outlook";
import type { Comparison } from "../worker/jobs/pin-jobs";
import type { Overview, ShownExamples } from "../worker/jobs/problem-jobs";
import type { Curve, RunSnapshot } from "../worker/jobs/run-jobs";

/** All that the learner has set. */
export interface Scene {
  experiment: Experiment;
  view: Pick<ViewState, "display" | "cursor" | "editing" | "hideLimit" | "picture">;
}

/** Results that a step gets only if it asks for them. */
export interface Studies {
  /** Those that `snapshot.predictions` are for. */
  examples: ShownExamples;
  outlook: Outlook;
  /** The exact solution of the step's set-up against that of the settings now, on the same examples. */
  comparison: Comparison | null;
}

export type RunFacts = Run & { curve: Curve; snapshot: RunSnapshot };

/** A scene, and what comes of it. A lesson's text takes every figure from here. */
export interface Facts extends Overview, Partial<Studies>, Readonly<Scene["view"]> {
  problem: ProblemSettings;
  threshold: number;
  /** The step's own runs, in its order. */
  runs: RunFacts[];
  timeStep: TimeStep | null;
}

/** Settings to lay over others. Runs are matched by their place. */
export interface Change {
  problem?: Partial<ProblemSettings>;
  forecast?: Partial<Forecast>;
  objective?: Partial<ObjectiveSettings>;
  model?: ModelSettings;
  threshold?: number;
  runs?: Partial<Run>[];
  display?: Partial<Display>;
  view?: Partial<Omit<Scene["view"], "display">>;
}

/** What a step's set-up may depend on: the data's starting problem, and what is known of it. */
export type StepContext = Pick<Facts, "problem" | "limit" | "scales">;

/** A setting that a step's claims may rest on. The number is a run's place; its `method` is all but its stages. */
export type Setting =
  | keyof ProblemSettings
  | keyof Forecast
  | keyof ObjectiveSettings
  | "model"
  | "threshold"
  | "cursor"
  | `${"rate" | "epochs" | "decay" | "method" | "hidden"}-${number}`;

/** Text may put ⟦brackets⟧ round what should stand out. */
type Text = string | ((facts: Facts) => string);

export interface Step {
  title: string;
  /** In place of the lesson's. */
  data?: SampleId;
  /** Leaves the step out for data on which it would mean nothing. */
  appliesTo?(problem: ProblemSettings): boolean;
  /** Laid over the data's starting settings, with its runs in place of theirs. So steps can be taken in any order. */
  setup: Change | ((context: StepContext) => Change);
  /** Pins the exact solution of the set-up, to compare with. */
  pin?: true;
  /** Results to pin under these labels, each laid over the starting settings: of its one run, or else the exact solution. */
  table?(context: StepContext, timeStep: TimeStep | null): (Change & { label: string })[];
  studies?: (keyof Studies)[];
  /** Scrolls down to the tabs; otherwise to the top of the page. */
  inTabs?: true;
  /** Of the playground as the step sets it up, like `task`. */
  text: Text;
  formulas?: string[];
  guess?: { question: string; options: string[]; answer(now: Facts, before: Facts): number };
  task: Text;
  /** The `data-guide`s of the control to use. The first that is on the page is pointed at. */
  point: string[];
  /** The text speaks of what is at the top of the page, so the page does not scroll down to the control. */
  keepsView?: true;
  /** What the learner may change. While anything else differs from the set-up, the step claims nothing. */
  free: Setting[];
  isDone(now: Facts, before: Facts): boolean;
  /** What to say of a try that is not yet right, if anything. */
  hint?(now: Facts, before: Facts): string | false;
  /** What "Do it for me" does. */
  solution: Change | ((before: Facts) => Change);
  /** Shown for as long as `isDone` holds, so it must be true of all such values of the `free` settings. */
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

export const resolve = <Inputs extends unknown[], Output>(
  value: Output | ((...inputs: Inputs) => Output),
  ...inputs: Inputs
): Output => (typeof value === "function" ? (value as (...inputs: Inputs) => Output)(...inputs) : value);
