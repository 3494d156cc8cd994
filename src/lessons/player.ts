import { create } from "zustand";
import { setupOf } from "../experiment/schema";
import { seek } from "../store/edits/view";
import { browserTab } from "../store/keeping/browser-tab";
import { Latest } from "../store/latest";
import {
  currentData,
  currentExperiment,
  library,
  notify,
  owner,
  problemEdits,
  reportError,
  useProject,
  useView,
} from "../store/page";
import { isReadingOf } from "../store/project/data";
import { messageOf, stopIfCancelled } from "../worker/errors";
import { isAddressPlain, leaveMark, linkBeforeLesson, recallMark } from "./address";
import { gatherFacts } from "./facts";
import { type Attempt, judge, type Progress } from "./judge";
import { type Lesson, resolve, type Scene, type Step } from "./lesson";
import { courseFrom, isCourse, type Material, materialFor } from "./material";
import {
  addPins,
  closeData,
  currentOpenData,
  type OpenData,
  openData,
  pinBaseline,
  workerOf,
} from "./open-data";
import { PinSaver } from "./pin-saver";
import { changed, changedRuns, setUp } from "./scene";
import { pinsOfTable } from "./table";

interface Player {
  lesson: Lesson | null;
  /** Those of the lesson's that apply to its data. */
  steps: Step[];
  index: number;
  /** Null while the step is being set up. */
  attempt: Attempt | null;
  progress: Progress;
  guess: number | null;
  needsCourse: boolean;
  error: string | null;
}

const UNTRIED = {
  attempt: null,
  progress: { kind: "open", hint: null },
  guess: null,
  needsCourse: false,
  error: null,
} as const;

export const usePlayer = create<Player>(() => ({ ...UNTRIED, lesson: null, steps: [], index: 0 }));

export const makeGuess = (guess: number): void => usePlayer.setState({ guess });

const preparing = new Latest();
const judging = new Latest();

const sceneNow = (): Scene => ({ experiment: currentExperiment(), view: useView.getState() });

/** Gives up whatever was being set up or judged, for `work`. */
async function prepare(state: Partial<Player>, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const signal = preparing.begin();
  judging.cancel();
  library.stay().catch(() => {});
  usePlayer.setState({ ...UNTRIED, ...state });
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) usePlayer.setState({ error: messageOf(error) });
  }
}

/** The data that a lesson may take over, the likeliest first. */
async function atHand({ id }: Lesson): Promise<Material[]> {
  const opened = currentOpenData();
  const project = new PinSaver(id).recall();
  const files = project && (await library.filesFor(project));
  return [
    ...(project && files ? [{ project, files }] : []),
    ...(opened && isCourse(opened.material) ? [opened.material] : []),
    opened?.own ?? owner.bookmark(),
  ];
}

/** Starts at the first step, or after a reload where it was. */
export const startLesson = (lesson: Lesson, course?: Material): Promise<void> =>
  prepare({ lesson, steps: [], index: 0 }, async (signal) => {
    if (isAddressPlain()) return leaveLesson();
    const material = course ?? (await materialFor(lesson.data, await atHand(lesson)));
    stopIfCancelled(signal);
    if (!material) return usePlayer.setState({ needsCourse: true });
    const { problem } = (await openData(lesson.id, lesson.data, material)).context;
    stopIfCancelled(signal);
    const steps = lesson.steps.filter(({ appliesTo }) => appliesTo?.(problem) ?? true);
    usePlayer.setState({ steps });
    goToStep(Math.min(recallMark(lesson.id).step, steps.length - 1));
  });

export const startOnCourse = async (lesson: Lesson, offered: File[]): Promise<void> => {
  const course = await courseFrom(offered);
  if (usePlayer.getState().lesson === lesson) await startLesson(lesson, course);
};

/** The data on screen, unless the step needs other data or the learner has changed how it is read. */
async function dataFor(lesson: Lesson, step: Step, signal: AbortSignal): Promise<OpenData> {
  const data = step.data ?? lesson.data;
  const opened = currentOpenData() as OpenData;
  const material = (data !== opened.data && (await materialFor(data, []))) || opened.material;
  stopIfCancelled(signal);
  const isOpen = isReadingOf(currentData(), material.files, material.project.experiment.read);
  return isOpen ? opened : openData(lesson.id, data, material);
}

export function goToStep(index: number): void {
  const { lesson, steps } = usePlayer.getState();
  const step = steps[index];
  if (!lesson || !step) return;
  leaveMark(lesson.id, { step: index });
  prepare({ index }, async (signal) => {
    const { presenting } = useView.getState();
    const { experiment, context } = await dataFor(lesson, step, signal);
    stopIfCancelled(signal);
    const pins = await pinsOfTable(workerOf(currentData(), signal), step, { experiment, context });
    stopIfCancelled(signal);
    const setup = setUp(step, experiment, context);
    addPins(pins);
    owner.reset(setup.experiment);
    useView.setState({ ...setup.view, presenting });
    const before = await gatherFacts(workerOf(currentData(), signal), step, setup, setup);
    stopIfCancelled(signal);
    if (step.pin) pinBaseline(before);
    usePlayer.setState({ attempt: { step, setup, before } });
    observe();
  });
}

/** Does what the step asks, as the learner might have. */
export async function applySolution({ step, before }: Attempt): Promise<void> {
  const change = resolve(step.solution, before);
  const { experiment, view } = changed(sceneNow(), change);
  const { display, cursor } = view;
  await problemEdits.enqueue({
    setup: () => setupOf(experiment),
    rest: (runs, task) => ({
      runs: changedRuns(runs, change, task?.scales),
      threshold: experiment.threshold,
    }),
  });
  useView.setState({ ...change.view, display, cursor, playing: false });
}

export const restoreTimeline = ({ setup }: Attempt): void => seek(setup.view.cursor);

/** Judges the step once things are at rest. During a drag, new text would move the slider under the pointer. */
async function observe(): Promise<void> {
  const signal = judging.begin();
  const { attempt } = usePlayer.getState();
  const { playing, paused } = useView.getState();
  if (!attempt || useProject.getState().drag || playing || paused.length > 0) return;
  try {
    const progress = await judge(workerOf(currentData(), signal), attempt, sceneNow());
    if (!signal.aborted) usePlayer.setState({ progress });
  } catch (error) {
    reportError("lesson", error);
  }
}

// Several stores may change together; wait until they all have.
for (const store of [useProject, useView]) store.subscribe(() => queueMicrotask(observe));

// Opening other data or a link ends a lesson too.
useView.subscribe(({ lesson }, before) => {
  if (lesson !== null || before.lesson === null) return;
  preparing.cancel();
  closeData();
  usePlayer.setState({ ...UNTRIED, lesson: null });
});

export async function leaveLesson(): Promise<void> {
  preparing.cancel();
  const link = linkBeforeLesson();
  browserTab.leaveAddress();
  const own = currentOpenData()?.own;
  await (own ? library.returnTo(own) : library.stay()).catch((error) => reportError("open", error));
  if (!own?.slot) useView.setState({ lesson: null });
  if (link) location.replace(link);
}

/** Leaves with what is on screen, as new work beside the user's own. */
export async function keepLessonWork(): Promise<void> {
  const opened = currentOpenData();
  if (!opened) return;
  try {
    await owner.open(async () => {
      const slot = await opened.pins.handOver();
      return { ...owner.bookmark(), slot, as: "new" };
    });
  } catch (error) {
    return reportError("open", error);
  }
  const run = (): unknown => library.returnTo(opened.own).catch((error) => reportError("open", error));
  const text = `The lesson’s ${opened.pins.hasPins ? "pins and " : ""}settings are saved as work of their own.`;
  notify({
    topic: "open",
    tone: "info",
    text,
    brief: true,
    action: { label: "Back to my earlier work", run },
  });
}

/** Whoever has pinned results wants to see them. */
export const finishLesson = (): Promise<void> =>
  currentOpenData()?.pins.hasPins ? keepLessonWork() : leaveLesson();

// The browser's Back button leads out of a lesson.
window.addEventListener("hashchange", () => {
  if (isAddressPlain() && useView.getState().lesson !== null) leaveLesson();
});
