import { maxIndex } from "d3-array";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { useSnapshot } from "../../connected/examples";
import { RunPicker, useSelectedLabel } from "../../connected/RunPicker";
import { atEpoch } from "../../math/format";
import { bounds } from "../../math/vector";
import { isLogTarget } from "../../problem/building/logarithms";
import { outputNames } from "../../problem/describe";
import { classesOf, equationsOf, outputsFor, type Equation as Terms } from "../../problem/model";
import { firstInput } from "../../problem/problem";
import { useSummary } from "../../store/page";
import { Select } from "../../ui/fields/controls";
import { NEUTRAL, strokeOf } from "../../ui/strokes";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { Equation } from "./Equation";
import { HeatMap, type MapProps } from "./HeatMap";
import { byClass, byTime, squareOf } from "./layouts";
import { UpdateRule } from "./UpdateRule";
import { WeightBars } from "./WeightBars";
import { WeightImages } from "./WeightImages";

const UNITS = [
  ["standard", "Standardised units"],
  ["original", "Original units"],
] as const;
type Units = (typeof UNITS)[number][0];

const MEANINGS = {
  quantity: { output: "prediction", note: null },
  "yes-or-no": {
    output: "log-odds",
    note: (
      <>
        The probability is 1 / (1 + e<sup>−log-odds</sup>), which is ½ where the log-odds are 0.
      </>
    ),
  },
  "which-one": {
    output: "class’s score",
    note: (
      <>
        The highest score wins. A class’s probability is its e<sup>score</sup>, divided by the sum of those of
        all classes.
      </>
    ),
  },
};

interface Fit {
  /** One for each output. */
  equations: Terms[];
  /** Output by output, without the intercepts. */
  weights: number[];
}

function fitOf(trained: Float64Array, { inputs, deviations, target }: Overview, units: Units): Fit {
  const equations = equationsOf(trained, inputs, outputsFor(target));
  const inUnits = (weight: number, j: number): number =>
    units === "standard" ? weight * deviations[j] : weight;
  return { equations, weights: equations.flatMap(({ weights }) => weights.map(inUnits)) };
}

/** How the weights are drawn as colours; null where bars serve better. `sizes` decides which are left out. */
function useMap(overview: Overview, sizes: number[]): ((props: MapProps) => ReactNode) | null {
  const { columns } = useSummary();
  return useMemo(() => {
    const { inputs, target, setup } = overview;
    const { degree, forecast, target: name } = setup.problem;
    const square = squareOf(
      inputs,
      columns.map((column) => column.name).filter((each) => each !== name),
    );
    const names = target.labels ? outputNames(target.labels) : [name];
    if (square && target.labels) return (props) => <WeightImages {...props} square={square} names={names} />;
    const classes = classesOf(target);
    // A product belongs to no one time step.
    const isByTime = inputs.some(({ lag }) => lag > 0) && degree === 1;
    const layout = classes
      ? byClass(inputs, classes, sizes)
      : isByTime && byTime(inputs, forecast?.horizon ?? 1);
    return layout ? (props) => <HeatMap {...props} layout={layout} /> : null;
  }, [overview, columns, sizes]);
}

export function LinearWeights({ overview }: { overview: Overview }): ReactNode {
  const { inputs, optimum, target, weightNames, setup } = overview;
  const { problem } = setup;
  const run = useSelectedLabel();
  const snapshot = useSnapshot(run?.id);
  const [units, setUnits] = useState<Units>("standard");
  const [chosen, setChosen] = useState<number | null>(null);
  const hasExact = optimum.separation !== "complete";
  const best = useMemo(
    () => (hasExact ? fitOf(optimum.weights, overview, units) : null),
    [hasExact, optimum, overview, units],
  );
  const isShown = run && snapshot && !snapshot.diverged && snapshot.weights.length === weightNames.length;
  const own = isShown ? fitOf(snapshot.weights, overview, units) : null;
  // The exact weights, where there are any, hold the scale and the choice still.
  const sizes = (best ?? own)?.weights ?? inputs.map(() => 0);
  const drawMap = useMap(overview, sizes);

  const first = firstInput(problem);
  const width = first + inputs.length;
  const withIntercepts = useCallback(
    (j: number) => j + first * (1 + Math.floor(j / (width - first))),
    [first, width],
  );
  const choose = useCallback((j: number) => setChosen(withIntercepts(j)), [withIntercepts]);
  const strongest = useMemo(
    () => (hasExact ? maxIndex(fitOf(optimum.weights, overview, "standard").weights, Math.abs) : 0),
    [hasExact, optimum, overview],
  );
  const weight = Math.min(chosen ?? withIntercepts(strongest), weightNames.length - 1);
  const output = Math.floor(weight / width);
  const picker = useMemo(
    () => (
      <Select
        aria-label="Weight to follow"
        translate="no"
        value={weight}
        options={weightNames
          .slice(output * width, (output + 1) * width)
          .map((each, j) => [output * width + j, each] as const)}
        onChange={setChosen}
      />
    ),
    [weightNames, weight, output, width],
  );

  const name = run?.name ?? "";
  const title = own && snapshot ? `${name} ${atEpoch(snapshot.epoch)}` : name;
  const meaning = MEANINGS[target.kind];
  const unit = `Change in the ${isLogTarget(problem) ? "logarithm" : meaning.output} per ${units === "standard" ? "standard deviation" : "unit"}`;
  const shared = { unit, onChoose: choose };
  const reach = Math.max(...bounds(sizes).map(Math.abs));
  const exactTitle = target.labels ? "Weights of the optimum" : "Least-squares weights";
  const classes = classesOf(target);

  return (
    <div className="stack">
      <div className="row">
        <RunPicker />
        <Select aria-label="Units of the weights" value={units} options={UNITS} onChange={setUnits} />
        {snapshot?.diverged && <span className="failed">{name} diverged, so its weights are not shown.</span>}
      </div>
      {drawMap ? (
        <div className="columns">
          {own && drawMap({ ...shared, reach, title: `Weights of ${title}`, weights: own.weights })}
          {best && drawMap({ ...shared, reach, title: exactTitle, weights: best.weights })}
        </div>
      ) : (
        <WeightBars
          inputs={inputs}
          best={best && { name: optimum.label, stroke: NEUTRAL, weights: best.weights }}
          run={run && own ? { name: title, stroke: strokeOf(run.id), weights: own.weights } : null}
          {...shared}
        />
      )}
      <div className="columns">
        <div className="stack" data-guide="equation">
          <div className="row">
            <h3>The fitted equation, in original units</h3>
            {classes && (
              <Select
                aria-label="Class to follow"
                translate="no"
                value={output}
                options={classes.map((each, k) => [k, `for ${each}`] as const)}
                onChange={(k) => setChosen(k * width + (weight % width))}
              />
            )}
          </div>
          {own && <Equation label={name} model={own.equations[output]} output={output} overview={overview} />}
          {best && (
            <Equation
              label={optimum.label}
              model={best.equations[output]}
              output={output}
              overview={overview}
            />
          )}
          {meaning.note && <p className="muted">{meaning.note}</p>}
          {problem.degree > 1 && (
            <p className="muted">
              A feature and its powers move together, so no weight tells its effect alone.
            </p>
          )}
        </div>
        {run && (
          <UpdateRule weight={weight} isOnFeature={weight % width >= first}>
            {picker}
          </UpdateRule>
        )}
      </div>
    </div>
  );
}
