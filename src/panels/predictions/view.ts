import type { ReactNode } from "react";
import type { ShownRun } from "../../connected/runs";
import { listed } from "../../math/format";
import { bounds } from "../../math/vector";
import type { Range } from "../../ui/chart/axis";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";
import type { RunSnapshot } from "../../worker/jobs/run-jobs";

/** What each way of showing the predictions is given. */
export interface ViewProps {
  figure: { title: string; className: string; guide: string; controls: ReactNode };
  examples: ShownExamples;
  runs: (ShownRun & { result: RunSnapshot })[];
  target: string;
  notes: (string | false)[];
}

/** What the layer that draws one run is given. It follows the run by itself, while the chart round it is throttled. */
export type RunLayerProps = ShownRun & { examples: ShownExamples };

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
