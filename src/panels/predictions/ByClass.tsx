import { type ReactNode, useMemo } from "react";
import { usePredicting, useShownTarget } from "../../connected/examples";
import { useThreshold } from "../../connected/threshold";
import { classesOf, outputsFor } from "../../problem/model";
import { chancesOf } from "../../training/targets/outcomes";
import type { Range } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { Trail } from "../../ui/chart/layers";
import { Panel } from "../../ui/chart/Panel";
import { Plot } from "../../ui/chart/Plot";
import { REFERENCE } from "../../ui/strokes";
import type { RunLayerProps, View, ViewProps } from "./view";

export const BY_CLASS: View = {
  nameFor: ({ labels }, hasAnswers) => (hasAnswers && labels ? "By actual answer" : null),
  Plot: ByClass,
  Note: ({ examples }) => (
    <span>
      {`A dot for each example. Right of the dashes: ${classesOf(examples) ? "right, and likelier than all other classes together" : "predicted yes"}.`}
    </span>
  ),
};

/** Its multiples never repeat and never bunch, which spreads the dots of a row evenly. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const ROW_HEIGHT = 0.7;
/** With room for the tick at 1 before the next panel begins. */
const PANEL: Range = [-0.06, 1.12];

/** A row of dots for each actual answer, and a panel for each run. */
function ByClass({ examples, runs, target }: ViewProps): ReactNode {
  const column = useShownTarget();
  const threshold = useThreshold();
  const { actual, labels } = examples;
  const names = labels?.names ?? [];
  const [title, mark] = classesOf(examples) ? ["Probability of the actual class", 0.5] : [target, threshold];
  const heights = useMemo(
    () => actual.map((answer, k) => answer + ROW_HEIGHT * (((k * GOLDEN_RATIO) % 1) - 0.5)),
    [actual],
  );
  return (
    <Plot
      label="Predicted probabilities, by the actual answer"
      x={{ title, domain: [0, Math.max(1, runs.length)], panel: PANEL }}
      y={{ title: `Actual ${column}`, domain: [-0.5, 1.125 * names.length - 0.5], names }}
    >
      {runs.map(({ result, ...run }, k) => (
        <Panel key={run.id} index={k} domain={PANEL} title={run.name} color={run.stroke.color}>
          <RunCloud {...run} examples={examples} heights={heights} />
          <Trail xs={[mark, mark]} ys={[-0.5, names.length - 0.6]} stroke={REFERENCE} />
        </Panel>
      ))}
    </Plot>
  );
}

function RunCloud({ id, stroke, examples, heights }: RunLayerProps & { heights: Float64Array }): ReactNode {
  const snapshot = usePredicting(id, examples);
  if (!snapshot) return null;
  const [{ predictions }, outputs] = [snapshot, outputsFor(examples)];
  const xs = outputs > 1 ? chancesOf(predictions, outputs, examples.actual) : predictions;
  return <Cloud xs={xs} ys={heights} color={stroke.color} size={0.85} />;
}
