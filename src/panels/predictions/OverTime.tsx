import { bisectCenter } from "d3-array";
import { memo, type ReactNode, useMemo } from "react";
import { usePredicting, useTrack } from "../../connected/examples";
import { formatCount, formatFigure, sentences } from "../../math/format";
import { bounds, pick } from "../../math/vector";
import { setPosition } from "../../store/edits/view";
import { useSummary, useView } from "../../store/page";
import { niceDomain, type Range } from "../../ui/chart/axis";
import { Figure, Reading } from "../../ui/chart/Figure";
import { Plot } from "../../ui/chart/Plot";
import { pointsWithin, Series, THINNED_ABOVE, THINNED_NOTE, type Track } from "../../ui/chart/Series";
import { ZoomArea, ZoomButtons, type Zooming } from "../../ui/chart/Zoom";
import { useSteady } from "../../ui/motion";
import { NEUTRAL, type Stroke } from "../../ui/strokes";
import { describePlace } from "../../ui/time-text";
import { clippedNote, type RunLayerProps, type ViewProps, valueRange } from "./view";

/** A long series opens on a stretch short enough to see each step in. */
const OPENING_POINTS = 96;
const SHOWN_WHOLE = 300;
const ACTUAL: Stroke = { ...NEUTRAL, width: 3, opacity: 0.6 };

export function OverTime({ figure, examples, runs, target, notes }: ViewProps): ReactNode {
  const { track, axisFor } = useTrack(examples);
  const { clock } = useSummary();
  const { places } = track;
  const { order } = examples;
  const actual = useMemo(() => pick(examples.actual, examples.order), [examples]);
  const span = useView((view) => view.span);
  const setChosen = (range: Range | null): void => setPosition({ span: range ?? "all" });

  const whole = axisFor().domain;
  const opening: Range | null =
    places.length > SHOWN_WHOLE && places[0] < places[OPENING_POINTS]
      ? [places[0], places[OPENING_POINTS - 1]]
      : null;
  const range = span === "all" ? null : span && span[1] > whole[0] && span[0] < whole[1] ? span : opening;
  const zooming: Zooming = { whole, range, narrowest: Math.max(2, 3 * track.gap), onChange: setChosen };
  const [first, end] = pointsWithin(track, range ?? whole);
  const ranges = runs.map(({ name, result }) => ({
    name,
    range: bounds(pick(result.predictions, order.subarray(first, end))),
  }));
  // Predictions stretch the axis, but only as far as the actual values ever go.
  const [lowest, highest] = useMemo(() => bounds(actual), [actual]);
  const reached = ranges.flatMap((run) => run.range.map((end) => Math.max(lowest, Math.min(highest, end))));
  const domain = useSteady(
    niceDomain(
      valueRange(
        lowest > highest ? [lowest, highest] : bounds([...bounds(actual, first, end), ...reached]),
        runs,
      ),
    ),
  );

  const readings = (place: number): ReactNode => {
    const k = order[bisectCenter(places, place)];
    return (
      <table>
        <caption>{describePlace(examples, k, clock)}</caption>
        <tbody>
          <Reading name="Actual" stroke={ACTUAL} values={[formatFigure(examples.actual[k])]} />
          {runs.map(({ id, name, stroke, result }) => (
            <Reading key={id} name={name} stroke={stroke} values={[formatFigure(result.predictions[k])]} />
          ))}
        </tbody>
      </table>
    );
  };
  const note = (
    <>
      {range && (
        <>
          {`${formatCount(end - first)} of ${formatCount(places.length)} shown. `}
          <button type="button" className="link" onClick={() => setChosen(null)}>
            Show all
          </button>
          {". "}
        </>
      )}
      {sentences([
        ...notes,
        clippedNote(ranges, domain),
        end - first > THINNED_ABOVE && THINNED_NOTE,
        places.length < examples.actual.length && "Rows with no time are not drawn.",
      ])}
    </>
  );
  return (
    <Figure
      {...figure}
      legend={[{ name: "Actual", stroke: ACTUAL }, ...runs]}
      note={note}
      zoom={<ZoomButtons {...zooming} />}
    >
      <Plot
        label="Actual and predicted values in order"
        x={axisFor(range)}
        y={{ title: target, domain }}
        tooltip={readings}
      >
        <Series track={track} values={actual} stroke={ACTUAL} name="Actual" />
        {runs.map(({ id, name, stroke }) => (
          <Predicted key={id} id={id} name={name} stroke={stroke} track={track} examples={examples} />
        ))}
        <ZoomArea {...zooming} />
      </Plot>
    </Figure>
  );
}

const Predicted = memo(function Predicted({
  id,
  name,
  stroke,
  track,
  examples,
}: RunLayerProps & { track: Track }): ReactNode {
  const snapshot = usePredicting(id, examples);
  if (!snapshot) return null;
  const values = pick(snapshot.predictions, examples.order);
  return <Series track={track} values={values} stroke={{ ...stroke, width: 1.5 }} name={name} />;
});
