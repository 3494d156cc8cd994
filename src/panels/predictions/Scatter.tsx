import { type ReactNode, useMemo } from "react";
import { usePredicting } from "../../connected/examples";
import { sentences } from "../../math/format";
import { bounds } from "../../math/vector";
import { niceDomain } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { Figure, type LegendItem } from "../../ui/chart/Figure";
import { Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { REFERENCE } from "../../ui/strokes";
import { clippedNote, type RunLayerProps, type ViewProps, valueRange } from "./view";

export function Scatter({ figure, examples, runs, target, notes }: ViewProps): ReactNode {
  const { actual } = examples;
  const domain = useMemo(() => niceDomain(valueRange(bounds(actual), [])), [actual]);
  const legend: LegendItem[] = [
    ...runs.map((run) => ({ ...run, mark: "dot" as const })),
    { name: "Perfect prediction", stroke: REFERENCE },
  ];
  const ranges = runs.map(({ name, result }) => ({ name, range: bounds(result.predictions) }));
  return (
    <Figure {...figure} legend={legend} note={sentences([...notes, clippedNote(ranges, domain)])}>
      <Plot
        label="Predicted against actual values"
        x={{ title: `Actual ${target}`, domain }}
        y={{ title: `Predicted ${target}`, domain }}
      >
        {/* Later runs get smaller dots, so that runs which agree do not hide each other. */}
        {runs.map(({ result, ...run }, k) => (
          <RunCloud
            key={run.id}
            {...run}
            examples={examples}
            size={runs.length > 1 ? 1.3 - (0.7 * k) / (runs.length - 1) : 1}
          />
        ))}
        <Trail xs={domain} ys={domain} stroke={REFERENCE} />
      </Plot>
    </Figure>
  );
}

function RunCloud({ id, stroke, examples, size }: RunLayerProps & { size: number }): ReactNode {
  const snapshot = usePredicting(id, examples);
  return (
    snapshot && <Cloud xs={examples.actual} ys={snapshot.predictions} color={stroke.color} size={size} />
  );
}
