import type { Step as TimeStep } from "../data/dataset";
import type { Display } from "../experiment/project";
import type { ShippedId } from "../experiment/samples";
import type { Experiment, Run } from "../experiment/schema";
import type { SurfaceId } from "../experiment/surfaces";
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

/** A scene, and what comes of it. A lesson's text takes every figure from here. A surface has no more than this. */
export interface RaceFacts extends Pick<Overview, "limit">, Readonly<Scene["view"]> {
  /** The step's own runs, in its order. */
  runs: RunFacts[];
}

/** The same, with data. */
export interface Facts extends RaceFacts, Overview, Partial<Studies> {
  problem: ProblemSettings;
  threshold: number;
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

/** A setting that a step's claims may rest on. The number is a run's place; its `method` is all that has no name here. */
export type Setting =
  | keyof ProblemSettings
  | keyof Forecast
  | keyof ObjectiveSettings
  | "model"
  | "threshold"
  | "cursor"
  | `${"rate" | "epochs" | "decay" | "beta" | "start" | "method" | "hidden"}-${number}`;

/** Text may put ⟦brackets⟧ round what should stand out. */
type Text<Known> = string | ((facts: Known) => string);

export interface Step<Known extends RaceFacts = Facts> {
  title: string;
  /** In place of the lesson's. */
  data?: ShippedId;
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
  text: Text<Known>;
  formulas?: string[];
  guess?: { question: string; options: string[]; answer(now: Known, before: Known): number };
  task: Text<Known>;
  /** The `data-guide`s of the control to use. The first that is on the page is pointed at. */
  point: string[];
  /** The text speaks of what is at the top of the page, so the page does not scroll down to the control. */
  keepsView?: true;
  /** What the learner may change. While anything else differs from the set-up, the step claims nothing. */
  free: Setting[];
  isDone(now: Known, before: Known): boolean;
  /** What to say of a try that is not yet right, if anything. */
  hint?(now: Known, before: Known): string | false;
  /** What "Do it for me" does. */
  solution: Change | ((before: Known) => Change);
  /** Shown for as long as `isDone` holds, so it must be true of all such values of the `free` settings. */
  outcome: string | ((now: Known, before: Known) => string);
}

export interface Lesson {
  id: string;
  title: string;
  summary: string;
  /** `forecast` is whichever forecast data is open, or else London. */
  data: ShippedId | "course" | "forecast";
  steps: Step[];
}

export interface SurfaceLesson extends Lesson {
  data: SurfaceId;
  steps: Step<RaceFacts>[];
}

export const resolve = <Inputs extends unknown[], Output>(
  value: Output | ((...inputs: Inputs) => Output),
  ...inputs: Inputs
): Output => (typeof value === "function" ? (value as (...inputs: Inputs) => Output)(...inputs) : value);
