import { DEFAULT_POSITION, type Display, type Position, type Project } from "../../experiment/project";
import { isShapeId } from "../../experiment/shapes";
import type { ProblemSettings } from "../../problem/problem";
import type { Points } from "../../worker/jobs/run-jobs";

export const PICTURES = ["loss", "landscape", "predictions"] as const;
export const PARTS = ["problem", "runs", ...PICTURES, "timeline", "table", "tabs"] as const;
export type Picture = (typeof PICTURES)[number];
export type Part = (typeof PARTS)[number];
export type DialogName = "share" | "export" | "gallery" | "saved" | "link" | "course" | "lessons" | "check";

/** How the work is being looked at. The display and the position are saved with it, but undo passes them by. */
export interface ViewState extends Position {
  display: Display;
  playing: boolean;
  /** From the start of a first visit until any input. */
  intro: boolean;
  presenting: boolean;
  /** The one that a phone shows. */
  picture: Picture;
  paused: number[];
  editing: boolean;
  /** The problem for which features were last suggested. */
  suggestedFor: ProblemSettings | null;
  /** While a lesson has the learner look for the stability limit. */
  hideLimit: boolean;
  dialog: DialogName | null;
  lesson: string | null;
  /** In an embed, the parts to show. */
  embed: Part[] | null;
  /** Losses printed by the user's own code, and those of the slip that explains them. */
  overlay:
    | (Points & {
        run: number;
        /** Epochs are missing between the losses, so no line may join them. */
        isSparse: boolean;
        partsAt: number | null;
        slip: (Points & { name: string }) | null;
      })
    | null;
}

/** The view of a project that has just been opened. */
export const FRESH_VIEW: Omit<ViewState, "display" | "dialog" | "lesson" | "embed"> = {
  ...DEFAULT_POSITION,
  playing: false,
  intro: false,
  presenting: false,
  picture: "loss",
  paused: [],
  editing: false,
  suggestedFor: null,
  hideLimit: false,
  overlay: null,
};

/** A phone shows one picture: someone who chose a surface or a shape wants to see that. */
export function firstPicture({ source, experiment }: Project): Picture {
  if (experiment.surface) return "landscape";
  return source.kind !== "files" && isShapeId(source.id) ? "predictions" : FRESH_VIEW.picture;
}

export const positionOf = ({ cursor, zoom, span, axes, selected }: Position): Position => ({
  cursor,
  zoom,
  span,
  axes,
  selected,
});
