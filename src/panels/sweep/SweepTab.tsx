import { least } from "d3-array";
import { memo, type ReactNode } from "react";
import type { Run } from "../../experiment/schema";
import { formatFigure, formatNumber } from "../../math/format";
import { bounds } from "../../math/vector";
import { currentExperiment, edit, useProject } from "../../store/project";
import { resultIn, useResults, useValue, useWish } from "../../store/results";
import { requestOf, useSetup } from "../../store/training";
import type { Trial } from "../../training/sweep";
import { niceDomain } from "../../ui/chart/axis";
import { Figure, type LegendItem } from "../../ui/chart/Figure";
import { Dot, Rule, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { Button } from "../../ui/controls";
import { isShown, type ShownRun, useRunResults, useShownRuns } from "../../ui/runs";
import { Swatch } from "../../ui/Swatch";
import { NEUTRAL, REFERENCE } from "../../ui/strokes";

/** The sweep is of a run's last stage, whatever rate that has now. So dragging the rate does not repeat it. */
const atRate = (run: Run, rate: number | "auto"): Run => ({
  ...run,
  stages: run.stages.map((stage, k) => (k === run.stages.length - 1 ? { ...stage, rate } : stage)),
});

function adopt(rate: number | "auto", ids: number[]): void {
  edit({ runs: currentExperiment().runs.map((run) => (ids.includes(run.id) ? atRate(run, rate) : run)) });
}

function Sweeps(): ReactNode {
  const runs = useProject(({ experiment }) => experiment.runs);
  return runs.filter(isShown).map((run) => <Sweep key={run.id} run={run} />);
}

function Sweep({ run }: { run: Run }): null {
  useWish("sweep", { setup: useSetup(), request: requestOf(atRate(run, "auto")) }, run.id);
  return null;
}

export function SweepTab(): ReactNode {
  const runs = useShownRuns();
  const sweeps = useRunResults("sweep", runs);
  const best = useValue("best")?.loss;
  const start = useResults((all) =>
    Math.max(0, ...runs.map(({ id }) => resultIn(all, "curve", id).value?.start ?? 0)),
  );
  const progress = useResults(
    (all) => runs.reduce((sum, { id }) => sum + (resultIn(all, "sweep", id).progress ?? 1), 0) / runs.length,
  );
  const trials = sweeps.flatMap(({ result }) => result);
  const [lowest] = bounds(trials.map(({ loss }) => loss));
  const y = niceDomain([Math.min(best ?? Infinity, lowest), 1.5 * start], true);
  const legend: LegendItem[] = [
    ...runs,
    { name: "Rate in use", stroke: NEUTRAL, mark: "dot" },
    { name: "Best possible", stroke: REFERENCE },
  ];
  const note = (
    <>
      Each small point is a whole run at that rate. Hollow points along the top diverged or ended above the
      chart. <span data-screen-only>Click a point to use its rate.</span>
    </>
  );
  return (
    <div className="stack">
      <Sweeps />
      <Figure
        title="Final loss against learning rate"
        guide="sweep"
        legend={legend}
        note={note}
        progress={progress < 1 ? progress : null}
        controls={
          <Button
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
        }
      >
        <Plot
          label="Final training loss at each learning rate"
          x={{
            title: "Learning rate",
            domain: niceDomain(bounds(trials.map(({ rate }) => rate)), true),
            log: true,
          }}
          y={{ title: "Final training loss", domain: y, log: true }}
        >
          {best !== undefined && <Rule y={best} />}
          {sweeps.map(({ result, ...run }) => (
            <SweepCurve key={run.id} {...run} trials={result} top={y[1]} />
          ))}
          {runs.map((run) => (
            <RateInUse key={run.id} {...run} top={y[1]} />
          ))}
        </Plot>
      </Figure>
      <div className="row">
        {sweeps.map(({ id, name, stroke, result }) => {
          const winner = least(result, ({ loss }) => loss);
          return (
            winner &&
            Number.isFinite(winner.loss) && (
              <Button key={id} onClick={() => adopt(winner.rate, [id])}>
                <Swatch stroke={stroke} /> Use {formatNumber(winner.rate)} for {name} (loss{" "}
                {formatFigure(winner.loss)})
              </Button>
            )
          );
        })}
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
}: ShownRun & { trials: Trial[]; top: number }): ReactNode {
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
