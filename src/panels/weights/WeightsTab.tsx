import { maxIndex } from "d3-array";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { RunPicker, useSelectedLabel } from "../../connected/RunPicker";
import { formatCount } from "../../math/format";
import { bounds } from "../../math/vector";
import { inOriginalUnits, type Model } from "../../problem/model";
import { firstInput } from "../../problem/problem";
import { useProject } from "../../store/page";
import { useValue } from "../../store/results/results";
import { useThrottledResult } from "../../store/results/throttled";
import { Select } from "../../ui/controls";
import { strokeOf } from "../../ui/strokes";
import { Equation } from "./Equation";
import { HeatMap } from "./HeatMap";
import { UpdateRule } from "./UpdateRule";
import { WeightBars } from "./WeightBars";
import "./weights.css";

const UNITS = [
  ["standard", "Standardised units"],
  ["original", "Original units"],
] as const;

export function WeightsTab(): ReactNode {
  const problem = useProject(({ experiment }) => experiment.problem);
  const overview = useValue("overview");
  const run = useSelectedLabel();
  const snapshot = useThrottledResult("snapshot", run?.id ?? 0).value;
  const [units, setUnits] = useState<(typeof UNITS)[number][0]>("standard");
  const [chosen, setChosen] = useState<number | null>(null);
  const best = useMemo(() => {
    if (!overview) return null;
    const model = inOriginalUnits(overview.optimum.weights, overview.inputs);
    return {
      model,
      weights: model.weights.map((weight, j) =>
        units === "standard" ? weight * overview.deviations[j] : weight,
      ),
    };
  }, [overview, units]);
  const first = firstInput(problem);
  const chooseInput = useCallback((j: number) => setChosen(j + first), [first]);
  if (!overview || !best) return null;

  const { inputs, deviations } = overview;
  const name = run?.name ?? "";
  const model: Model | null =
    run && snapshot && !snapshot.diverged && snapshot.model.weights.length === inputs.length
      ? snapshot.model
      : null;
  const weights =
    model?.weights.map((weight, j) => (units === "standard" ? weight * deviations[j] : weight)) ?? null;
  const title = model && snapshot ? `${name} at epoch ${formatCount(snapshot.epoch)}` : name;
  const unit = units === "standard" ? "per standard deviation" : "per unit";
  const weight = Math.min(
    chosen ?? first + maxIndex(best.model.weights, (each, j) => Math.abs(each) * deviations[j]),
    overview.optimum.weights.length - 1,
  );
  const reach = Math.max(...bounds(best.weights).map(Math.abs));
  const shared = { inputs, unit, onChoose: chooseInput };
  const heat = { ...shared, reach, horizon: problem.forecast?.horizon ?? 1 };

  return (
    <div className="stack">
      <div className="row">
        <RunPicker />
        <Select aria-label="Units of the weights" value={units} options={UNITS} onChange={setUnits} />
        {snapshot?.diverged && <span className="failed">{name} diverged, so its weights are not shown.</span>}
      </div>
      {inputs.some(({ lag }) => lag > 0) ? (
        <div className="columns">
          {weights && <HeatMap title={`Weights of ${title}`} weights={weights} {...heat} />}
          <HeatMap title="Least-squares weights" weights={best.weights} {...heat} />
        </div>
      ) : (
        <WeightBars
          best={best.weights}
          run={run && weights && { name: title, stroke: strokeOf(run.id), weights }}
          {...shared}
        />
      )}
      <div className="columns">
        <div className="stack" data-guide="equation">
          <h3>The fitted equation, in original units</h3>
          {model && <Equation label={name} target={problem.target} model={model} overview={overview} />}
          <Equation label="Least squares" target={problem.target} model={best.model} overview={overview} />
        </div>
        {run && <UpdateRule overview={overview} weight={weight} onChoose={setChosen} />}
      </div>
    </div>
  );
}
