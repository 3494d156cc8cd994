import { median } from "d3-array";
import { memo, type ReactNode, useMemo } from "react";
import { useShownTarget } from "../../connected/examples";
import { useSelectedLabel } from "../../connected/RunPicker";
import { useThreshold } from "../../connected/threshold";
import { useWithUnit } from "../../connected/use-with-unit";
import { listed, sentences } from "../../math/format";
import { indicesWhere, pick } from "../../math/vector";
import { nameAnswer } from "../../problem/describe";
import { classesOf, outputsFor } from "../../problem/model";
import { chosenOf } from "../../training/targets/outcomes";
import type { Range } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { useFrame } from "../../ui/chart/frame";
import { type Label, Labels, type Shape } from "../../ui/chart/Labels";
import { Cropped, pixel } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { type Stroke, strokeAttributes } from "../../ui/strokes";
import { Verbatim } from "../../ui/Verbatim";
import type { GridAxis, Surface } from "../../worker/jobs/grid-jobs";
import { describeMarks, markOf, useBothSets, useCompanionSubscription } from "./both-sets";
import { useExactSurface, useRunSurface, useSurfaces } from "./grids";
import { gridAround, regionsOf, stretchesOf } from "./outline";
import {
  answerStroke,
  EXACT_STROKE,
  legendOfAnswers,
  type RunLayerProps,
  type View,
  type ViewProps,
} from "./view";

/** The opacity of the wash over a run's answers. */
const SHADE = 0.15;

const MOST_NAMED = 12;

export const BOUNDARY: View = {
  nameFor: ({ along, labels }, hasAnswers) =>
    hasAnswers && labels && along.length === 2 ? "Decision boundary" : null,
  showsBothSets: true,
  legendOf: legendOfAnswers,
  Plot: Boundary,
  Note,
};

/** The part of a surface's boundary that is in view, with a NaN wherever it leaves. */
function edgeOf(surface: Surface, ranges: Range[], threshold: number): Shape {
  const isInView = (point: number[]): boolean =>
    point.every((value, axis) => value >= ranges[axis][0] && value <= ranges[axis][1]);
  const points = regionsOf(surface, threshold)
    .flatMap(({ borders }) => borders.flatMap((line) => stretchesOf(line, isInView)))
    .flatMap((line) => [...line, [NaN, NaN]]);
  return { xs: points.map(([x]) => x), ys: points.map(([, y]) => y) };
}

/** The selected run, as in a network's diagram. If that one is not drawn, the first that is. */
function useShadedRun(runs: ViewProps["runs"]): ViewProps["runs"][number] | undefined {
  const selected = useSelectedLabel();
  const drawn = runs.filter(({ result }) => !result.diverged);
  return drawn.find(({ id }) => id === selected?.id) ?? drawn.at(0);
}

/** With two features: the examples by their answer, and the line at which each run changes its own. */
function Boundary({ examples, runs }: ViewProps): ReactNode {
  useCompanionSubscription(examples);
  const { sets, along } = useBothSets(examples);
  const withUnit = useWithUnit();
  const threshold = useThreshold();
  const outputs = outputsFor(examples);
  const target = useShownTarget();
  const shaded = useShadedRun(runs)?.id;
  const [x, y] = along.map((domain, axis) => ({ title: withUnit(examples.along[axis].label), domain }));
  const grid = useMemo(() => gridAround(along, outputs), [along, outputs]);
  const clouds = useMemo(
    () =>
      sets.flatMap((set) =>
        (set.labels?.names ?? []).map((_, answer) => {
          const chosen = indicesWhere(set.actual.length, (k) => set.actual[k] === answer);
          const [xs, ys] = set.along.map(({ values }) => pick(values, chosen));
          return { xs, ys, color: answerStroke(set, answer).color, ...markOf(set), size: 1 };
        }),
      ),
    [sets],
  );
  const exact = useExactSurface(examples, grid);
  // Colour alone would not tell many classes apart, so each is named beside the middle of its examples.
  const names = useMemo(
    () =>
      (classesOf(examples) ?? []).flatMap((name, answer): Label[] => {
        const { xs, ys, color } = clouds[answer];
        const [x, y] = [median(xs), median(ys)];
        if (x === undefined || y === undefined || outputs > MOST_NAMED) return [];
        return [
          { key: `class ${answer}`, text: nameAnswer(name, target), stroke: { color }, xs: [x], ys: [y] },
        ];
      }),
    [examples, clouds, outputs, target],
  );
  const labels = [
    ...names,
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
      {clouds.map((cloud, k) => cloud.xs.length > 0 && <Cloud key={k} {...cloud} />)}
      <Cropped>
        {exact && <Outline {...exact} examples={examples} stroke={EXACT_STROKE} shade={0} />}
        {runs.map(({ result, ...run }) => (
          <RunOutline
            key={run.id}
            {...run}
            examples={examples}
            grid={grid}
            shade={run.id === shaded ? SHADE : 0}
          />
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
  return surface && <Outline {...props} examples={examples} surface={surface} stroke={stroke} width={2.5} />;
});

interface OutlineProps extends Pick<ViewProps, "examples"> {
  name: string;
  surface: Surface;
  stroke: Stroke;
  width?: number;
  shade: number;
}

const Outline = memo(function Outline({
  name,
  examples,
  surface,
  stroke,
  width,
  shade,
}: OutlineProps): ReactNode {
  const { x, y, scale } = useFrame();
  const threshold = useThreshold();
  const regions = regionsOf(surface, threshold);
  const pathOf = (lines: number[][][]): string =>
    lines.map((line) => `M${line.map(([a, b]) => `${pixel(x(a))} ${pixel(y(b))}`).join("L")}`).join("");
  return (
    <>
      {shade > 0 &&
        regions.map(({ answer, rings }) => (
          <path
            key={answer}
            d={pathOf(rings)}
            data-region={examples.labels?.names[answer]}
            fill={answerStroke(examples, answer).color}
            fillOpacity={shade}
            fillRule="evenodd"
          />
        ))}
      <path
        d={pathOf(regions.flatMap(({ borders }) => borders))}
        data-series={name}
        {...strokeAttributes({ width, ...stroke }, scale)}
        strokeLinejoin="round"
      />
    </>
  );
});

function Note({ examples, runs }: ViewProps): ReactNode {
  const { sets, along } = useBothSets(examples);
  const threshold = useThreshold();
  const outputs = outputsFor(examples);
  const unbounded = useSurfaces(runs, gridAround(along, outputs))
    .filter(({ result }) => new Set(chosenOf(result.predictions, outputs, threshold + 1e-12)).size === 1)
    .map(({ name }) => name);
  const shaded = useShadedRun(runs);
  const answer =
    outputs > 1 ? (
      "each class"
    ) : (
      <>
        “<Verbatim>{examples.labels?.names[1]}</Verbatim>”
      </>
    );
  return (
    <span>
      {sentences([describeMarks(sets), unbounded.length > 0 && `No boundary in view: ${listed(unbounded)}.`])}{" "}
      {shaded && (
        <>
          Shaded: where <Verbatim>{shaded.name}</Verbatim> predicts {answer}.
        </>
      )}
    </span>
  );
}
