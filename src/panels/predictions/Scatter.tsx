import { type ReactNode, useMemo } from "react";
import { usePredicting } from "../../connected/examples";
import { bounds } from "../../math/vector";
import { niceDomain, type Range } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { Trail } from "../../ui/chart/layers";
import { Panel } from "../../ui/chart/Panel";
import { Plot } from "../../ui/chart/Plot";
import { REFERENCE } from "../../ui/strokes";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";
import { clippedRuns, type RunLayerProps, type View, type ViewProps, valueRange } from "./view";

export const SCATTER: View = {
  nameFor: ({ labels }, hasAnswers) => (hasAnswers && !labels ? "Scatter" : null),
  Plot: Scatter,
  Note: ({ examples, runs }) => (
    <span>{`On the diagonal, a prediction is perfect. ${clippedRuns(runs, useDomain(examples)) || ""}`}</span>
  ),
};

const useDomain = ({ actual }: ShownExamples): Range =>
  useMemo(() => niceDomain(valueRange(bounds(actual), [])), [actual]);

/** Each run has a panel of its own, since runs that agree would hide each other's dots. */
function Scatter({ examples, runs, target }: ViewProps): ReactNode {
  const domain = useDomain(examples);
  return (
    <Plot
      label="Predicted against actual values"
      x={{ title: `Actual ${target}`, domain: [0, Math.max(1, runs.length)], panel: domain }}
      y={{ title: `Predicted ${target}`, domain }}
    >
      {runs.map(({ result, ...run }, k) => (
        <Panel key={run.id} index={k} domain={domain} title={run.name} color={run.stroke.color}>
          <RunCloud {...run} examples={examples} />
          <Trail xs={domain} ys={domain} stroke={REFERENCE} />
        </Panel>
      ))}
    </Plot>
  );
}

function RunCloud({ id, stroke, examples }: RunLayerProps): ReactNode {
  const snapshot = usePredicting(id, examples);
  return snapshot && <Cloud xs={examples.actual} ys={snapshot.predictions} color={stroke.color} />;
}
