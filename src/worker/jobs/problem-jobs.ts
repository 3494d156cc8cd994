import type { Setup } from "../../experiment/schema";
import { meanProduct } from "../../math/moments";
import { pick } from "../../math/vector";
import type { Work } from "../../math/work";
import { axesOf, axisOf } from "../../problem/axes";
import { inFileUnits } from "../../problem/building/logarithms";
import type { SetScores } from "../../problem/model";
import {
  type BySet,
  type Examples,
  firstInput,
  type Input,
  type Labels,
  type LeftOut,
  mapSets,
  type Problem,
  type ProblemSettings,
  type SetName,
} from "../../problem/problem";
import { tableOfSet, testIds } from "../../problem/test-set/set-tables";
import { targetOf } from "../../training/create-task";
import { separationNote } from "../../training/models/linear/logistic";
import type { ObjectiveSettings } from "../../training/objectives/objective";
import { scoresOf } from "../../training/predict";
import type { Scales } from "../../training/scales";
import { countOutcomes, type Outcomes } from "../../training/targets/outcomes";
import type { Solution, Target } from "../../training/targets/target";
import { type Best, stabilityLimit, type Task } from "../../training/task";
import type { Context } from "../workspace";
import { risingOrder } from "./rising-order";

export interface Overview {
  /** The settings that this is of. */
  setup: Setup;
  inputs: Input[];
  /** Each input's standard deviation on the training rows, in the file's units. */
  deviations: number[];
  counts: BySet<number>;
  leftOut: LeftOut;
  notes: string[];
  limit: number | null;
  /** NaN without `has.curvature`, and where it would be slow to find. */
  condition: number;
  scales: Scales;
  /** With the loss that is really used, which the target decides. */
  objective: ObjectiveSettings;
  target: Pick<Target, "kind" | "metrics"> & Pick<Problem, "labels">;
  /** Whether there is a lowest loss, a condition number, a stability limit, and a formula in the file's units. */
  has: { best: boolean; curvature: boolean; quadratic: boolean; equation: boolean };
  weightNames: string[];
  /** For a model with layers: its number of inputs, and of units in each layer. */
  shape: number[] | null;
  /** The positions among `inputs` of the one or two features that predictions can be drawn over, if any. */
  axes: number[];
  /** The linear model's exact solution, whatever the runs' model. */
  optimum: Pick<Solution, "weights" | "conditioning" | "separation"> & {
    label: string;
    loss: number;
    scores: SetScores;
  };
  naive: SetScores;
}

/** Where there is none, its row of the table has no figures. */
function optimumOf({ reference, target }: Task, threshold?: number): Overview["optimum"] {
  const label = target.optimum;
  if (!reference)
    return {
      label,
      separation: "complete",
      weights: new Float64Array(),
      conditioning: "unique",
      loss: NaN,
      scores: { train: null },
    };
  const { weights, conditioning, loss, isPartial } = reference;
  const scores = scoresOf(reference, weights, threshold);
  return { label, separation: isPartial ? "partial" : null, weights, conditioning, loss, scores };
}

export function* overview(
  { workspace }: Context<Overview>,
  { threshold, ...setup }: Setup & { threshold?: number },
): Work<Overview> {
  const { task } = yield* workspace.cacheFor(setup);
  const { problem, model, target, reference } = task;
  const note = reference && separationNote(task);
  const { inputs, sets, leftOut, notes } = problem;
  return {
    setup,
    inputs,
    deviations: inputs.map(({ factor }, j) => {
      const column = j + firstInput(problem.settings);
      return factor && Math.sqrt(meanProduct(task.moments.train, column, column, true)) / factor;
    }),
    counts: mapSets(sets, ({ y }) => y.length),
    leftOut,
    // That the classes can be separated is the verdict's to say.
    notes: note ? [...notes, note] : notes,
    limit: stabilityLimit(task),
    condition: task.curvature && !task.curvature.isWide ? task.curvature.condition : NaN,
    scales: task.scales,
    objective: task.settings,
    target: { kind: target.kind, metrics: target.metrics, labels: problem.labels },
    has: {
      best: !!task.best,
      curvature: !!task.curvature,
      quadratic: !!task.quadratic,
      equation: !!model.equation,
    },
    weightNames: model.weightNames(),
    shape: model.shape ?? null,
    axes: axesOf(problem),
    optimum: optimumOf(task, threshold),
    naive: target.scoreNaive(problem),
  };
}

/** Null where no lowest point is known, or there is none. */
export function* best({ workspace }: Context<Best | null>, setup: Setup): Work<Best | null> {
  const { task } = yield* workspace.anyCacheFor(setup);
  return task.best ? yield* task.best() : null;
}

/** The set that was asked for if there is one, or else the one most worth looking at. */
export function shownSet({ sets }: Problem, wanted: SetName | null): [SetName, Examples] {
  const name = [wanted, "validation" as const, "test" as const].find((each) => each && sets[each]) ?? "train";
  return [name, sets[name] ?? sets.train];
}

/** Tells which examples a list of predictions belongs to. */
export const examplesKey = (problem: Problem, set: SetName): string =>
  JSON.stringify([set, problem.settings]);

export interface ShownExamples {
  key: string;
  /** The same for every set of one problem. */
  problemKey: string;
  set: SetName;
  kind: Target["kind"];
  actual: Float64Array;
  /** For yes or no, what the naive guess comes to. */
  naive: Outcomes | null;
  /** What each example's place is: a time, a row number or a test window's number. */
  axis: "time" | "row" | "window";
  places: Float64Array;
  /** The examples that have a place, in its order. */
  order: Int32Array;
  ids: string[] | null;
  labels: Labels | null;
  /** The overview's `axes`, each with its values. */
  along: { label: string; values: Float64Array }[];
}

export function* examples(
  { workspace }: Context<ShownExamples>,
  params: { problem: ProblemSettings; set: SetName | null },
): Work<ShownExamples> {
  const { problem } = yield* workspace.prepared(params.problem);
  const [set, shown] = shownSet(problem, params.set);
  const table = tableOfSet(workspace.dataset, set);
  const clock = table?.clock;
  const axis = !table ? "window" : clock ? "time" : "row";
  const places =
    axis === "time" && clock ? pick(clock.instants, shown.rows) : shown.y.map((_, k) => shown.rows[k] + 1);
  return {
    key: examplesKey(problem, set),
    problemKey: JSON.stringify(problem.settings),
    set,
    kind: targetOf(problem).kind,
    actual: inFileUnits(problem.settings, shown.y),
    naive: problem.labels?.outputs === 1 ? countOutcomes(shown.naive, shown.y, 0.5) : null,
    axis,
    places,
    order: risingOrder(places),
    ids: set === "test" ? testIds(workspace.dataset) : null,
    labels: problem.labels,
    along: axesOf(problem).map((j) => axisOf(problem, shown, j)),
  };
}
