import type { ReactNode } from "react";
import { type ShownRun, useShownRuns } from "../../connected/runs";
import { formatCount, formatFigure, formatNumber } from "../../math/format";
import { bounds } from "../../math/vector";
import { editRuns, useSurface } from "../../store/page";
import { useValue } from "../../store/results/results";
import { resultIn } from "../../store/results/subscriptions";
import { useThrottled } from "../../store/results/throttled";
import { betterThan, type Outcome, type RateTrial } from "../../training/sweep";
import { niceDomain } from "../../ui/chart/axis";
import { Figure, type LegendItem } from "../../ui/chart/Figure";
import { Dot, Rule, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { Button } from "../../ui/fields/controls";
import { Swatch } from "../../ui/Swatch";
import { NEUTRAL, REFERENCE } from "../../ui/strokes";
import { heightAxis, lossAxis } from "./final-axis";
import { atRate, useSweeps } from "./sweeps";
import "./sweep.css";

const adopt = (rate: number | "auto", ids: number[]): void => editRuns(ids, (run) => atRate(run, rate));

function describe({ loss, arrival }: Outcome): string {
  if (loss === Infinity) return "diverged";
  return `loss ${formatFigure(loss)}${arrival < Infinity ? ` · arrives at epoch ${formatCount(arrival)}` : ""}`;
}

export function SweepTab(): ReactNode {
  const runs = useShownRuns();
  const { sweeps, rates, progress, isDone } = useSweeps(runs);
  const best = useValue("best")?.loss;
  const start = useThrottled(({ results }) =>
    Math.max(...runs.map(({ id }) => resultIn(results, "curve", id).value?.start ?? -Infinity)),
  );
  const line = useThrottled(({ results }) => resultIn(results, "curve", runs.at(0)?.id).value?.arrival?.line);
  const isSurface = useSurface() !== undefined;
  if (runs.length === 0) return <p className="muted">Add or show a run to try it at every rate.</p>;
  const trials = sweeps.flatMap((sweep) => sweep.trials);
  const [lowest] = bounds(trials.map(({ loss }) => loss));
  const { heightOf, axis, floor } = isSurface
    ? heightAxis(best, line, lowest, start)
    : lossAxis(best, lowest, start);
  const arrivals = trials.map(({ arrival }) => Math.max(1, arrival)).filter(Number.isFinite);
  const epochs = niceDomain([Math.min(...arrivals) / 1.5, 2 * Math.max(...arrivals)], true);
  const x = { title: "Learning rate", domain: niceDomain(bounds(rates), true), log: true };
  const legend: LegendItem[] = [...runs, { name: "Rate in use", stroke: NEUTRAL, mark: "dot" }];
  const curves = (heightOf: (outcome: Outcome) => number, top: number): ReactNode =>
    sweeps.map((sweep) => <SweepCurve key={sweep.id} {...sweep} heightOf={heightOf} top={top} />);
  return (
    <div className="stack">
      <div className="sweeps">
        <Figure
          title="Final loss against learning rate"
          guide="sweep"
          legend={floor === undefined ? legend : [...legend, { name: floor.name, stroke: REFERENCE }]}
          note={
            <>
              Each small point is a whole run at that rate. Hollow points diverged or ended above the chart.{" "}
              <span data-screen-only>Click a point to use its rate.</span>
            </>
          }
          progress={progress}
        >
          <Plot label="Final training loss at each learning rate" x={x} y={axis}>
            {floor !== undefined && <Rule y={floor.at} />}
            {curves(({ loss }) => heightOf(loss), axis.domain[1])}
          </Plot>
        </Figure>
        {arrivals.length > 0 && (
          <Figure
            title="Arrival against learning rate"
            legend={legend}
            note="The best rate is the one that reaches the finish line soonest, and stays. Hollow points do not arrive."
          >
            <Plot
              label="Epoch of arrival at each learning rate"
              x={x}
              y={{ title: "Epochs to the finish line", domain: epochs, log: true }}
            >
              {curves(({ arrival }) => Math.max(1, arrival), epochs[1])}
            </Plot>
          </Figure>
        )}
      </div>
      <div className="row">
        {isDone && sweeps.map((sweep) => <Offer key={sweep.id} {...sweep} />)}
        <Button
          className="push"
          data-guide="tune-all"
          onClick={() =>
            adopt(
              "auto",
              runs.map(({ id }) => id),
            )
          }
        >
          Tune every run
        </Button>
      </div>
    </div>
  );
}

/** How a run did at the rate in use, once it is over. */
function useOwnOutcome(id: number): Outcome | null {
  const curve = useValue("curve", id);
  if (!curve || curve.status === "training") return null;
  return {
    rate: curve.stages[curve.stages.length - 1].rate,
    loss: curve.status === "diverged" ? Infinity : curve.final,
    arrival: curve.arrival?.epoch ?? Infinity,
  };
}

function Offer({ id, name, stroke, trials }: ShownRun & { trials: RateTrial[] }): ReactNode {
  const own = useOwnOutcome(id);
  if (!own) return null;
  const better = betterThan(own, trials);
  return better ? (
    <Button onClick={() => adopt(better.rate, [id])}>
      <Swatch stroke={stroke} /> Use {formatNumber(better.rate)} for {name} ({describe(better)})
    </Button>
  ) : (
    <span className="muted">
      <Swatch stroke={stroke} /> No better rate found for {name}.
    </span>
  );
}

interface CurveProps extends ShownRun {
  trials: RateTrial[];
  heightOf(outcome: Outcome): number;
  top: number;
}

function SweepCurve({ id, name, stroke, trials, heightOf, top }: CurveProps): ReactNode {
  const shown = (outcome: Outcome): number => (heightOf(outcome) < top ? heightOf(outcome) : top);
  return (
    <>
      <Trail
        name={name}
        xs={trials.map(({ rate }) => rate)}
        ys={trials.map(shown)}
        stroke={{ ...stroke, width: 1.5 }}
      />
      {trials.map((trial) => (
        <Dot
          key={trial.rate}
          x={trial.rate}
          y={shown(trial)}
          color={stroke.color}
          radius={3}
          hollow={heightOf(trial) > top}
          label={`${name} at rate ${formatNumber(trial.rate)}: ${describe(trial)}`}
          onClick={() => adopt(trial.rate, [id])}
        />
      ))}
      <RateInUse id={id} color={stroke.color} shown={shown} />
    </>
  );
}

function RateInUse({
  id,
  color,
  shown,
}: {
  id: number;
  color: string;
  shown(outcome: Outcome): number;
}): ReactNode {
  const own = useOwnOutcome(id);
  return own && <Dot x={own.rate} y={shown(own)} color={color} radius={7} />;
}
