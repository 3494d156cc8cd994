import { memo, type ReactNode, useMemo } from "react";
import { useThreshold } from "../../connected/threshold";
import { useWithUnit } from "../../connected/use-with-unit";
import { listed, sentences } from "../../math/format";
import { indicesWhere, pick } from "../../math/vector";
import { nameAnswer } from "../../problem/describe";
import type { Range } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { useFrame } from "../../ui/chart/frame";
import { Labels, type Shape } from "../../ui/chart/Labels";
import { Cropped, pixel } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { NEUTRAL, type Stroke, strokeAttributes, YES } from "../../ui/strokes";
import type { GridAxis, Surface } from "../../worker/jobs/surface-jobs";
import { describeMarks, markOf, useBothSets, useCompanionSubscription } from "./both-sets";
import { gridAround, outlineOfYes } from "./outline";
import { useExactSurface, useRunSurface, useSurfaces } from "./surfaces";
import { EXACT_STROKE, type RunLayerProps, type View, type ViewProps } from "./view";

const ANSWERS = [NEUTRAL, YES];
/** Of the wash where every run says yes. */
const SHADE = 0.13;

export const BOUNDARY: View = {
  nameFor: ({ along, labels }, hasAnswers) =>
    hasAnswers && labels && along.length === 2 ? "Decision boundary" : null,
  showsBothSets: true,
  legendOf: ({ labels }, target) =>
    labels
      ? [
          { name: nameAnswer(labels.yes, target), stroke: YES, mark: "dot" },
          { name: nameAnswer(labels.no, target), stroke: NEUTRAL, mark: "dot" },
        ]
      : [],
  Plot: Boundary,
  Note,
};

/** The part of a surface's boundary that is in view, with a NaN wherever it leaves. */
function edgeOf(surface: Surface, ranges: Range[], threshold: number): Shape {
  const isInView = (point: number[]): boolean =>
    point.every((value, axis) => value >= ranges[axis][0] && value <= ranges[axis][1]);
  const gap = [NaN, NaN];
  const points = outlineOfYes(surface, threshold).flatMap((ring) => [
    ...ring.map((at) => (isInView(at) ? at : gap)),
    gap,
  ]);
  return { xs: points.map(([x]) => x), ys: points.map(([, y]) => y) };
}

/** With two features: the examples by their answer, and the line at which each run changes its own. */
function Boundary({ examples, runs }: ViewProps): ReactNode {
  useCompanionSubscription(examples);
  const { sets, along } = useBothSets(examples);
  const withUnit = useWithUnit();
  const threshold = useThreshold();
  const [x, y] = along.map((domain, axis) => ({ title: withUnit(examples.along[axis].label), domain }));
  const grid = useMemo(() => gridAround(along), [along]);
  const clouds = useMemo(
    () =>
      sets.flatMap((set) =>
        ANSWERS.map(({ color }, answer) => {
          const chosen = indicesWhere(set.actual.length, (k) => set.actual[k] === answer);
          const [xs, ys] = set.along.map(({ values }) => pick(values, chosen));
          return { xs, ys, color, ...markOf(set), size: 1 };
        }),
      ),
    [sets],
  );
  const exact = useExactSurface(examples, grid);
  const labels = [
    ...useSurfaces(runs, grid).map(({ id, name, stroke, result }) => ({
      key: id,
      text: name,
      stroke,
      ...edgeOf(result, along, threshold),
    })),
    ...(exact
      ? [
          {
            key: "best",
            text: exact.name,
            stroke: EXACT_STROKE,
            isPlain: true,
            ...edgeOf(exact.surface, along, threshold),
          },
        ]
      : []),
  ];
  return (
    <Plot label="The examples and each run’s decision boundary" x={x} y={y}>
      {clouds.map((cloud, k) => (
        <Cloud key={k} {...cloud} />
      ))}
      <Cropped>
        {exact && <Outline {...exact} stroke={EXACT_STROKE} shade={0} />}
        {runs.map(({ result, ...run }) => (
          <RunOutline key={run.id} {...run} examples={examples} grid={grid} shade={SHADE / runs.length} />
        ))}
      </Cropped>
      <Labels labels={labels} scattered={clouds.filter(({ xs }) => xs.length > 0)} />
    </Plot>
  );
}

const RunOutline = memo(function RunOutline({
  id,
  examples,
  grid,
  stroke,
  ...props
}: RunLayerProps & { grid: GridAxis[]; shade: number }): ReactNode {
  const surface = useRunSurface(id, examples, grid);
  return surface && <Outline {...props} surface={surface} stroke={stroke} width={2.5} />;
});

interface OutlineProps {
  name: string;
  surface: Surface;
  stroke: Stroke;
  width?: number;
  shade: number;
}

const Outline = memo(function Outline({ name, surface, stroke, width, shade }: OutlineProps): ReactNode {
  const { x, y, scale } = useFrame();
  const threshold = useThreshold();
  const d = outlineOfYes(surface, threshold)
    .map((ring) => `M${ring.map(([a, b]) => `${pixel(x(a))} ${pixel(y(b))}`).join("L")}Z`)
    .join("");
  return (
    <path
      d={d}
      data-series={name}
      {...strokeAttributes({ width, ...stroke }, scale)}
      strokeLinejoin="round"
      fill={YES.color}
      fillOpacity={shade}
      fillRule="evenodd"
    />
  );
});

function Note({ examples, runs }: ViewProps): ReactNode {
  const { sets, along } = useBothSets(examples);
  const threshold = useThreshold();
  const unbounded = useSurfaces(runs, gridAround(along))
    .filter(({ result: { predictions } }) =>
      predictions.every((p) => p > threshold === predictions[0] > threshold),
    )
    .map(({ name }) => name);
  const notes = [
    describeMarks(sets),
    unbounded.length > 0 ? `No boundary in view: ${listed(unbounded)}.` : "Shaded: predicted yes.",
  ];
  return <span>{sentences(notes)}</span>;
}
