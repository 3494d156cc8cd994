import { range } from "d3-array";
import { isLogTarget } from "../problem/building/logarithms";
import { spanOf } from "../problem/building/windows";
import { type Equation, equationsOf, inOriginalUnits } from "../problem/model";
import type { Input, Labels, Problem } from "../problem/problem";
import type { Model } from "../training/models/model";
import type { ObjectiveSettings } from "../training/objectives/objective";
import { scoresOf, USUAL_THRESHOLD } from "../training/predict";
import { type Fitted, type Outcome, runUpTo } from "./source";

// Every field is defined in docs/predicting.md, whose example applies this file.

function describeInput({ label, feature, lag, term }: Input, { pipeline, settings }: Problem): object {
  const named = { label, feature, lag };
  if (term.kind === "product") return { ...named, ...term };
  const stepsBack = lag + spanOf(settings.forecast).horizon;
  return { ...named, stepsBack, ...term, column: pipeline.columns[term.column].name };
}

const asLayer = (units: Equation[], centre = 0): object => ({
  biases: units.map(({ intercept }) => centre + intercept),
  weights: units.map(({ weights }) => weights),
});

/** A network's layers, with the scaling of its inputs folded into the first and that of its output into the last. */
function describeLayers(
  { shape = [], outputScale }: Model,
  trained: Float64Array,
  inputs: Input[],
): object[] {
  let at = 0;
  return shape.slice(1).map((count, depth) => {
    const { centre = 0, spread = 1 } = (depth === shape.length - 2 && outputScale) || {};
    const units = range(count).map(() => {
      const unit = trained.slice(at, at + 1 + shape[depth]).map((weight) => weight * spread);
      at += unit.length;
      return depth === 0
        ? inOriginalUnits(unit, inputs)
        : { intercept: unit[0], weights: [...unit.subarray(1)] };
    });
    return asLayer(units, centre);
  });
}

function describeWeights(model: Model, weights: Float64Array, inputs: Input[]): object {
  const { settings } = model;
  switch (settings.kind) {
    case "linear":
      return model.equation?.(weights) ?? { layers: [asLayer(equationsOf(weights, inputs, model.outputs))] };
    case "network":
      return { activation: settings.activation, layers: describeLayers(model, weights, inputs) };
  }
}

function describeLabels(labels: Labels | null, threshold: number): object {
  if (!labels) return { labels: null };
  const [no, yes] = labels.names;
  return labels.outputs > 1 ? { labels: null, classes: labels.names } : { labels: { no, yes }, threshold };
}

/** All that it takes to apply a model elsewhere, in the file's own units, with the settings that led to it. */
export function modelJson(
  { predictor, weights }: Fitted,
  objective: ObjectiveSettings,
  outcome?: Outcome,
  threshold = USUAL_THRESHOLD,
): string {
  const { problem, model } = predictor;
  const runs = [outcome ?? []].flat().map(({ name, trace, epoch }) => {
    const { optimizer, parameters, batch, shuffle, init, stages } = runUpTo(trace, epoch);
    return { name, optimizer, parameters, batch, shuffle, init, stages };
  });
  const described = {
    target: problem.settings.target,
    kind: model.settings.kind,
    ...describeLabels(problem.labels, threshold),
    isLogged: isLogTarget(problem.settings),
    ...describeWeights(model, weights, problem.inputs),
    columns: problem.pipeline.columns,
    inputs: problem.inputs.map((input) => describeInput(input, problem)),
    epoch: outcome?.epoch ?? null,
    scores: scoresOf(predictor, weights, threshold),
    settings: {
      problem: problem.settings,
      objective,
      model: model.settings,
      runs,
      ...(problem.settings.positive !== null && { threshold }),
    },
  };
  return `${JSON.stringify(described, null, 2)}\n`;
}
