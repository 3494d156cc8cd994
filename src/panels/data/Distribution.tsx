import type { ReactNode } from "react";
import { formatCount, formatNumber } from "../../math/format";
import type { Histogram } from "../../math/histogram";
import { type Axis, niceDomain } from "../../ui/chart/axis";
import { Box } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { NEUTRAL } from "../../ui/strokes";

interface Props {
  title: string;
  histogram: Histogram;
  /** A category's, with a bin for each. */
  levels: string[];
  isZeroOrOne: boolean;
}

/** How many rows have each value. */
export function Distribution({ title, histogram, levels, isZeroOrOne }: Props): ReactNode {
  const { low, high } = histogram;
  const names = isZeroOrOne ? ["0", "1"] : levels;
  const counts = isZeroOrOne ? [histogram.counts[0], histogram.counts.at(-1) ?? 0] : histogram.counts;
  const width = (high - low || 1) / counts.length;
  const x: Axis =
    names.length > 0
      ? { title, names, domain: [-0.5, names.length - 0.5] }
      : { title, domain: niceDomain([low, low + width * counts.length]) };
  return (
    <Plot
      label={`Rows by ${title}`}
      x={x}
      y={{ title: "Rows", whole: true, domain: niceDomain([0, Math.max(...counts)]) }}
    >
      {counts.map((count, bin) => {
        const start = low + bin * width;
        const values = names[bin] ?? `${formatNumber(start)} to ${formatNumber(start + width)}`;
        return (
          <Box
            key={bin}
            x={names.length > 0 ? [bin - 0.35, bin + 0.35] : [start + 0.04 * width, start + 0.96 * width]}
            y={[0, count]}
            color={NEUTRAL.color}
            opacity={0.7}
            label={`${values}: ${formatCount(count)}`}
          />
        );
      })}
    </Plot>
  );
}
