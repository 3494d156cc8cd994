import { type ReactNode, useMemo } from "react";
import { type Outcomes, rocOf } from "../../training/targets/outcomes";
import type { Range } from "../../ui/chart/axis";
import { Figure, type LegendItem, NoPlot } from "../../ui/chart/Figure";
import { Caption, Dot, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { useSteady } from "../../ui/motion";
import { Term } from "../../ui/overlays/Term";
import { REFERENCE } from "../../ui/strokes";
import { LONG_TO_SORT } from "./view";

const SHARES: Range = [0, 1];

interface Props {
  actual: Float64Array;
  predictions: Float64Array;
  outcomes: Outcomes;
  naive: Outcomes | null;
  run: LegendItem;
}

export function RocChart({ actual, predictions, outcomes, naive, run }: Props): ReactNode {
  const resting = useSteady(predictions);
  const sorted = predictions.length > LONG_TO_SORT ? resting : predictions;
  const roc = useMemo(() => rocOf(sorted, actual), [sorted, actual]);
  const { color } = run.stroke;
  const note = roc && (
    <>
      <Term of="auc">Area</Term> <span translate="no">{roc.area.toFixed(3)}</span>. The dot is the threshold,
      and the diagonal is guessing.
    </>
  );
  return (
    <Figure title="ROC curve" legend={[{ ...run, stroke: { color } }]} labelled note={note}>
      {roc ? (
        <Plot
          label="Recall against the false alarm rate, for every threshold"
          x={{ title: "False alarm rate", domain: SHARES }}
          y={{ title: "Recall", domain: SHARES }}
        >
          <Trail xs={SHARES} ys={SHARES} stroke={REFERENCE} />
          <Trail name={run.name} xs={roc.falseAlarmRates} ys={roc.recalls} stroke={{ color }} filled />
          {naive && (
            <>
              <Dot x={naive.falseAlarmRate} y={naive.recall} color={REFERENCE.color} hollow />
              <Caption x={naive.falseAlarmRate} y={naive.recall}>
                Naive guess
              </Caption>
            </>
          )}
          <Dot x={outcomes.falseAlarmRate} y={outcomes.recall} color={color} radius={5} />
        </Plot>
      ) : (
        <NoPlot>These examples all have the same answer, and the curve needs both.</NoPlot>
      )}
    </Figure>
  );
}
