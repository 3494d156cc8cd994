import { range, sort, sum } from "d3-array";
import type { ReactNode } from "react";
import { counted, formatNumber, sentences } from "../../math/format";
import { bounds } from "../../math/vector";
import { useJob } from "../../store/results/results";
import { useSetup } from "../../store/results/training";
import { niceDomain } from "../../ui/chart/axis";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { Labels } from "../../ui/chart/Labels";
import { Rule, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { NEUTRAL, REFERENCE, type Stroke, strokeOf } from "../../ui/strokes";
import { withoutPenalty } from "./without-penalty";

const MOST_LINES = 60;
const NAMED = 5;
const UNNAMED: Stroke = { ...NEUTRAL, width: 1, opacity: 0.6 };

/** Each weight of the exact solution, as L1 grows and takes them to 0 one by one. */
export function WeightPath(): ReactNode {
  const setup = useSetup();
  const { l1: inUse } = setup.objective;
  const { value, progress, error } = useJob("weightsByL1", withoutPenalty(setup, "l1"));
  const { names = [], points = [] } = value ?? {};
  const xs = points.map(({ l1 }) => l1);
  // A line ends where its weight reaches 0.
  const lineOf = (j: number): number[] =>
    points.map(({ weights }, k) =>
      [k - 1, k, k + 1].some((near) => points[near]?.weights[j]) ? weights[j] : NaN,
    );
  const sizes = names.map((_, j) => sum(points, ({ weights }) => Math.abs(weights[j])));
  const largest = sort(
    range(names.length).filter((j) => sizes[j] > 0),
    (j) => -sizes[j],
  );
  const lines = largest.slice(0, MOST_LINES).map((j, place) => ({
    key: j,
    text: names[j],
    xs,
    ys: lineOf(j),
    stroke: place < NAMED ? { color: strokeOf(place).color } : UNNAMED,
  }));
  const [weakest, strongest] = bounds(xs);
  const isInView = inUse >= weakest && inUse <= strongest;
  const tooltip = (at: number): ReactNode => {
    const { l1, weights } = points.find((point) => point.l1 <= at) ?? points[points.length - 1];
    return `At L1 ${formatNumber(l1, 2)}, ${weights.filter((weight) => weight !== 0).length} of ${counted(names.length, "weight")} left`;
  };
  return (
    <Figure
      title="Weights against L1"
      guide="weight-path"
      legend={isInView ? [{ name: "In use", stroke: REFERENCE }] : []}
      note={sentences([
        "Each line is a weight of the exact solution. A feature is dropped once all its weights are 0.",
        largest.length > MOST_LINES && `The ${MOST_LINES} largest are drawn.`,
      ])}
      progress={progress}
    >
      {points.length > 1 && lines.length > 0 && !error ? (
        <Plot
          label="Weights against L1"
          x={{ title: "L1 penalty", log: true, domain: [weakest, strongest] }}
          y={{
            title: "Weight per standard deviation",
            domain: niceDomain(bounds(lines.flatMap(({ ys }) => ys))),
          }}
          tooltip={tooltip}
        >
          <Rule y={0} stroke={{ ...REFERENCE, dash: undefined }} />
          {isInView && <Rule x={inUse} />}
          {lines.toReversed().map(({ key, text, ...line }) => (
            <Trail key={key} name={text} {...line} />
          ))}
          <Labels labels={lines.slice(0, NAMED)} />
        </Plot>
      ) : (
        <NoPlot>{error ?? (progress === null && value ? "Every weight is 0." : "Solving…")}</NoPlot>
      )}
    </Figure>
  );
}
