import { range } from "d3-array";
import { roundTo } from "../math/format";
import { inOriginalUnits } from "../problem/model";
import type { Input, ProblemSettings } from "../problem/problem";
import { LINEAR, type ModelSettings } from "../training/models/model";
import { changeObjective, type ObjectiveChange } from "../training/objectives/objective";
import type { RunRequest } from "../training/run-settings";
import type { AnyScales } from "../training/scales";
import { scaledStage } from "../training/schedule";
import { exactSuitedRate, suitedBatch, suitedEpochs, suitedRate, suitedStart } from "../training/suited-rate";
import { isIn } from "../training/surfaces/frame";
import { isSame } from "./same";
import { type Run, requestOf, type Setup } from "./schema";
import { SUGGESTIBLE, type Suggestible } from "./training-schema";

// One rule for rates. A rate, batch, start or length that is suggested follows every change of the task. One that is
// chosen stays, but for a change of scaling or model, which carries it across. A tuned rate is tuned again.

/** All that runs need to know of a task. */
export interface TaskOutline {
  setup: Setup;
  scales: AnyScales;
  inputs: Input[];
}

export interface SetupChange {
  problem?: Partial<ProblemSettings>;
  objective?: ObjectiveChange;
  model?: ModelSettings;
}

export function changeSetup(setup: Setup, change: SetupChange): Setup {
  const model = change.model ?? setup.model ?? LINEAR;
  // A network has biases, so the line that it is measured against has one too.
  const intercept = change.model?.kind === "network" && { intercept: true };
  return {
    problem: { ...setup.problem, ...change.problem, ...intercept },
    objective: changeObjective(setup.objective, change.objective ?? {}),
    model,
    ...(setup.surface && { surface: setup.surface }),
  };
}

/** The runs on another task. A task is null if it cannot be trained. */
export const adaptRuns = (runs: Run[], before: TaskOutline | null, after: TaskOutline | null): Run[] =>
  runs.map((run) => adaptRun(run, before, after));

export function adaptRun(given: Run, before: TaskOutline | null, after: TaskOutline | null): Run {
  const { tunedRate, rateBeforeTuning, ...run } = given;
  if (!after) return run;
  const init = carriedStart(run, before, after);
  const started = init === null ? withOrigin(run, ["start"], "suggested") : { ...run, init };
  const next = withSuggestions(started, after.scales);
  if (!before || run.suggested.includes("rate") || isSame(formOf(before.setup), formOf(after.setup)))
    return next;
  const factor = exactSuitedRate(next, after.scales) / exactSuitedRate(run, before.scales);
  return Number.isFinite(factor) ? withRates(next, (rate) => shortestNear(rate * factor)) : next;
}

/** What gives a rate its meaning: the scaling and the model. */
const formOf = ({ problem: { scaling, degree, positive, classes }, model = LINEAR }: Setup): unknown[] => [
  scaling,
  degree,
  positive === null,
  classes,
  model,
];

/** Near enough that a rate of three digits, carried there and back, is itself again. */
function shortestNear(rate: number): number {
  const roundings = range(1, 6).map((digits) => roundTo(rate, digits));
  return roundings.find((each) => Math.abs(each - rate) <= 4e-4 * rate) ?? rate;
}

/** Null if the new model has no such start. */
function carriedStart({ init }: Run, before: TaskOutline | null, after: TaskOutline): Run["init"] | null {
  // From equal weights, a network's units would all be alike.
  if (!Array.isArray(init))
    return after.scales.network && !before?.scales.network && init !== "random" ? null : init;
  const { surface } = after.setup;
  if (surface) {
    const isNewFrame = before !== null && !isSame(before.setup.surface?.frame, surface.frame);
    return isNewFrame && !isIn(surface.frame, [init[0], init[1]]) ? null : init;
  }
  const shapeOf = ({ setup, inputs }: TaskOutline): unknown[] => [
    inputs.map(({ label }) => label),
    setup.problem.intercept,
    setup.model ?? LINEAR,
  ];
  if (!before || !isSame(shapeOf(before), shapeOf(after))) return null;
  if (before.setup.problem.scaling === after.setup.problem.scaling) return init;
  if (after.scales.network) return null;
  // The same line, in the new units.
  const { intercept, weights } = inOriginalUnits(Float64Array.from(init), before.inputs);
  const slopes = after.inputs.map(({ factor }, j) => factor && weights[j] / factor);
  const height = after.inputs.reduce((sum, { centre }, j) => sum + centre * weights[j], intercept);
  return (after.setup.problem.intercept ? [height, ...slopes] : slopes).map((weight) => roundTo(weight, 12));
}

/** Gives each suggested setting the value that suits the task. */
export function withSuggestions<Each extends Omit<Run, "id">>(run: Each, scales: AnyScales): Each {
  const { suggested, stages } = run;
  const next = { ...run };
  if (suggested.includes("start")) next.init = suitedStart(scales);
  if (suggested.includes("batch")) next.batch = suitedBatch(scales);
  if (suggested.includes("length") && stages.length === 1)
    next.stages = [{ ...stages[0], epochs: suitedEpochs(scales) }];
  return withSuggestedRate(next, scales);
}

/** The highest rate becomes the suited one, and the others keep their ratios to it. */
function withSuggestedRate<Each extends Omit<Run, "id">>(run: Each, scales: AnyScales): Each {
  if (!run.suggested.includes("rate")) return run;
  const highest = Math.max(...run.stages.map(({ rate }) => (rate === "auto" ? 0 : rate)));
  const suited = suitedRate(run, scales);
  return highest > 0 ? withRates(run, (rate) => roundTo(suited * (rate / highest), 3)) : run;
}

const withRates = <Each extends RunRequest>(run: Each, change: (rate: number) => number): Each => ({
  ...run,
  stages: run.stages.map((stage) => scaledStage(stage, change)),
});

type Origin = "chosen" | "suggested";

const withOrigin = (run: Run, settings: Suggestible[], origin: Origin): Run => ({
  ...run,
  suggested: SUGGESTIBLE.filter((each) =>
    settings.includes(each) ? origin === "suggested" : run.suggested.includes(each),
  ),
});

const VALUES: Record<Suggestible, (run: RunRequest) => unknown> = {
  rate: ({ stages }) => stages.map(({ rate, decay }) => [rate, decay?.kind === "cosine" ? decay.floor : 0]),
  batch: ({ batch }) => batch,
  start: ({ init }) => init,
  length: ({ stages }) => stages.map(({ epochs }) => epochs),
};

/**
 * A run with a change of its own, on the same task. What the user changes is chosen. What a remedy changes is only
 * suggested: it was worked out for this task, and gives way on the next.
 */
export function changeRun(
  run: Run,
  change: Partial<Run>,
  scales: AnyScales | undefined,
  origin: Origin = "chosen",
): Run {
  const changed = { ...run, ...change };
  if (isSame(requestOf(changed), requestOf(run)) && isSame(changed.stages, run.stages)) return changed;
  const { tunedRate, rateBeforeTuning, ...untuned } = changed;
  const touched = SUGGESTIBLE.filter((each) => !isSame(VALUES[each](run), VALUES[each](changed)));
  const next = withOrigin(untuned, touched, origin);
  const replaced = run.stages.find(({ rate }, k) => rate !== "auto" && next.stages[k]?.rate === "auto")?.rate;
  if (typeof replaced === "number") return { ...next, rateBeforeTuning: replaced };
  const follows = scales && !touched.includes("rate") && suitedRate(next, scales) !== suitedRate(run, scales);
  return follows ? withSuggestedRate(next, scales) : next;
}
