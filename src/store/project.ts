import { create } from "zustand";
import type { Pin, Source } from "../experiment/project";
import { SAMPLES } from "../experiment/samples";
import type { Experiment } from "../experiment/schema";

/** What undo covers. */
export interface Edition {
  experiment: Experiment;
  pins: Pin[];
}

/** What the user has asked for. What has been computed from it is in `results.ts`. */
export interface ProjectState extends Edition {
  source: Source;
  past: Edition[];
  future: Edition[];
  /** `held` until the pointer first moves, so that one drag is one step to undo. */
  drag: "held" | "moved" | null;
}

const UNDO_STEPS = 200;

export const useProject = create<ProjectState>(() => ({
  source: { kind: "sample", id: "london" },
  experiment: SAMPLES.london.experiment,
  pins: [],
  past: [],
  future: [],
  drag: null,
}));

export const currentExperiment = (): Experiment => useProject.getState().experiment;

export function edit(change: Partial<Experiment>, pins?: Pin[]): void {
  const state = useProject.getState();
  const before = { experiment: state.experiment, pins: state.pins };
  const after = { experiment: { ...state.experiment, ...change }, pins: pins ?? state.pins };
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  const past = state.drag === "moved" ? state.past : [...state.past.slice(1 - UNDO_STEPS), before];
  useProject.setState({ ...after, past, future: [], drag: state.drag && "moved" });
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const state = useProject.getState();
  const edition = state[from].at(-1);
  if (!edition) return;
  const { experiment, pins } = state;
  useProject.setState({
    ...edition,
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], { experiment, pins }],
  });
}

export const undo = (): void => travel("past", "future");
export const redo = (): void => travel("future", "past");

/** Call on pointer down. The drag lasts until the pointer lets go, wherever that is. */
export function beginDrag(): void {
  useProject.setState({ drag: "held" });
  const listening = new AbortController();
  const end = (): void => {
    listening.abort();
    useProject.setState({ drag: null });
  };
  for (const type of ["pointerup", "pointercancel", "blur"])
    window.addEventListener(type, end, { signal: listening.signal });
}
