import { range } from "d3-array";
import type { ReactNode } from "react";
import { useWithUnit } from "../../../connected/use-with-unit";
import { formatNumber, formatShare, sentences } from "../../../math/format";
import { bounds } from "../../../math/vector";
import { outputNames } from "../../../problem/describe";
import type { Place } from "../../../training/models/network/places";
import { type Axis, niceDomain } from "../../../ui/chart/axis";
import { Figure } from "../../../ui/chart/Figure";
import { useFrame } from "../../../ui/chart/frame";
import { Box, Rule, Trail } from "../../../ui/chart/layers";
import { Plot } from "../../../ui/chart/Plot";
import { useSteady } from "../../../ui/motion";
import { INK } from "../../../ui/strokes";
import type { Overview } from "../../../worker/jobs/problem-jobs";
import type { WiredUnit, Wiring } from "../../../worker/jobs/wiring-jobs";
import { colourOf } from "../signs";
import { unitName } from "./names";
import { Response } from "./Response";

interface Props {
  overview: Overview;
  wiring: Wiring;
  layer: number;
  shown: WiredUnit;
  onChoose(place: Place): void;
}

const DEAD = "It is dead: it gives 0 for every training example.";

/** One unit, close up: what it responds to where that can be drawn, and otherwise its weights. */
export const UnitDetail = (props: Props): ReactNode =>
  props.shown.response ? (
    <ResponseChart {...props} values={props.shown.response} />
  ) : (
    <IncomingBars {...props} />
  );

function ResponseChart({
  overview,
  wiring,
  layer,
  shown,
  values,
}: Props & { values: Float64Array }): ReactNode {
  const { grid, layers } = wiring;
  const { neutral, isChance } = layers[layer];
  const withUnit = useWithUnit();
  const [x, y] = grid.map(
    ({ from, to }, k): Axis => ({
      title: withUnit(overview.inputs[overview.axes[k]].label),
      domain: [from, to],
    }),
  );
  const { labels } = overview.target;
  const { target } = overview.setup.problem;
  const prediction = labels
    ? `Probability that ${target} is ${outputNames(labels)[shown.unit]}`
    : `Predicted ${withUnit(target)}`;
  const what = layer === layers.length - 1 ? prediction : "Its value";
  const format = (value: number): string => (isChance ? formatShare(value) : formatNumber(value, 3));
  const [low, high] = bounds(values);
  const title = `What ${unitName(overview, layer, shown.unit)} gives`;
  const note = sentences([
    y && `${what}: ${format(low)} to ${format(high)}.`,
    y && high > neutral && `Red is above ${format(neutral)}${low < neutral ? ", blue below" : ""}.`,
    y && isChance && "Pale is undecided.",
    shown.isDead && DEAD,
  ]);
  return (
    <Figure title={title} note={note}>
      <Plot label={title} x={x} y={y ?? { title: what, domain: isChance ? [0, 1] : niceDomain([low, high]) }}>
        {y ? (
          <Filling values={values} grid={grid} neutral={neutral} isChance={isChance} />
        ) : (
          <Trail
            xs={values.map((_, k) => grid[0].from + ((grid[0].to - grid[0].from) * k) / (values.length - 1))}
            ys={values}
            stroke={{ ...INK, width: 2.5 }}
          />
        )}
      </Plot>
    </Figure>
  );
}

const Filling = (props: Omit<Parameters<typeof Response>[0], "area">): ReactNode => (
  <Response {...props} area={useFrame()} />
);

const MOST_BARS = 16;

function IncomingBars({
  overview,
  wiring,
  layer,
  shown: { unit, weights, isDead },
  onChoose,
}: Props): ReactNode {
  const all = range(weights.length - 1);
  const largest = all
    .toSorted((a, b) => Math.abs(weights[b + 1]) - Math.abs(weights[a + 1]))
    .slice(0, MOST_BARS)
    .sort((a, b) => a - b);
  const { reach } = wiring.layers[layer];
  // New axes are slow to draw, so the bars keep the layer's order, and hold still during a drag.
  const { rows, domain } = useSteady({ rows: largest, domain: niceDomain([-reach, reach]) });
  const names = rows.map((input) => unitName(overview, layer - 1, input));
  const title = `Weights into ${unitName(overview, layer, unit)}`;
  const note = sentences([
    rows.length < all.length && `The ${rows.length} largest of ${all.length}.`,
    `Its bias is ${formatNumber(weights[0], 3)}.`,
    isDead && DEAD,
  ]);
  return (
    <Figure title={title} note={note}>
      <Plot
        label={title}
        x={{ title: "Weight", domain }}
        y={{ title: "", domain: [-0.5, rows.length - 0.5], names, reversed: true }}
      >
        {rows.map((input, row) => (
          <Box
            key={input}
            x={[0, weights[input + 1]]}
            y={[row - 0.35, row + 0.35]}
            color={colourOf(weights[input + 1])}
            label={`${names[row]}: ${formatNumber(weights[input + 1])}`}
            onClick={() => onChoose({ layer, unit, input })}
          />
        ))}
        <Rule x={0} stroke={{ color: "var(--muted)", width: 1 }} />
      </Plot>
    </Figure>
  );
}
