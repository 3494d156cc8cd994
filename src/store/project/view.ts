import { DEFAULT_POSITION, type Display, type Position } from "../../experiment/project";
import type { Points } from "../../worker/jobs/run-jobs";

export const PARTS = [
  "problem",
  "runs",
  "loss",
  "landscape",
  "predictions",
  "timeline",
  "table",
  "tabs",
] as const;
export type Part = (typeof PARTS)[number];
export type DialogName = "share" | "export" | "saved" | "link" | "course" | "lessons" | "check";

/** How the work is being looked at. The display and the position are saved with it, but undo passes them by. */
export interface ViewState extends Position {
  display: Display;
  playing: boolean;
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
  ...DEFAULT_POSITION,
  playing: false,
  paused: [],
  editing: false,
  suggesting: false,
  hideLimit: false,
  overlay: null,
} satisfies Partial<ViewState>;

export const positionOf = ({ cursor, zoom, span, axes, selected }: Position): Position => ({
  cursor,
  zoom,
  span,
  axes,
  selected,
});
