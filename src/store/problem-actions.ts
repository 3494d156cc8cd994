import { SAMPLES } from "../experiment/samples";
import { DEFAULTS, type Experiment, type Run } from "../experiment/schema";
import type { ProblemSettings } from "../problem/problem";
import type { Remedy } from "../training/diagnosis/diagnosis";
import type { ObjectiveSettings } from "../training/objectives/objective";
import { totalEpochs } from "../training/run-settings";
import { suitedRate } from "../training/suited-rate";
import { currentData, waitFor } from "./data";
import { dismiss, notify, reportError } from "./notices";
import { currentExperiment, edit, undo, useProject } from "./project";
import { setupOf } from "./training";
import { FRESH_VIEW, setDisplay, useView } from "./view";

const shapeOf = ({ features, derived, forecast, intercept }: ProblemSettings): string =>
  JSON.stringify([features, derived, forecast?.lags, intercept]);

/** The experiment on another problem. A start placed by hand fits only a model of the same shape. */
export function onProblem(
  { problem: before, runs }: Experiment,
  problem: ProblemSettings,
): Pick<Experiment, "problem" | "runs"> {
  if (shapeOf(before) === shapeOf(problem)) return { problem, runs };
  return { problem, runs: runs.map((run) => (Array.isArray(run.init) ? { ...run, init: 0 } : run)) };
}

/** Applies a change, keeping the target out of a table's features and putting it among a new forecast's. */
export function changeProblem(before: ProblemSettings, change: Partial<ProblemSettings>): ProblemSettings {
  const problem = { ...before, ...change };
  const { target, features, derived, forecast } = problem;
  if (forecast) {
    const isNew = !before.forecast || target !== before.target;
    return isNew && !features.includes(target) ? { ...problem, features: [...features, target] } : problem;
  }
  const others = features.filter((name) => name !== target);
  return {
    ...problem,
    features: others.length === 0 && target !== before.target ? [before.target] : others,
    derived: derived.filter((each) => each.kind === "hour" || each.column !== target),
  };
}

export function editProblem(change: Partial<ProblemSettings>): void {
  const experiment = currentExperiment();
  edit(onProblem(experiment, changeProblem(experiment.problem, change)));
}

export function editObjective(change: Partial<ObjectiveSettings>): void {
  edit({ objective: { ...currentExperiment().objective, ...change } });
}

/** Tells of a change that the user did not make by hand, and offers to take it back until the next one. */
export function offerUndo(text: string): void {
  const { experiment } = useProject.getState();
  notify({ topic: "undo", tone: "info", text, brief: true, action: { label: "Undo", run: undo } });
  const stop = useProject.subscribe((state) => {
    if (state.experiment === experiment) return;
    stop();
    dismiss("undo");
  });
}

export async function applyRemedy(id: number, remedy: Remedy): Promise<void> {
  if (remedy.suggest) {
    setDisplay({ tab: "models" });
    return useView.setState({ suggesting: true });
  }
  const before = currentExperiment();
  const next = {
    ...before,
    ...onProblem(before, { ...before.problem, ...remedy.problem }),
    objective: { ...before.objective, ...remedy.objective },
  };
  let runs = next.runs.map((run) => (run.id === id ? { ...run, ...remedy.run } : run));
  if (remedy.problem?.scaling) {
    // Rates mean something else on another scale, so the other runs need new ones too.
    try {
      const { scales } = await waitFor(remedy.label, "overview", setupOf(next));
      const resuited = (run: Run): Run => ({
        ...run,
        stages: [{ rate: suitedRate(run, scales), epochs: totalEpochs(run.stages) }],
      });
      runs = runs.map((run) => (run.id === id ? run : resuited(run)));
    } catch (error) {
      return reportError("undo", error);
    }
    if (currentExperiment() !== before) return;
  }
  edit({ ...next, runs });
  offerUndo(
    remedy.problem?.scaling
      ? "Standardised the features and chose rates to suit."
      : `Applied: ${remedy.label}.`,
  );
}

/** Goes back to the settings that the data opens with. */
export async function resetSettings(): Promise<void> {
  const { source, experiment } = useProject.getState();
  const { objective } = DEFAULTS;
  try {
    if (source.kind === "sample") edit({ ...SAMPLES[source.id].experiment, read: experiment.read });
    else {
      const { problem } = await currentData().engine.job("proposal", DEFAULTS.problem);
      edit({
        problem,
        objective,
        runs: await waitFor("Choosing rates", "suitedRuns", { problem, objective }),
      });
    }
    useView.setState(FRESH_VIEW);
    offerUndo("Back to the starting settings.");
  } catch (error) {
    reportError("open", error);
  }
}
