import type { CSSProperties, ReactNode } from "react";
import { formatNumber, sentences } from "../../math/format";
import { bounds } from "../../math/vector";
import type { Input } from "../../problem/problem";
import { niceDomain } from "../../ui/chart/axis";
import { Figure } from "../../ui/chart/Figure";
import { Box, Rule } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import type { Stroke } from "../../ui/strokes";

interface Bars {
  name: string;
  stroke: Stroke;
  weights: number[];
}

interface Props {
  inputs: Input[];
  best: Bars | null;
  run: Bars | null;
  unit: string;
  onChoose(input: number): void;
}

const MOST_BARS = 30;

export function WeightBars({ inputs, best, run, unit, onChoose }: Props): ReactNode {
  const series = [run, best].filter((bars) => bars !== null);
  // The exact weights, where there are any, hold the order and the axis still.
  const sizes = series.at(-1)?.weights ?? [];
  const bySize = sizes.map((_, j) => j).sort((a, b) => Math.abs(sizes[b]) - Math.abs(sizes[a]));
  const shown = bySize.slice(0, MOST_BARS);
  const [low, high] = niceDomain(bounds([0, ...sizes.map((weight) => 1.1 * weight)]));
  if (series.length === 0) return null;
  const notes = [
    `${unit}.`,
    shown.length < inputs.length && `The ${MOST_BARS} largest of ${inputs.length} weights.`,
    run?.weights.some((weight) => weight < low || weight > high) && "Some bars go past the axis.",
  ];
  return (
    <div style={{ "--figure-height": `${160 + 26 * shown.length}px` } as CSSProperties}>
      <Figure
        title="Weights"
        legend={series.map(({ name, stroke }) => ({ name, stroke, mark: "box" }))}
        note={sentences(notes)}
      >
        <Plot
          label={`Each feature’s weight${best ? ", beside the exact one" : ""}`}
          x={{ title: "Weight", domain: [low, high] }}
          y={{
            title: "",
            domain: [-0.5, shown.length - 0.5],
            names: shown.map((j) => inputs[j].label),
            reversed: true,
          }}
        >
          {series.map(({ name, stroke, weights }, k) =>
            shown.map((j, row) => {
              const top = row - 0.38 + (0.76 * k) / series.length;
              return (
                <Box
                  key={`${stroke.color} ${j}`}
                  x={[0, weights[j]]}
                  y={[top, top + 0.7 / series.length]}
                  color={stroke.color}
                  label={`${inputs[j].label}, ${name}: ${formatNumber(weights[j])}`}
                  onClick={() => onChoose(j)}
                />
              );
            }),
          )}
          <Rule x={0} stroke={{ color: "var(--muted)", width: 1 }} />
        </Plot>
      </Figure>
    </div>
  );
}
