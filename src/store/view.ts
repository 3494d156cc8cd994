import { create } from "zustand";
import { DEFAULT_DISPLAY, type Display } from "../experiment/project";
import type { Run } from "../experiment/schema";
import type { Points } from "../worker/jobs/run-jobs";
import { useProject } from "./project";

export const PARTS = ["problem", "runs", "loss", "predictions", "timeline", "table", "tabs"] as const;
export type Part = (typeof PARTS)[number];
export type DialogName = "share" | "export" | "saved" | "link" | "course" | "lessons" | "check";

/** How the work is being looked at. Only `display` is saved with it. */
export interface ViewState {
  display: Display;
  /** The epoch that every chart and the table show; null for the end. */
  cursor: number | null;
  playing: boolean;
  /** The stretch of the loss chart in view, in its own unit. */
  zoom: [number, number] | null;
  selected: number;
  paused: number[];
  editing: boolean;
  suggesting: boolean;
  /** While a lesson has the learner look for the stability limit. */
  hideLimit: boolean;
  dialog: DialogName | null;
  lesson: string | null;
  /** In an embed, the parts to show. */
  embed: Part[] | null;
  /** Losses printed by the user's own code. */
  overlay: (Points & { run: number; partsAt: number | null }) | null;
}

/** The view of a project that has just been opened. */
export const FRESH_VIEW = {
  cursor: null,
  playing: false,
  zoom: null,
  selected: 0,
  paused: [],
  editing: false,
  suggesting: false,
  hideLimit: false,
  overlay: null,
} satisfies Partial<ViewState>;

export const useView = create<ViewState>(() => ({
  ...FRESH_VIEW,
  display: DEFAULT_DISPLAY,
  dialog: null,
  lesson: null,
  embed: null,
}));

export const setDisplay = (change: Partial<Display>): void =>
  useView.setState(({ display }) => ({ display: { ...display, ...change } }));

export const openDialog = (dialog: DialogName): void => useView.setState({ dialog });
export const closeDialog = (): void => useView.setState({ dialog: null });

export function selectRun(selected: number): void {
  if (useView.getState().selected !== selected) useView.setState({ selected });
}

export const chosenRun = <Each extends { id: number }>(runs: Each[], selected: number): Each | undefined =>
  runs.find(({ id }) => id === selected) ?? runs[0];

/** The run that the single-run views are about. */
export function useSelectedRun(): Run | undefined {
  const selected = useView((view) => view.selected);
  return useProject(({ experiment }) => chosenRun(experiment.runs, selected));
}
