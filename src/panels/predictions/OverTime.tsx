import { bisectCenter } from "d3-array";
import { memo, type ReactNode, useMemo } from "react";
import { usePredicting, useTrack } from "../../connected/examples";
import { formatCount, formatFigure, sentences } from "../../math/format";
import { bounds, pick } from "../../math/vector";
import { describeAnswer } from "../../problem/describe";
import { classesOf, outputsFor } from "../../problem/model";
import { setPosition } from "../../store/edits/view";
import { useSummary, useView } from "../../store/page";
import { chosenOf } from "../../training/targets/outcomes";
import { type Axis, niceDomain, type Range } from "../../ui/chart/axis";
import type { Turn } from "../../ui/chart/Beads";
import { Reading } from "../../ui/chart/Figure";
import { type Label, Labels } from "../../ui/chart/Labels";
import { Cropped } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import {
  drawnPoints,
  pointsWithin,
  Series,
  THINNED_ABOVE,
  THINNED_NOTE,
  type Track,
} from "../../ui/chart/Series";
import { ZoomArea, ZoomButtons, type Zooming } from "../../ui/chart/Zoom";
import { LinkButton } from "../../ui/fields/controls";
import { useSteady } from "../../ui/motion";
import { NEUTRAL, type Stroke } from "../../ui/strokes";
import { describePlace } from "../../ui/time-text";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";
import { clippedNote, type RunLayerProps, type View, type ViewProps, valueRange } from "./view";

/** A long series opens on a stretch short enough to see each step in. */
const OPENING_POINTS = 96;
const SHOWN_WHOLE = 300;
const ACTUAL: Stroke = { ...NEUTRAL, width: 1.25 };

export const OVER_TIME: View = {
  nameFor: ({ axis }) => (axis === "time" ? "Over time" : "In order"),
  Plot: OverTime,
  Note,
  Zoom: ({ examples }) => <ZoomButtons {...useStretch(examples).zooming} />,
};

/** Among several classes, the line is of the likeliest. */
const heightsOf = (predictions: Float64Array, examples: ShownExamples): Float64Array =>
  classesOf(examples) ? chosenOf(predictions, outputsFor(examples)) : predictions;

/** The part of the series that is in view. */
function useStretch(examples: ShownExamples): { track: Track; x: Axis; zooming: Zooming; within: Range } {
  const { track, axisFor } = useTrack(examples);
  const { places } = track;
  const span = useView((view) => view.span);
  const whole = axisFor().domain;
  const opening: Range | null =
    places.length > SHOWN_WHOLE && places[0] < places[OPENING_POINTS]
      ? [places[0], places[OPENING_POINTS - 1]]
      : null;
  const range = span === "all" ? null : span && span[1] > whole[0] && span[0] < whole[1] ? span : opening;
  const onChange = (chosen: Range | null): void => setPosition({ span: chosen ?? "all" });
  return {
    track,
    x: axisFor(range),
    zooming: { whole, range, narrowest: Math.max(2, 3 * track.gap), onChange },
    within: pointsWithin(track, range ?? whole),
  };
}

/** The vertical axis for a stretch, and each run's predictions within it. */
function useHeights(
  { examples, runs }: ViewProps,
  [first, end]: Range,
): { actual: Float64Array; predicted: Float64Array[]; domain: Range } {
  const actual = useMemo(() => pick(examples.actual, examples.order), [examples]);
  const predicted = runs.map(({ result }) =>
    pick(heightsOf(result.predictions, examples), examples.order.subarray(first, end)),
  );
  // Predictions stretch the axis, but only as far as the actual values ever go.
  const [lowest, highest] = useMemo(() => bounds(actual), [actual]);
  const reached = predicted.flatMap((values) =>
    bounds(values).map((end) => Math.max(lowest, Math.min(highest, end))),
  );
  const range: Range =
    lowest > highest ? [lowest, highest] : bounds([...bounds(actual, first, end), ...reached]);
  const classes = classesOf(examples);
  const domain: Range = classes
    ? [-0.5, classes.length - 0.5]
    : examples.labels
      ? [0, 1]
      : niceDomain(valueRange(range, runs));
  return { actual, predicted, domain: useSteady(domain) };
}

function OverTime(props: ViewProps): ReactNode {
  const { examples, runs, target } = props;
  const { track, x, zooming, within } = useStretch(examples);
  const { actual, predicted, domain } = useHeights(props, within);
  const { clock } = useSummary();

  const names = classesOf(examples);
  const written = (height: number): string => names?.[height] ?? formatFigure(height);
  const readings = (place: number): ReactNode => {
    const k = examples.order[bisectCenter(track.places, place)];
    return (
      <table>
        <caption>{describePlace(examples, k, clock)}</caption>
        <tbody>
          <Reading
            name="Actual"
            stroke={ACTUAL}
            values={[describeAnswer(examples.actual[k], examples.labels)]}
          />
          {runs.map(({ id, name, stroke, result }) => (
            <Reading
              key={id}
              name={name}
              stroke={stroke}
              values={[written(heightsOf(result.predictions, examples)[k])]}
            />
          ))}
        </tbody>
      </table>
    );
  };
  const places = track.places.subarray(...within);
  const labelled = (key: Label["key"], text: string, stroke: Stroke, values: Float64Array): Label => ({
    key,
    text,
    stroke,
    hasSample: true,
    ...drawnPoints({ ...track, places }, values, x.domain),
  });
  return (
    <Plot
      label="Actual and predicted values in order"
      x={x}
      y={{ title: target, domain, names }}
      tooltip={readings}
    >
      <Cropped>
        <Series track={track} values={actual} stroke={ACTUAL} name="Actual" filled />
        {runs.map(({ result, ...run }, index) => (
          <Predicted
            key={run.id}
            {...run}
            track={track}
            examples={examples}
            index={index}
            count={runs.length}
          />
        ))}
      </Cropped>
      <Labels
        labels={[
          labelled("actual", "Actual", ACTUAL, actual.subarray(...within)),
          ...runs.map(({ id, name, stroke }, k) => labelled(id, name, stroke, predicted[k])),
        ]}
      />
      <ZoomArea {...zooming} />
    </Plot>
  );
}

const Predicted = memo(function Predicted({
  id,
  name,
  stroke,
  track,
  examples,
  ...turn
}: RunLayerProps & Turn & { track: Track }): ReactNode {
  const snapshot = usePredicting(id, examples);
  if (!snapshot) return null;
  const values = pick(heightsOf(snapshot.predictions, examples), examples.order);
  return <Series track={track} values={values} stroke={{ ...stroke, width: 2.5 }} name={name} turn={turn} />;
});

function Note(props: ViewProps): ReactNode {
  const { track, zooming, within } = useStretch(props.examples);
  const { predicted, domain } = useHeights(props, within);
  const [shown, all] = [within[1] - within[0], track.places.length];
  const ranges = props.runs.map(({ name }, k) => ({ name, range: bounds(predicted[k]) }));
  const notes = [
    clippedNote(ranges, domain),
    shown > THINNED_ABOVE && THINNED_NOTE,
    all < props.examples.actual.length && "Rows with no time are not drawn.",
    zooming.range !== null && `${formatCount(shown)} of ${formatCount(all)} shown.`,
  ];
  return (
    <>
      <span>{sentences(notes)}</span>{" "}
      {zooming.range && <LinkButton onClick={() => zooming.onChange(null)}>Show all</LinkButton>}
    </>
  );
}
