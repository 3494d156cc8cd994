import type { ComponentType, ReactNode } from "react";
import type { LegendItem } from "../../ui/chart/Figure";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";

export interface Errors {
  examples: ShownExamples;
  predictions: Float64Array;
}

/** A column of the table of examples, which sorts by its `keys`. */
export interface ExampleColumn {
  heading: string;
  keys: Float64Array;
  /** Left out, the key as a figure. */
  text?(example: number): string;
}

/** How one kind of target's errors are shown. */
export interface ErrorsView {
  hint?: ReactNode;
  Charts: ComponentType<Errors & { run: LegendItem }>;
  useColumns(errors: Errors): ExampleColumn[];
}

/** Sorting more examples than this for every frame would hold the page up, so they wait for a drag to end. */
export const LONG_TO_SORT = 20_000;
