import { least } from "d3-array";
import { memo, type ReactNode } from "react";
import { useWithUnit } from "../../connected/use-with-unit";
import { formatCount, formatFigure, formatWithin } from "../../math/format";
import { bounds } from "../../math/vector";
import { useProject, useSummary } from "../../store/page";
import { descriptorOf } from "../../training/models/descriptor";
import type { Outlook } from "../../training/outlook/outlook";
import { niceDomain } from "../../ui/chart/axis";
import { Figure, Reading } from "../../ui/chart/Figure";
import { useFrame } from "../../ui/chart/frame";
import { Labels } from "../../ui/chart/Labels";
import { Dot, pixel, Rule, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { Series, trackOf } from "../../ui/chart/Series";
import { NEUTRAL, type Stroke } from "../../ui/strokes";
import { formatTime } from "../../ui/time-text";

/** The outlook is not a run's, so it has none of their colours. */
export const FORECAST: Stroke = { color: "var(--text)" };
const BAND: Stroke = { color: "#858d9947" };
const READINGS: Stroke = { ...NEUTRAL, width: 1.5 };

export const OutlookChart = memo(function OutlookChart({
  outlook: { past, steps },
  progress,
}: {
  outlook: Outlook;
  progress: number | null;
}): ReactNode {
  const { clock } = useSummary();
  const target = useWithUnit()(useProject(({ experiment }) => experiment.problem.target));
  const { isLinear, name } = descriptorOf(useProject(({ experiment }) => experiment.model));
  const [xs, ys, lows, highs] = (["place", "value", "low", "high"] as const).map((key) =>
    steps.map((step) => step[key]),
  );
  const [start, last] = [past.places[past.places.length - 1], steps[steps.length - 1]];

  function tooltip(x: number): ReactNode {
    const places = [...past.places, ...xs];
    const k = least(places.keys(), (each) => Math.abs(places[each] - x)) ?? 0;
    const step = steps[k - past.places.length];
    return (
      <table>
        <caption>{clock ? formatTime(places[k], clock) : `Row ${formatCount(places[k])}`}</caption>
        <tbody>
          {step ? (
            <>
              <Reading
                name="Forecast"
                stroke={FORECAST}
                values={[formatWithin(step.value, step.high - step.low)]}
              />
              <Reading
                name="80% band"
                stroke={BAND}
                values={[
                  [step.low, step.high].map((end) => formatWithin(end, step.high - step.low)).join(" to "),
                ]}
              />
            </>
          ) : (
            <Reading name="Reading" stroke={READINGS} values={[formatFigure(past.values[k])]} />
          )}
        </tbody>
      </table>
    );
  }

  return (
    <Figure
      title="Outlook"
      progress={progress}
      labelled
      legend={[
        { name: "Readings", stroke: READINGS },
        { name: "Forecast", stroke: FORECAST },
        { name: "80% band", stroke: BAND, mark: "box" },
      ]}
      note={`Each step has a least-squares fit of its own${isLinear ? "" : `, not the ${name}`}. The band is meant to hold 80% of outcomes: it widens after each miss and narrows after each hit.`}
    >
      <Plot
        label="The last readings, then the forecast with its band"
        x={{ title: clock ? "Time" : "Row", clock, whole: !clock, domain: [past.places[0], last.place] }}
        y={{ title: target, domain: niceDomain(bounds([...past.values, ...lows, ...highs])) }}
        tooltip={tooltip}
      >
        <Between xs={xs} lows={lows} highs={highs} />
        <Rule x={start} />
        <Series
          track={trackOf(past.places, clock?.step.workdays ? 5 : 1.5)}
          values={past.values}
          stroke={READINGS}
          name="Readings"
        />
        <Trail xs={xs} ys={ys} stroke={FORECAST} name="Forecast" />
        <Dot x={last.place} y={last.value} color={FORECAST.color} />
        <Labels
          labels={[
            { key: "forecast", text: "Forecast", stroke: FORECAST, xs, ys },
            { key: "band", text: "80% band", stroke: NEUTRAL, isPlain: true, xs, ys: highs },
            { key: "readings", text: "Readings", stroke: READINGS, xs: past.places, ys: past.values },
          ]}
        />
      </Plot>
    </Figure>
  );
});

/** The area between two curves. Its outline gives a single step some width. */
function Between({ xs, lows, highs }: Record<"xs" | "lows" | "highs", number[]>): ReactNode {
  const { x, y } = useFrame();
  const edge = (ys: number[]): string[] => xs.map((place, k) => `${pixel(x(place))} ${pixel(y(ys[k]))}`);
  const d = `M${[...edge(highs), ...edge(lows).reverse()].join("L")}z`;
  return (
    <path
      d={d}
      data-series="80% band"
      fill={BAND.color}
      stroke={BAND.color}
      strokeWidth={xs.length > 1 ? 0 : 10}
    />
  );
}
