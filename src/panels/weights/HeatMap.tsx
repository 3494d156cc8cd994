import { type CSSProperties, memo, type ReactNode } from "react";
import { formatNumber, sentences } from "../../math/format";
import { Figure } from "../../ui/chart/Figure";
import { Box } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import type { Layout } from "./layouts";
import { colourOf, legendOf, strengthOf } from "./signs";

export interface MapProps {
  title: string;
  weights: number[];
  /** The size of weight that gets full colour. */
  reach: number;
  unit: string;
  onChoose(weight: number): void;
}

const HALF_CELL = 0.47;

export const noteOnMap = ({ unit, weights, reach }: Pick<MapProps, "unit" | "weights" | "reach">): string =>
  `${unit}.${weights.some((weight) => Math.abs(weight) > 1.05 * reach) ? " Some weights go beyond the colour scale." : ""}`;

export const HeatMap = memo(function HeatMap(props: MapProps & { layout: Layout }): ReactNode {
  const { title, layout, weights, reach, onChoose } = props;
  const { across, columns, rows, cells, note } = layout;
  return (
    <div style={{ "--figure-height": `${Math.max(220, 130 + 19 * rows.length)}px` } as CSSProperties}>
      <Figure title={title} legend={legendOf(reach)} note={sentences([noteOnMap(props), note ?? false])}>
        <Plot
          label={title}
          x={{ title: across, domain: [-0.5, columns.length - 0.5], names: columns }}
          y={{ title: "", domain: [-0.5, rows.length - 0.5], names: rows, reversed: true }}
        >
          {cells.map(({ weight, column, row, label }) => (
            <Box
              key={weight}
              x={[column - HALF_CELL, column + HALF_CELL]}
              y={[row - HALF_CELL, row + HALF_CELL]}
              color={colourOf(weights[weight])}
              opacity={Math.round(50 * strengthOf(weights[weight], reach)) / 50}
              label={`${label}: ${formatNumber(weights[weight], 3)}`}
              onClick={() => onChoose(weight)}
            />
          ))}
        </Plot>
      </Figure>
    </div>
  );
});
