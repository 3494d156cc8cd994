import { type CSSProperties, memo, type ReactNode, useMemo } from "react";
import { formatNumber } from "../../math/format";
import type { Input } from "../../problem/problem";
import { Figure, type LegendItem } from "../../ui/chart/Figure";
import { Box } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { colourOf } from "./signs";

interface Props {
  title: string;
  inputs: Input[];
  weights: number[];
  /** The size of weight that gets full colour. */
  reach: number;
  unit: string;
  horizon: number;
  onChoose(input: number): void;
}

const HALF_CELL = 0.47;

/** A forecast's weights: a row for each measurement, a column for each time step. */
export const HeatMap = memo(function HeatMap({
  title,
  inputs,
  weights,
  reach,
  unit,
  horizon,
  onChoose,
}: Props): ReactNode {
  const features = useMemo(() => [...new Set(inputs.map(({ feature }) => feature))], [inputs]);
  const lags = inputs[0].lag + 1;
  const steps = Array.from({ length: lags }, (_, k) => `t−${lags - 1 - k + horizon}`);
  // The square root keeps small weights visible beside the largest.
  const strength = (weight: number): number => Math.min(1, Math.sqrt(Math.abs(weight) / reach)) || 0;
  const legend = [-reach, -reach / 4, reach / 4, reach].map(
    (weight): LegendItem => ({
      name: formatNumber(weight, 2),
      mark: "box",
      stroke: { color: colourOf(weight), opacity: strength(weight) },
    }),
  );
  const isClipped = weights.some((weight) => Math.abs(weight) > 1.05 * reach);
  return (
    <div style={{ "--figure-height": `${Math.max(220, 130 + 19 * features.length)}px` } as CSSProperties}>
      <Figure
        title={title}
        legend={reach > 0 ? legend : []}
        note={`${unit}.${isClipped ? " Some weights go beyond the colour scale." : ""}`}
      >
        <Plot
          label={title}
          x={{ title: "Time step, with the target at t", domain: [-0.5, lags - 0.5], names: steps }}
          y={{ title: "", domain: [-0.5, features.length - 0.5], names: features, reversed: true }}
        >
          {inputs.map(({ feature, lag, label }, j) => {
            const [column, row] = [lags - 1 - lag, features.indexOf(feature)];
            return (
              <Box
                key={label}
                x={[column - HALF_CELL, column + HALF_CELL]}
                y={[row - HALF_CELL, row + HALF_CELL]}
                color={colourOf(weights[j])}
                opacity={Math.round(50 * strength(weights[j])) / 50}
                label={`${label}: ${formatNumber(weights[j], 3)}`}
                onClick={() => onChoose(j)}
              />
            );
          })}
        </Plot>
      </Figure>
    </div>
  );
});
