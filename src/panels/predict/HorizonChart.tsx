import { mean } from "d3-array";
import { memo, type ReactNode } from "react";
import type { Step } from "../../data/dataset";
import { formatFigure, formatPercent } from "../../math/format";
import { bounds } from "../../math/vector";
import { describeSpan } from "../../problem/describe";
import { useSummary } from "../../store/page";
import type { OutlookStep } from "../../training/outlook/outlook";
import { niceDomain } from "../../ui/chart/axis";
import { Figure, Reading } from "../../ui/chart/Figure";
import { Labels } from "../../ui/chart/Labels";
import { Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { REFERENCE } from "../../ui/strokes";
import { FORECAST } from "./OutlookChart";

const NAIVE = { ...REFERENCE, width: 1.5 };

/** "Hours ahead", or "Steps of 15 minutes ahead" */
function titleOf(step: Step | null): string {
  const one = describeSpan(step, 1);
  return one.startsWith("1 ") ? `${one[2].toUpperCase()}${one.slice(3)}s ahead` : `Steps of ${one} ahead`;
}

/** How far ahead the forecast is worth anything, and whether its band kept its word. */
export const HorizonChart = memo(function HorizonChart({ steps }: { steps: OutlookStep[] }): ReactNode {
  const unit = useSummary().clock?.step ?? null;
  const tried = steps.filter(({ rmse }) => rmse !== undefined);
  if (tried.length === 0)
    return (
      <p className="muted">
        To see how far ahead this is worth anything, set some validation examples aside under Edit.
      </p>
    );
  const xs = tried.map(({ step }) => step);
  const curves = [
    { name: "Forecast", stroke: FORECAST, ys: tried.map(({ rmse = NaN }) => rmse) },
    { name: "Naive guess", stroke: NAIVE, ys: tried.map(({ naiveRmse = NaN }) => naiveRmse) },
  ];
  const [held, heldWhenHigh] = (["coverage", "coverageWhenHigh"] as const).map((key) =>
    formatPercent(mean(tried, (step) => step[key]) ?? NaN),
  );

  const kept = `the band held ${held} of validation outcomes, and ${heldWhenHigh} in the highest third of the forecasts.`;
  // One step makes no curve.
  if (tried.length === 1) {
    const [own, naive] = curves.map(({ ys }) => formatFigure(ys[0]));
    return (
      <p className="muted">{`Validation RMSE is ${own}, against the naive guess’s ${naive}; ${kept}`}</p>
    );
  }

  function tooltip(x: number): ReactNode {
    const k = xs.indexOf(Math.round(x));
    if (k < 0) return null;
    return (
      <table>
        <caption>{`${describeSpan(unit, xs[k])} ahead; the band held ${formatPercent(tried[k].coverage ?? NaN)}`}</caption>
        <tbody>
          {curves.map(({ ys, ...curve }) => (
            <Reading key={curve.name} {...curve} values={[formatFigure(ys[k])]} />
          ))}
        </tbody>
      </table>
    );
  }

  return (
    <Figure title="Error against horizon" labelled legend={curves} note={`Averaged over the steps, ${kept}`}>
      <Plot
        label="Validation RMSE at each horizon"
        x={{
          title: titleOf(unit),
          whole: true,
          domain: [0, Math.max(2, xs[xs.length - 1])],
        }}
        y={{ title: "Validation RMSE", domain: niceDomain([0, bounds(curves.flatMap(({ ys }) => ys))[1]]) }}
        tooltip={tooltip}
      >
        {curves.map((curve) => (
          <Trail key={curve.name} xs={xs} {...curve} />
        ))}
        <Labels labels={curves.map(({ name, ...curve }) => ({ key: name, text: name, xs, ...curve }))} />
      </Plot>
    </Figure>
  );
});
