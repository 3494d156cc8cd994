import { create } from "zustand";
import { changeProblem, mayUpsetRuns, onProblem } from "../../experiment/edit-problem";
import { followScaling } from "../../experiment/follow-scaling";
import { DEFAULT_POSITION } from "../../experiment/project";
import { SAMPLES } from "../../experiment/samples";
import { DEFAULTS, type Experiment, type Run, setupOf } from "../../experiment/schema";
import { listed } from "../../math/format";
import type { ProblemSettings } from "../../problem/problem";
import type { Remedy } from "../../training/diagnosis/diagnosis";
import type { ModelSettings } from "../../training/models/model";
import type { ObjectiveSettings } from "../../training/objectives/objective";
import type { Scales } from "../../training/scales";
import { Latest } from "../latest";
import {
  currentData,
  currentExperiment,
  dismiss,
  edit,
  notify,
  owner,
  reportError,
  undo,
  useProject,
  useView,
  whileShowing,
} from "../page";
import { current, latest, useResults, waitFor } from "../results/results";
import { resultIn } from "../results/subscriptions";
import { setDisplay, setPosition, setSuggesting } from "./view";

type Wanted = Pick<Experiment, "problem" | "model">;

/** What has been asked for while runs to suit it are worked out. The editor shows it, and further edits build on it. */
export const useAwaited = create<{ wanted: Wanted | null }>(() => ({ wanted: null }));
const moving = new Latest();

const untilNothingIsAwaited = (): Promise<void> =>
  new Promise((done) => {
    if (!useAwaited.getState().wanted) return done();
    const stop = useAwaited.subscribe(({ wanted }) => wanted || done(stop()));
  });

/** The experiments that led to the one on screen, oldest first. */
function earlierExperiments(): Experiment[] {
  const { experiment, history } = useProject.getState();
  return history.editions
    .slice(0, history.at)
    .map((edition) => edition.experiment)
    .filter(({ read }) => JSON.stringify(read) === JSON.stringify(experiment.read));
}

/** The runs of `next`, made to suit it if it is another kind of task than the one on screen. */
export function runsSuitedTo(next: () => Experiment, signal?: AbortSignal): Promise<Run[]> {
  const [from, before] = [currentExperiment(), current("overview")?.scales ?? null];
  return whileShowing("Choosing rates", async (onProgress) => {
    const [{ followSetup }, { scales }] = await Promise.all([
      import("../../experiment/follow-setup"),
      currentData().engine.job("overview", setupOf(next()), onProgress, signal),
    ]);
    return followSetup(next(), { from, earlier: earlierExperiments(), before, after: scales });
  });
}

/** Changes the problem, the model or both, and in the same step whatever the runs need to go on working. */
export async function editProblem(change: Partial<ProblemSettings>, model?: ModelSettings): Promise<void> {
  const signal = moving.begin();
  const from = currentExperiment();
  const base = useAwaited.getState().wanted ?? from;
  const earlier = earlierExperiments().map(({ problem }) => problem);
  const wanted = { problem: changeProblem(base.problem, change, earlier), model: model ?? base.model };
  // Rates may be changed in the meantime.
  const next = (): Experiment => ({
    ...currentExperiment(),
    ...onProblem(currentExperiment(), wanted.problem, wanted.model),
  });
  const isStillWanted = (): boolean => !signal.aborted && currentExperiment().problem === from.problem;
  dismiss("problem");
  try {
    if (!mayUpsetRuns(from, wanted)) return edit(next());
    useAwaited.setState({ wanted });
    const runs = await runsSuitedTo(next, signal);
    if (!isStillWanted()) return;
    const told = describeMove(next().runs, runs);
    edit({ ...next(), runs });
    if (told) offerUndo(told);
  } catch (error) {
    if (!isStillWanted()) return;
    // Other changes may pass through a problem that cannot be trained, as when every feature is turned off.
    const isRefused =
      model !== undefined || (wanted.problem.positive === null) !== (from.problem.positive === null);
    if (isRefused) reportError("problem", error);
    else edit(next());
  } finally {
    if (!signal.aborted) useAwaited.setState({ wanted: null });
  }
}

function describeMove(before: Run[], after: Run[]): string | null {
  const parts: [string, (run: Run) => unknown][] = [
    ["starts", ({ init }) => init],
    ["batches", ({ batch }) => batch],
    ["epochs", ({ stages }) => stages.map(({ epochs }) => epochs)],
    ["rates", ({ stages }) => stages.map(({ rate }) => rate)],
  ];
  const changed = parts.flatMap(([words, of]) =>
    JSON.stringify(before.map(of)) === JSON.stringify(after.map(of)) ? [] : words,
  );
  return changed.length > 0 ? `The runs’ ${listed(changed)} were changed to suit.` : null;
}

export function editObjective(change: Partial<ObjectiveSettings>): void {
  edit({ objective: { ...currentExperiment().objective, ...change } });
}

/** Tells of a change that the user did not make by hand, and offers to take it back until the next one. */
export function offerUndo(text: string): void {
  const { edition } = owner;
  notify({ topic: "undo", tone: "info", text, brief: true, action: { label: "Undo", run: undo } });
  const stop = useProject.subscribe(() => {
    if (owner.edition === edition) return;
    stop();
    dismiss("undo");
  });
}

/** Makes an edit that takes a while to work out, unless the user has made another by then. */
async function editOnceReady(
  text: string,
  work: () => Promise<Partial<Experiment> | null>,
): Promise<boolean> {
  const { edition } = owner;
  try {
    const change = await work();
    if (!change || owner.edition !== edition) return false;
    edit(change);
    offerUndo(text);
    return true;
  } catch (error) {
    reportError("undo", error);
    return false;
  }
}

/** With more weights, or a loss that is not quadratic, tuning takes too long for one click. */
const MOST_TUNED_WEIGHTS = 300;

/** The runs of `next`, with rates that follow from the scaling on screen to its own. */
async function rescaledRuns(next: Experiment): Promise<Run[] | null> {
  const [from, overview] = [currentExperiment(), latest("overview")];
  const isQuick = Boolean(overview?.has.quadratic && overview.inputs.length <= MOST_TUNED_WEIGHTS);
  const known = { earlier: earlierExperiments(), isQuick };
  const scalesOf = async (experiment: Experiment): Promise<Scales> =>
    (await waitFor("Choosing rates", "overview", setupOf(experiment))).scales;
  const runs =
    followScaling(next, { ...known, scales: null }) ??
    followScaling(next, { ...known, scales: [await scalesOf(from), await scalesOf(next)] });
  // A change of model that is under way goes first, since a new problem would cancel it.
  await untilNothingIsAwaited();
  return runs;
}

const describeScaling = ({ problem }: Experiment): string =>
  `${problem.scaling === "standard" ? "Standardised" : "Raw"} features, new rates.`;

const rescaling = new Latest();

/** What the stage's switch does: the rates follow, in the same step. A lesson's rates are part of its story, and stay. */
export async function setScaling(scaling: ProblemSettings["scaling"]): Promise<void> {
  const signal = rescaling.begin();
  const experiment = currentExperiment();
  if (scaling === experiment.problem.scaling) return;
  const isBroken = resultIn(useResults.getState(), "overview").error !== null;
  if (isBroken || useView.getState().lesson !== null) return editProblem({ scaling });
  const next = { ...experiment, problem: { ...experiment.problem, scaling } };
  const { edition } = owner;
  await editOnceReady(describeScaling(next), async () => {
    const runs = await rescaledRuns(next);
    return runs && !signal.aborted ? { ...next, runs } : null;
  });
  // An edit made meanwhile must not cost the click.
  if (!signal.aborted && owner.edition !== edition && owner.edition.files === edition.files)
    await setScaling(scaling);
}

export async function applyRemedy(id: number, remedy: Remedy): Promise<void> {
  if (remedy.suggest) {
    setDisplay({ tab: "models" });
    return setSuggesting(true);
  }
  const before = currentExperiment();
  const next = {
    ...before,
    ...onProblem(before, remedy.problem ? { ...before.problem, ...remedy.problem } : before.problem),
    objective: { ...before.objective, ...remedy.objective },
  };
  const isRescaled = next.problem.scaling !== before.problem.scaling;
  const text = isRescaled ? describeScaling(next) : `Applied: ${remedy.label}.`;
  await editOnceReady(text, async () => {
    const runs = isRescaled ? await rescaledRuns(next) : next.runs;
    return runs && { ...next, runs: runs.map((run) => (run.id === id ? { ...run, ...remedy.run } : run)) };
  });
}

/** Goes back to the settings that the data opens with. */
export async function resetSettings(): Promise<void> {
  const { source, experiment } = owner.edition;
  const isDone = await editOnceReady("Back to the starting settings.", async () => {
    const unchosen = { threshold: undefined, submission: undefined };
    if (source.kind === "sample")
      return { ...unchosen, ...SAMPLES[source.id].experiment, read: experiment.read };
    const { objective } = DEFAULTS;
    const { problem } = await waitFor("Choosing a problem", "proposal", DEFAULTS.problem);
    return {
      problem,
      objective,
      ...unchosen,
      model: DEFAULTS.model,
      runs: await waitFor("Choosing rates", "suitedRuns", { problem, objective }),
    };
  });
  if (isDone) setPosition(DEFAULT_POSITION);
}
