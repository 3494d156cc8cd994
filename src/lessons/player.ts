import { create } from "zustand";
import { InputError } from "../data/input-error";
import { COURSE_FILES } from "../experiment/course";
import { DEFAULT_DISPLAY, DEFAULT_VIEW, type Project, sameFiles } from "../experiment/project";
import { sampleProject } from "../experiment/samples";
import type { Experiment } from "../experiment/schema";
import { DEFAULTS, type Run, setupOf, validate } from "../experiment/schema";
import { runSchema } from "../experiment/training-schema";
import { DEFAULT_LAGS } from "../problem/problem";
import { pinOptimum } from "../store/edits/pins";
import { setDisplay } from "../store/edits/view";
import { newPlace } from "../store/keeping/place";
import { browserTab } from "../store/keeping/tab";
import {
  currentData,
  currentExperiment,
  edit,
  library,
  owner,
  reportError,
  useProject,
  useView,
  workers,
} from "../store/page";
import { detached } from "../store/project/data";
import type { Opening } from "../store/project/owner";
import { FRESH_VIEW } from "../store/project/view";
import { useResults } from "../store/results/results";
import { resultIn } from "../store/results/subscriptions";
import { isSettled, requestTraining } from "../store/results/training";
import { gatherFacts } from "./facts";
import type { Change, Facts, Lesson, StepContext } from "./lesson";

interface Player {
  lesson: Lesson | null;
  index: number;
  /** `needs-course` waits for the learner to supply the course files; `astray` means that they have broken the step. */
  state: "loading" | "needs-course" | "ready" | "astray";
  /** As the step was set up, and as of the last time that the numbers were final. */
  before: Facts | null;
  facts: Facts | null;
  guess: number | null;
  /** The user's own work, set aside for as long as any lesson is open. */
  own: Opening | null;
  /** What the lesson's steps are set up from, and what the current one needs. */
  stage: {
    start: Experiment;
    context: StepContext;
    isSetUp: boolean;
    runCount: number;
    needsPin: boolean;
  } | null;
}

export const usePlayer = create<Player>(() => ({
  lesson: null,
  index: 0,
  state: "loading",
  before: null,
  facts: null,
  guess: null,
  own: null,
  stage: null,
}));

export const makeGuess = (guess: number): void => usePlayer.setState({ guess });

export const resolve = <Inputs extends unknown[], Output>(
  value: Output | ((...inputs: Inputs) => Output),
  ...inputs: Inputs
): Output => (typeof value === "function" ? (value as (...inputs: Inputs) => Output)(...inputs) : value);

const courseProject = (): Project => ({
  ...sampleProject("london"),
  source: { kind: "files", files: COURSE_FILES },
});

/** `offered` are course files that the learner has just downloaded or chosen. */
async function dataFor(
  { data }: Lesson,
  { project, files }: Opening,
  offered?: File[],
): Promise<[Project, File[] | null]> {
  const { problem, read } = project.experiment;
  if (data === "forecast" && problem.forecast) {
    const standard = {
      ...problem,
      forecast: { ...problem.forecast, lags: DEFAULT_LAGS },
      scaling: "standard" as const,
    };
    return [
      { ...project, experiment: { read, problem: standard, objective: DEFAULTS.objective, runs: [] } },
      files,
    ];
  }
  if (data !== "course") {
    const id = data === "forecast" ? "london" : data;
    return [sampleProject(id), (await library.sample(id)).files];
  }
  const candidates =
    offered ??
    (project.source.kind === "files" && sameFiles(project.source.files, COURSE_FILES)
      ? files
      : await library.filesFor(courseProject()));
  if (!candidates) return [courseProject(), null];
  const stamps = await currentData().engine.fileJob("stamp", candidates);
  const found = COURSE_FILES.map(
    ({ sha256 }) => candidates[stamps.findIndex((stamp) => stamp.sha256 === sha256)],
  );
  const absent = COURSE_FILES.filter((_, k) => !found[k]).map(({ name }) => name);
  if (absent.length > 0)
    throw new InputError(
      `The lesson needs the course’s own ${absent.join(", ")}, unchanged. Choose all three files together.`,
    );
  return [courseProject(), await detached(found)];
}

export async function startLesson(lesson: Lesson, offered?: File[]): Promise<void> {
  if (!offered)
    usePlayer.setState({
      lesson,
      index: 0,
      state: "loading",
      before: null,
      facts: null,
      guess: null,
      stage: null,
    });
  const ownWork = (): Opening => usePlayer.getState().own ?? owner.bookmark();
  const [project, files] = await dataFor(lesson, ownWork(), offered);
  if (useView.getState().lesson !== lesson.id) return;
  if (!files) return usePlayer.setState({ state: "needs-course" });

  await owner.open(async (signal) => {
    const data = await workers.read(files, project.experiment.read, signal);
    const start = { ...project.experiment, runs: [] };
    if (lesson.data === "course")
      start.problem = (await data.engine.job("proposal", DEFAULTS.problem)).problem;
    const { limit, scales } = await data.engine.job("overview", setupOf(start));
    const stage = {
      start,
      context: { problem: start.problem, limit, scales },
      isSetUp: false,
      runCount: 0,
      needsPin: false,
    };
    if (!signal.aborted) usePlayer.setState({ own: ownWork(), stage });
    return {
      project: { ...project, ...DEFAULT_VIEW, experiment: start, pins: [], tuning: [] },
      files,
      data,
      place: null,
    };
  });
  goToStep(0);
}

export function goToStep(index: number): void {
  const { lesson, stage } = usePlayer.getState();
  const step = lesson?.steps[index];
  if (!step || !stage) return;
  const { problem, objective, runs = [], display, view } = resolve(step.setup, stage.context);
  const { start } = stage;
  const needsPin = step.pin === true && owner.edition.pins.length === 0;
  usePlayer.setState({
    index,
    state: "loading",
    before: null,
    facts: null,
    guess: null,
    stage: { ...stage, isSetUp: true, runCount: runs.length, needsPin },
  });
  owner.reset({
    read: start.read,
    problem: { ...start.problem, ...problem },
    objective: { ...start.objective, ...objective },
    model: DEFAULTS.model,
    runs: runs.map((run, id): Run => validate(runSchema, { ...run, id }, "Lesson")),
  });
  const { presenting } = useView.getState();
  useView.setState({ ...FRESH_VIEW, presenting, ...view, display: { ...DEFAULT_DISPLAY, ...display } });
}

/** Does what the step asks, as the learner might have. */
export function applySolution({ problem, objective, runs, display, view }: Change): void {
  const now = currentExperiment();
  edit({
    problem: { ...now.problem, ...problem },
    objective: { ...now.objective, ...objective },
    runs: now.runs.map((run) => ({ ...run, ...runs?.[run.id] })),
  });
  if (display) setDisplay(display);
  if (view) useView.setState(view);
}

function observe(): void {
  const { stage } = usePlayer.getState();
  if (!stage?.isSetUp) return;
  // The settings may have changed this instant, and nothing is final until they have been asked for.
  requestTraining();
  if (!isSettled()) return;
  const facts = resultIn(useResults.getState(), "overview").error ? null : gatherFacts(stage.runCount);
  if (facts && stage.needsPin) {
    usePlayer.setState({ stage: { ...stage, needsPin: false } });
    pinOptimum();
    owner.reset(currentExperiment());
  } else
    usePlayer.setState(({ before }) => ({
      before: before ?? facts,
      facts,
      state: facts ? "ready" : "astray",
    }));
}

for (const store of [useResults, useProject, useView]) store.subscribe(() => queueMicrotask(observe));

// Opening other data or a link ends a lesson too.
useView.subscribe(({ lesson }, before) => {
  if (lesson === null && before.lesson !== null) usePlayer.setState({ own: null, stage: null });
});

export async function leaveLesson(): Promise<void> {
  browserTab.leaveAddress();
  const { own } = usePlayer.getState();
  await (own ? library.returnTo(own) : library.stay()).catch((error) => reportError("open", error));
  if (!own?.place) useView.setState({ lesson: null });
}

/** Leaves with what is on screen, as new work beside the user's own. */
export const keepLessonWork = (): Promise<void> =>
  owner.open(() => ({ ...owner.bookmark(), place: newPlace("lesson"), as: "new" }));

// The browser's Back button leads out of a lesson.
window.addEventListener("hashchange", () => {
  if (!location.hash && useView.getState().lesson !== null) leaveLesson();
});
