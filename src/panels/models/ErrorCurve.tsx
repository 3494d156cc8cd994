import type { ReactNode } from "react";
import { useWithUnit } from "../../connected/use-with-unit";
import { formatFigure, formatNumber } from "../../math/format";
import { bounds } from "../../math/vector";
import { SET_LABELS } from "../../problem/describe";
import type { SetScores } from "../../problem/model";
import { SET_NAMES, type SetName } from "../../problem/problem";
import type { Result } from "../../store/results/subscriptions";
import { tuningMetric } from "../../training/penalties/metric";
import { type Axis, niceDomain } from "../../ui/chart/axis";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { Labels, type Shape } from "../../ui/chart/Labels";
import { Dot, Rule, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { INK, NEUTRAL, REFERENCE, type Stroke } from "../../ui/strokes";
import type { Overview } from "../../worker/jobs/problem-jobs";

const STROKES: Record<SetName, Stroke> = {
  train: INK,
  validation: { color: "var(--bad)", dash: "6 3" },
  test: { ...NEUTRAL, dash: "2 3" },
};

const CROSS_VALIDATION: Stroke = { color: "var(--accent)", width: 2.5 };

/** An error this many times above or below the usual one would flatten the rest. */
const FAR = 30;

interface Props extends Pick<Result<unknown>, "progress" | "error"> {
  overview: Overview;
  /** The setting that varies, as it stands within a sentence. */
  setting: string;
  x: Omit<Axis, "domain">;
  /** A point without scores leaves a gap. */
  points: { at: number; scores: SetScores | null; crossValidated?: number }[];
  /** Where the cross-validated error is lowest. */
  best?: number | null;
  inUse: number | null;
  note: string;
  guide: string;
  onChoose(at: number): void;
}

const Lowest = ({ x, y, avoid }: { x: number; y: number; avoid: Shape[] }): ReactNode => (
  <>
    <Dot x={x} y={y} color={CROSS_VALIDATION.color} radius={6} />
    <Labels
      labels={[
        {
          key: "best",
          text: `best: ${formatNumber(x)}`,
          xs: [x],
          ys: [y],
          stroke: CROSS_VALIDATION,
          clearance: 6,
        },
      ]}
      avoid={avoid}
    />
  </>
);

/** Each set's error against a setting. A click on a point adopts its value. */
export function ErrorCurve({
  overview,
  setting,
  x,
  points,
  best,
  inUse,
  note,
  guide,
  progress,
  error,
  onChoose,
}: Props): ReactNode {
  const { key, label } = tuningMetric(overview.target);
  const measure = label[0].toUpperCase() + label.slice(1);
  const target = useWithUnit()(overview.setup.problem.target);
  const xs = points.map(({ at }) => at);
  const [first, last] = bounds(xs);
  const ofSets = SET_NAMES.filter((set) => points.some(({ scores }) => scores?.[set])).map((set) => ({
    name: SET_LABELS[set],
    stroke: STROKES[set],
    ys: points.map(({ scores }) => scores?.[set]?.[key] ?? NaN),
  }));
  const crossValidated = points.map(({ crossValidated = NaN }) =>
    crossValidated < Infinity ? crossValidated : NaN,
  );
  const lines = crossValidated.some(Number.isFinite)
    ? [...ofSets, { name: "Cross-validation", stroke: CROSS_VALIDATION, ys: crossValidated }]
    : ofSets;
  const lowest = points.find(({ at }) => at === best);
  const errors = lines
    .flatMap(({ ys }) => ys)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const usual = errors[errors.length >> 1];
  const near = errors.filter((each) => usual === 0 || (each > usual / FAR && each < usual * FAR));
  // A logarithmic axis has no place for a perfect fit.
  const log = near[0] > 0;
  const domain = niceDomain(bounds(near), log);
  const within = (y: number): number => Math.max(domain[0], Math.min(domain[1], y));
  const isCut = errors.some((each) => within(each) !== each);
  return (
    <Figure
      title={`${measure} against ${setting}`}
      guide={guide}
      legend={inUse === null ? lines : [...lines, { name: "In use", stroke: REFERENCE }]}
      note={`${note}${isCut ? " Hollow points lie beyond the axis." : ""}`}
      actions={errors.length > 0 && "Click a point to use it."}
      progress={progress}
    >
      {points.length > 1 && errors.length > 0 && !error ? (
        <Plot
          label={`${measure} against ${setting}`}
          x={{ ...x, domain: x.log ? [first / 1.3, last * 1.3] : [first - 0.5, last + 0.5] }}
          y={{ title: overview.target.labels ? measure : `${measure} of ${target}`, domain, log }}
        >
          {inUse !== null && <Rule x={inUse} />}
          {lines.map(({ name, stroke, ys }) => (
            <g key={name}>
              <Trail name={name} xs={xs} ys={ys.map(within)} stroke={stroke} />
              {xs.map((at, k) => (
                <Dot
                  key={at}
                  x={at}
                  y={within(ys[k])}
                  color={stroke.color}
                  radius={3}
                  hollow={within(ys[k]) !== ys[k]}
                  label={`${setting} ${formatNumber(at)}: ${name.toLowerCase()} ${label} ${formatFigure(ys[k])}`}
                  onClick={() => onChoose(at)}
                />
              ))}
            </g>
          ))}
          {lowest?.crossValidated !== undefined && (
            <Lowest
              x={lowest.at}
              y={within(lowest.crossValidated)}
              avoid={lines.map(({ ys }) => ({ xs, ys: ys.map(within) }))}
            />
          )}
        </Plot>
      ) : (
        <NoPlot>
          {error ?? (progress === null && points.length > 0 ? "There is no curve to draw." : "Solving…")}
        </NoPlot>
      )}
    </Figure>
  );
}
