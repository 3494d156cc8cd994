import type { ComponentType } from "react";
import type { ShownRun } from "../../connected/runs";
import { listed } from "../../math/format";
import { bounds } from "../../math/vector";
import { nameAnswer } from "../../problem/describe";
import { outputsFor } from "../../problem/model";
import type { Range } from "../../ui/chart/axis";
import type { LegendItem } from "../../ui/chart/Figure";
import { INK, type Stroke, strokeOfAnswer } from "../../ui/strokes";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";
import type { RunSnapshot } from "../../worker/jobs/run-jobs";

/** What each part of a view is given. */
export interface ViewProps {
  examples: ShownExamples;
  runs: (ShownRun & { result: RunSnapshot })[];
  /** What is predicted, as an axis names it. */
  target: string;
}

/** One way of showing the predictions. Its parts go into a figure that outlasts a change of view. */
export interface View {
  /** Its name in the menu; null where it does not apply to these examples. */
  nameFor(examples: ShownExamples, hasAnswers: boolean, isStraight: boolean): string | null;
  /** It draws the training examples and the held-out ones together. */
  showsBothSets?: true;
  legendOf?(examples: ShownExamples, target: string): LegendItem[];
  Plot: ComponentType<ViewProps>;
  /** How to read it, and what it leaves out. */
  Note: ComponentType<ViewProps>;
  Zoom?: ComponentType<ViewProps>;
}

/** What the layer that draws one run is given. It follows the run by itself, while the chart round it is throttled. */
export type RunLayerProps = ShownRun & { examples: ShownExamples };

export const EXACT_STROKE: Stroke = { ...INK, dash: "3 3", width: 1 };

export const answerStroke = (examples: ShownExamples, answer: number): Stroke =>
  strokeOfAnswer(answer, outputsFor(examples) > 1);

/** Yes comes before no. */
export function legendOfAnswers(examples: ShownExamples, target: string): LegendItem[] {
  const items = (examples.labels?.names ?? []).map(
    (name, answer): LegendItem => ({
      name: nameAnswer(name, target),
      stroke: answerStroke(examples, answer),
      mark: "dot",
    }),
  );
  return outputsFor(examples) > 1 ? items : items.reverse();
}

/** With room for the points at 0 and 1. */
export const PROBABILITIES: Range = [-0.06, 1.06];

/** The actual values' range with a little to spare; without any, the predictions'. */
export function valueRange([low, high]: Range, runs: ViewProps["runs"]): Range {
  if (low > high) return bounds(runs.flatMap(({ result }) => bounds(result.predictions)));
  const spare = 0.08 * (high - low);
  return [low >= 0 ? Math.max(0, low - spare) : low - spare, high + spare];
}

/** Names the runs with predictions that the axis does not reach. */
export function clippedNote(runs: { name: string; range: Range }[], [low, high]: Range): string | false {
  const slack = 0.02 * (high - low);
  const names = runs
    .filter(({ range }) => range[0] < low - slack || range[1] > high + slack)
    .map(({ name }) => name);
  return (
    names.length > 0 && `Partly off the chart: ${names.length > 2 ? `${names.length} runs` : listed(names)}.`
  );
}

export const clippedRuns = (runs: ViewProps["runs"], domain: Range): string | false =>
  clippedNote(
    runs.map(({ name, result }) => ({ name, range: bounds(result.predictions) })),
    domain,
  );
