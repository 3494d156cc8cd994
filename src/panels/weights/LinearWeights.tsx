import { maxIndex } from "d3-array";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { useSnapshot } from "../../connected/examples";
import { RunPicker, useSelectedLabel } from "../../connected/RunPicker";
import { atEpoch } from "../../math/format";
import { bounds } from "../../math/vector";
import { isLogTarget } from "../../problem/logarithms";
import { inOriginalUnits } from "../../problem/model";
import { firstInput } from "../../problem/problem";
import { Select } from "../../ui/controls";
import { NEUTRAL, strokeOf } from "../../ui/strokes";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { Equation } from "./Equation";
import { HeatMap } from "./HeatMap";
import { UpdateRule } from "./UpdateRule";
import { WeightBars } from "./WeightBars";

const UNITS = [
  ["standard", "Standardised units"],
  ["original", "Original units"],
] as const;

export function LinearWeights({ overview }: { overview: Overview }): ReactNode {
  const { problem } = overview.setup;
  const run = useSelectedLabel();
  const snapshot = useSnapshot(run?.id);
  const [units, setUnits] = useState<(typeof UNITS)[number][0]>("standard");
  const [chosen, setChosen] = useState<number | null>(null);
  const best = useMemo(() => {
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

  const { inputs, deviations, optimum, target } = overview;
  const hasExact = optimum.separation !== "complete";
  const name = run?.name ?? "";
  const model =
    run && snapshot && !snapshot.diverged && snapshot.weights.length === optimum.weights.length
      ? inOriginalUnits(snapshot.weights, inputs)
      : null;
  const weights =
    model?.weights.map((weight, j) => (units === "standard" ? weight * deviations[j] : weight)) ?? null;
  const title = model && snapshot ? `${name} ${atEpoch(snapshot.epoch)}` : name;
  const unit = `Change in the ${target.labels ? "log-odds" : isLogTarget(problem) ? "logarithm" : "prediction"} per ${units === "standard" ? "standard deviation" : "unit"}`;
  const weight = Math.min(
    chosen ?? first + maxIndex(best.model.weights, (each, j) => Math.abs(each) * deviations[j]),
    overview.optimum.weights.length - 1,
  );
  const reach = Math.max(...bounds(hasExact ? best.weights : (weights ?? [0])).map(Math.abs));
  const picker = useMemo(
    () => (
      <Select
        aria-label="Weight to follow"
        translate="no"
        value={weight}
        options={overview.weightNames.map((each, j) => [j, each] as const)}
        onChange={setChosen}
      />
    ),
    [overview, weight],
  );
  // A product belongs to no one time step, so it has no cell in a heat map.
  const isByTime = inputs.some(({ lag }) => lag > 0) && problem.degree === 1;
  const shared = { inputs, unit, onChoose: chooseInput };
  const heat = { ...shared, reach, horizon: problem.forecast?.horizon ?? 1 };

  return (
    <div className="stack">
      <div className="row">
        <RunPicker />
        <Select aria-label="Units of the weights" value={units} options={UNITS} onChange={setUnits} />
        {snapshot?.diverged && <span className="failed">{name} diverged, so its weights are not shown.</span>}
      </div>
      {isByTime ? (
        <div className="columns">
          {weights && <HeatMap title={`Weights of ${title}`} weights={weights} {...heat} />}
          {hasExact && (
            <HeatMap
              title={target.labels ? "Weights of the optimum" : "Least-squares weights"}
              weights={best.weights}
              {...heat}
            />
          )}
        </div>
      ) : (
        <WeightBars
          best={hasExact ? { name: optimum.label, stroke: NEUTRAL, weights: best.weights } : null}
          run={run && weights ? { name: title, stroke: strokeOf(run.id), weights } : null}
          {...shared}
        />
      )}
      <div className="columns">
        <div className="stack" data-guide="equation">
          <h3>The fitted equation, in original units</h3>
          {model && <Equation label={name} model={model} overview={overview} />}
          {hasExact && <Equation label={optimum.label} model={best.model} overview={overview} />}
          {target.labels && (
            <p className="muted">
              The probability is 1 / (1 + e<sup>−log-odds</sup>), which is ½ where the log-odds are 0.
            </p>
          )}
          {problem.degree > 1 && (
            <p className="muted">
              A feature and its powers move together, so no weight tells its effect alone.
            </p>
          )}
        </div>
        {run && (
          <UpdateRule weight={weight} isOnFeature={weight >= first}>
            {picker}
          </UpdateRule>
        )}
      </div>
    </div>
  );
}
