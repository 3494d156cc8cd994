import type { ReactNode } from "react";
import { useWithUnit } from "../../connected/use-with-unit";
import { formatFigure, formatNumber } from "../../math/format";
import { bounds } from "../../math/vector";
import { SET_LABELS } from "../../problem/describe";
import { SET_NAMES, type SetName } from "../../problem/problem";
import { editObjective } from "../../store/edits/problem";
import { useJob } from "../../store/results/results";
import { useSetup } from "../../store/results/training";
import { niceDomain } from "../../ui/chart/axis";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { Dot, Rule, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { INK, NEUTRAL, REFERENCE, type Stroke } from "../../ui/strokes";

const STROKES: Record<SetName, Stroke> = {
  train: INK,
  validation: { color: "var(--bad)", dash: "6 3" },
  test: { ...NEUTRAL, dash: "2 3" },
};

export function RidgeChart(): ReactNode {
  const {
    problem,
    objective: { reduction, l2 },
  } = useSetup();
  const { value: points = [], progress, error } = useJob("ridge", { problem, reduction });
  const target = useWithUnit()(problem.target);
  const xs = points.map((point) => point.l2);
  const lines = SET_NAMES.filter((set) => points[0]?.scores[set]).map((set) => ({
    name: SET_LABELS[set],
    stroke: STROKES[set],
    ys: points.map(({ scores }) => scores[set]?.rmse ?? NaN),
  }));
  const rmses = bounds(lines.flatMap(({ ys }) => ys));
  // A logarithmic axis has no place for a perfect fit.
  const log = rmses[0] > 0;
  const legend = l2 > 0 ? [...lines, { name: "L2 in use", stroke: REFERENCE }] : lines;
  const note = (
    <>
      The exact least-squares solution at each penalty. <span data-screen-only>Click a point to use it.</span>
    </>
  );
  return (
    <Figure title="RMSE against L2" guide="ridge" legend={legend} note={note} progress={progress}>
      {points.length > 1 ? (
        <Plot
          label="RMSE at each L2 penalty"
          x={{ title: "L2 penalty", domain: niceDomain(bounds(xs), true), log: true }}
          y={{
            title: `RMSE of ${target}`,
            domain: niceDomain(rmses, log),
            log,
          }}
        >
          {l2 > 0 && <Rule x={l2} />}
          {lines.map(({ name, stroke, ys }) => (
            <g key={name}>
              <Trail name={name} xs={xs} ys={ys} stroke={stroke} />
              {xs.map((x, k) => (
                <Dot
                  key={x}
                  x={x}
                  y={ys[k]}
                  color={stroke.color}
                  radius={3}
                  label={`L2 ${formatNumber(x)}: ${name.toLowerCase()} RMSE ${formatFigure(ys[k])}`}
                  onClick={() => editObjective({ l2: x })}
                />
              ))}
            </g>
          ))}
        </Plot>
      ) : (
        <NoPlot>{error ?? "Solving…"}</NoPlot>
      )}
    </Figure>
  );
}
