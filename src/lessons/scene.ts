import { changeRun, changeSetup } from "../experiment/adapt-runs";
import { thresholdOf } from "../experiment/choices";
import { DEFAULT_DISPLAY } from "../experiment/project";
import { type Experiment, type Run, requestOf, validate } from "../experiment/schema";
import { runSchema } from "../experiment/training-schema";
import { FRESH_VIEW } from "../store/project/view";
import { parametersOf } from "../training/optimizers";
import type { AnyScales } from "../training/scales";
import { type Change, resolve, type Scene, type Step, type StepContext } from "./lesson";

/** The setup, the threshold and the view after a change. Runs have to wait for the task: see `changedRuns`. */
export function changed({ experiment, view }: Scene, change: Change): Scene {
  const { problem, ...setup } = changeSetup(experiment, change);
  return {
    experiment: {
      ...experiment,
      ...setup,
      problem: { ...problem, forecast: problem.forecast && { ...problem.forecast, ...change.forecast } },
      threshold: change.threshold ?? experiment.threshold,
    },
    view: { ...view, ...change.view, display: { ...view.display, ...change.display } },
  };
}

export const changedRuns = (runs: Run[], change: Change, scales: AnyScales | undefined): Run[] =>
  runs.map((run) => changeRun(run, change.runs?.[run.id] ?? {}, scales));

/** What a step begins with. */
export function setUp(step: Step, start: Experiment, context: StepContext): Scene {
  const { runs = [], ...change } = resolve(step.setup, context);
  const experiment = { ...start, runs: runs.map((run, id) => validate(runSchema, { ...run, id }, "Lesson")) };
  return changed({ experiment, view: { ...FRESH_VIEW, display: DEFAULT_DISPLAY } }, change);
}

function runSettings(run: Run): [string, unknown][] {
  const { stages, parameters, init, ...method } = requestOf({ ...run, tunedRate: undefined });
  const of = (key: keyof (typeof stages)[number]): unknown[] => stages.map((stage) => stage[key]);
  return Object.entries({
    method: [method, stages.length],
    rate: of("rate"),
    epochs: of("epochs"),
    decay: of("decay"),
    beta: parametersOf(run),
    start: init,
    hidden: run.hidden,
  }).map(([name, value]) => [`${name}-${run.id}`, value]);
}

/** By `Setting`. */
function settingsOf({
  experiment: { read, surface, problem, objective, model, runs, threshold },
  view,
}: Scene): Map<string, unknown> {
  const { forecast } = problem;
  const shared = {
    ...problem,
    forecast: !!forecast,
    ...forecast,
    ...objective,
    // Only a penalty’s value counts, however it was come by.
    tuned: null,
    read,
    surface,
    model,
    threshold: thresholdOf({ threshold }),
  };
  return new Map([...Object.entries(shared), ...runs.flatMap(runSettings), ["cursor", view.cursor]]);
}

/** The step's own runs, without any that the learner has added. */
export const ownRuns = (now: Scene, setup: Scene): Run[] =>
  now.experiment.runs.filter(({ id }) => id < setup.experiment.runs.length);

/** The settings that the learner has changed, and that the step does not leave to them. More runs do no harm. */
export function strayings({ free }: Step, now: Scene, setup: Scene): string[] {
  const is = settingsOf({ ...now, experiment: { ...now.experiment, runs: ownRuns(now, setup) } });
  const was = settingsOf(setup);
  return [...new Set([...is.keys(), ...was.keys()])].filter(
    (name) =>
      !free.some((each) => each === name) && JSON.stringify(is.get(name)) !== JSON.stringify(was.get(name)),
  );
}
