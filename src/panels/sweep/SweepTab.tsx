import { memo, type ReactNode } from "react";
import { type ShownRun, useShownRuns } from "../../connected/runs";
import { formatFigure, formatNumber } from "../../math/format";
import { bounds } from "../../math/vector";
import { editRuns } from "../../store/page";
import { useResults, useValue } from "../../store/results/results";
import { resultIn } from "../../store/results/subscriptions";
import { type RateTrial, ranked } from "../../training/sweep";
import { niceDomain } from "../../ui/chart/axis";
import { Figure, type LegendItem } from "../../ui/chart/Figure";
import { Dot, Rule, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { Button } from "../../ui/controls";
import { Swatch } from "../../ui/Swatch";
import { NEUTRAL, REFERENCE } from "../../ui/strokes";
import { atRate, useSweeps } from "./sweeps";

const adopt = (rate: number | "auto", ids: number[]): void => editRuns(ids, (run) => atRate(run, rate));

export function SweepTab(): ReactNode {
  const runs = useShownRuns();
  const { sweeps, rates, progress } = useSweeps(runs);
  const best = useValue("best")?.loss;
  const start = useResults((all) =>
    Math.max(0, ...runs.map(({ id }) => resultIn(all, "curve", id).value?.start ?? 0)),
  );
  if (runs.length === 0) return <p className="muted">Add or show a run to try it at every rate.</p>;
  const trials = sweeps.flatMap((sweep) => sweep.trials);
  const [lowest] = bounds(trials.map(({ loss }) => loss));
  const y = niceDomain([Math.min(best ?? Infinity, lowest), 1.5 * start], true);
  const legend: LegendItem[] = [
    ...runs,
    { name: "Rate in use", stroke: NEUTRAL, mark: "dot" },
    ...(best === undefined ? [] : [{ name: "Best possible", stroke: REFERENCE }]),
  ];
  const note = (
    <>
      Each small point is a whole run at that rate. Hollow points along the top diverged or ended above the
      chart. <span data-screen-only>Click a point to use its rate.</span>
    </>
  );
  return (
    <div className="stack">
      <Figure
        title="Final loss against learning rate"
        guide="sweep"
        legend={legend}
        note={note}
        progress={progress}
      >
        <Plot
          label="Final training loss at each learning rate"
          x={{
            title: "Learning rate",
            domain: niceDomain(bounds(rates), true),
            log: true,
          }}
          y={{ title: "Final training loss", domain: y, log: true }}
        >
          {best !== undefined && <Rule y={best} />}
          {sweeps.map((sweep) => (
            <SweepCurve key={sweep.id} {...sweep} top={y[1]} />
          ))}
          {runs.map((run) => (
            <RateInUse key={run.id} {...run} top={y[1]} />
          ))}
        </Plot>
      </Figure>
      <div className="row">
        {sweeps.map(({ id, name, stroke, trials }) => {
          const winner = ranked(trials).at(0);
          return (
            winner && (
              <Button key={id} onClick={() => adopt(winner.rate, [id])}>
                <Swatch stroke={stroke} /> Use {formatNumber(winner.rate)} for {name} (loss{" "}
                {formatFigure(winner.loss)})
              </Button>
            )
          );
        })}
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

const SweepCurve = memo(function SweepCurve({
  id,
  name,
  stroke,
  trials,
  top,
}: ShownRun & { trials: RateTrial[]; top: number }): ReactNode {
  return (
    <>
      <Trail
        name={name}
        xs={trials.map(({ rate }) => rate)}
        ys={trials.map(({ loss }) => Math.min(loss, top))}
        stroke={{ ...stroke, width: 1.5 }}
      />
      {trials.map(({ rate, loss }) => (
        <Dot
          key={rate}
          x={rate}
          y={Math.min(loss, top)}
          color={stroke.color}
          radius={3}
          hollow={loss > top}
          label={`${name} at rate ${formatNumber(rate)}: ${Number.isFinite(loss) ? `loss ${formatFigure(loss)}` : "diverged"}`}
          onClick={() => adopt(rate, [id])}
        />
      ))}
    </>
  );
});

function RateInUse({ id, stroke, top }: ShownRun & { top: number }): ReactNode {
  const curve = useValue("curve", id);
  if (!curve || curve.status === "training") return null;
  return (
    <Dot
      x={curve.stages[curve.stages.length - 1].rate}
      y={curve.final < top ? curve.final : top}
      color={stroke.color}
      radius={7}
    />
  );
}
