import { create } from "zustand";
import { InputError } from "../data/input-error";
import { COURSE_FILES } from "../experiment/course";
import { DEFAULT_DISPLAY, type Project, sameFiles } from "../experiment/project";
import { DEFAULTS, type Run, validate } from "../experiment/schema";
import { runSchema } from "../experiment/training-schema";
import { DEFAULT_LAGS } from "../problem/problem";
import { currentProject } from "../store/autosave";
import { currentData, detached } from "../store/data";
import { reportError } from "../store/notices";
import { pinOptimum } from "../store/pins";
import { currentExperiment, edit, useProject } from "../store/project";
import { resultIn, useResults } from "../store/results";
import {
  type Bookmark,
  bookmark,
  fetchSample,
  filesFor,
  loadFor,
  present,
  returnTo,
  sampleProject,
  show,
  switchProject,
} from "../store/session";
import { isSettled, requestTraining, setupOf } from "../store/training";
import { FRESH_VIEW, setDisplay, useView } from "../store/view";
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
}

export const usePlayer = create<Player>(() => ({
  lesson: null,
  index: 0,
  state: "loading",
  before: null,
  facts: null,
  guess: null,
}));

/** The user's own work, set aside for as long as any lesson is open. */
let own: Bookmark | null = null;
let stage: { start: Project; context: StepContext; runCount: number; needsPin: boolean } | null = null;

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
  { project, files }: Bookmark,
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
    return [sampleProject(id), await fetchSample(id)];
  }
  const candidates =
    offered ??
    (project.source.kind === "files" && sameFiles(project.source.files, COURSE_FILES)
      ? files
      : await filesFor(courseProject()));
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
  stage = null;
  if (!offered)
    usePlayer.setState({ lesson, index: 0, state: "loading", before: null, facts: null, guess: null });
  const isWanted = (): boolean => useView.getState().lesson === lesson.id;
  const [project, files] = await dataFor(lesson, own ?? bookmark(), offered);
  if (!isWanted()) return;
  if (!files) return usePlayer.setState({ state: "needs-course" });

  const start = {
    ...project,
    pins: [],
    display: DEFAULT_DISPLAY,
    experiment: { ...project.experiment, runs: [] },
  };
  const loaded = await loadFor(start, files);
  if (lesson.data === "course")
    start.experiment.problem = (await loaded.engine.job("proposal", DEFAULTS.problem)).problem;
  const { limit, scales } = await loaded.engine.job("overview", setupOf(start.experiment));
  if (!isWanted()) return loaded === currentData() ? undefined : loaded.engine.close();
  own ??= bookmark();
  await present(start, loaded, "nowhere");
  stage = {
    start,
    context: { problem: start.experiment.problem, limit, scales },
    runCount: 0,
    needsPin: false,
  };
  goToStep(0);
}

export function goToStep(index: number): void {
  const step = usePlayer.getState().lesson?.steps[index];
  if (!step || !stage) return;
  const { problem, objective, runs = [], display, view } = resolve(step.setup, stage.context);
  const { experiment } = stage.start;
  stage = {
    ...stage,
    runCount: runs.length,
    needsPin: step.pin === true && useProject.getState().pins.length === 0,
  };
  usePlayer.setState({ index, state: "loading", before: null, facts: null, guess: null });
  useProject.setState({
    experiment: {
      read: experiment.read,
      problem: { ...experiment.problem, ...problem },
      objective: { ...experiment.objective, ...objective },
      runs: runs.map((run, id): Run => validate(runSchema, { ...run, id }, "Lesson")),
    },
    past: [],
    future: [],
  });
  useView.setState({ ...FRESH_VIEW, ...view, display: { ...DEFAULT_DISPLAY, ...display } });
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
  if (!stage) return;
  // The settings may have changed this instant, and nothing is final until they have been asked for.
  requestTraining();
  if (!isSettled()) return;
  const facts = resultIn(useResults.getState(), "overview").error ? null : gatherFacts(stage.runCount);
  if (facts && stage.needsPin) {
    stage.needsPin = false;
    pinOptimum();
    useProject.setState({ past: [] });
  } else
    usePlayer.setState(({ before }) => ({
      before: before ?? facts,
      facts,
      state: facts ? "ready" : "astray",
    }));
}

for (const store of [useResults, useProject, useView]) store.subscribe(() => queueMicrotask(observe));

// Opening other data or a link ends a lesson too.
useView.subscribe(({ lesson }) => {
  if (lesson === null) [own, stage] = [null, null];
});

export async function leaveLesson(): Promise<void> {
  history.replaceState(null, "", location.pathname + location.search);
  if (!own) return useView.setState({ lesson: null });
  await returnTo(own).catch((error) => reportError("open", error));
}

/** Leaves with what is on screen, as new work beside the user's own. */
export const keepLessonWork = (): Promise<void> =>
  switchProject(() => show(currentProject(), currentData().files, "new"));
