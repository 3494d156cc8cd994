import { type ReactNode, useMemo } from "react";
import { useShownTarget, useTrack } from "../../connected/examples";
import { useWithUnit } from "../../connected/use-with-unit";
import { formatCount, formatNumber } from "../../math/format";
import { histogramOf } from "../../math/histogram";
import { bounds, difference, pick } from "../../math/vector";
import { niceDomain, type Range } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { Figure, type LegendItem } from "../../ui/chart/Figure";
import { Box, Rule } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { Series, THINNED_ABOVE, THINNED_NOTE } from "../../ui/chart/Series";
import { useSteady } from "../../ui/motion";
import { Term } from "../../ui/overlays/Term";
import type { Errors, ErrorsView } from "./view";

export const RESIDUALS: ErrorsView = {
  hint: (
    <>
      A <Term of="residual">residual</Term> above 0 is a prediction that was too high.
    </>
  ),
  Charts: ResidualCharts,
  useColumns({ examples, predictions }) {
    const residuals = difference(predictions, examples.actual);
    return [
      { heading: "Actual", keys: examples.actual },
      { heading: "Predicted", keys: predictions },
      { heading: "Residual", keys: residuals },
      { heading: "Miss", keys: residuals.map(Math.abs) },
    ];
  },
};

function ResidualCharts({ examples, predictions, run }: Errors & { run: LegendItem }): ReactNode {
  const residuals = useMemo(() => difference(predictions, examples.actual), [predictions, examples]);
  const target = useWithUnit()(useShownTarget());
  const { track, axisFor } = useTrack(examples);
  const { low, high, counts } = histogramOf(
    residuals,
    Math.min(40, 2 * Math.ceil(Math.sqrt(residuals.length))),
  );
  const fitted: Range[] = [
    [Math.min(0, low), Math.max(0, high)],
    bounds(predictions),
    [0, Math.max(...counts)],
  ];
  const domains = useSteady(fitted.map((range) => niceDomain(range)));
  const [residualDomain, predictedDomain, countDomain] = domains;
  const isOff = (k: number): boolean => fitted[k][0] < domains[k][0] || fitted[k][1] > domains[k][1];
  const offNote = (...axes: number[]): string =>
    axes.some(isOff) ? "Partly off the chart until you let go." : "";
  const residual = { title: "Residual", domain: residualDomain };
  const width = (high - low || (residualDomain[1] - residualDomain[0]) / 2) / counts.length;
  return (
    <div className="columns residuals">
      <Figure title="Residuals against prediction" legend={[{ ...run, mark: "dot" }]} note={offNote(0, 1)}>
        <Plot
          label="Residuals against predicted values"
          x={{ title: `Predicted ${target}`, domain: predictedDomain }}
          y={residual}
        >
          <Cloud xs={predictions} ys={residuals} color={run.stroke.color} />
          <Rule y={0} />
        </Plot>
      </Figure>
      <Figure
        title={examples.axis === "time" ? "Residuals over time" : "Residuals in order"}
        legend={[run]}
        note={offNote(0) || (residuals.length > THINNED_ABOVE && THINNED_NOTE)}
      >
        <Plot label="Residuals in order" x={axisFor()} y={residual}>
          <Series
            track={track}
            values={pick(residuals, examples.order)}
            stroke={{ color: run.stroke.color, width: 1 }}
          />
          <Rule y={0} />
        </Plot>
      </Figure>
      <Figure title="Histogram of residuals" legend={[{ ...run, mark: "box" }]} note={offNote(0, 2)}>
        <Plot
          label="Histogram of residuals"
          x={residual}
          y={{ title: "Examples", domain: countDomain, whole: true }}
        >
          {counts.map((count, bin) => {
            const from = low + bin * width;
            return (
              <Box
                key={bin}
                x={[from, from + 0.92 * width]}
                y={[0, count]}
                color={run.stroke.color}
                label={`${formatCount(count)} near ${formatNumber(from + width / 2, 3)}`}
              />
            );
          })}
          <Rule x={0} />
        </Plot>
      </Figure>
    </div>
  );
}
