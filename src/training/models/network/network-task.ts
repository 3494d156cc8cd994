import { InputError } from "../../../data/input-error";
import { formatCount } from "../../../math/format";
import { square } from "../../../math/portable";
import { classesOf } from "../../../problem/model";
import { objectivesOf } from "../../objectives/row-objective";
import type { Scales } from "../../scales";
import type { Task } from "../../task";
import { baselinesOf } from "../baselines";
import type { NetworkSettings } from "../model";
import { Network } from "./network";

/** Examples times weights. Measuring the loss cannot be interrupted, and at this size it takes a few seconds. */
const MAX_PASS = 3e9;
/** A default run makes about this many updates. */
const UPDATES = 5000;

/** A network on the same problem and objective as a linear model, whose exact solution it has to beat. */
export function networkTask(linear: Task, settings: NetworkSettings): Task {
  const { problem, moments, unpenalised, target, reference, loss } = linear;
  const names = problem.inputs.map(({ label }) => label);
  const baselines = baselinesOf(problem, linear.scales.baseline);
  const model = new Network(settings, names, target.outputScale(problem), baselines, classesOf(problem));
  if (model.size * moments.train.count > MAX_PASS) {
    throw new InputError(
      `A network of ${formatCount(model.size)} weights takes at most ${formatCount(Math.floor(MAX_PASS / model.size))} training examples. Use fewer units, features or examples.`,
    );
  }
  return {
    ...objectivesOf(problem, model, loss, linear.settings),
    problem,
    moments,
    unpenalised,
    model,
    target,
    reference,
    settings: linear.settings,
    scales: scalesOf(model, linear),
  };
}

/** A network's curvature changes as it learns, so this is an estimate, from the linear model's. */
function scalesOf({ shape, settings, outputScale }: Network, { scales, target }: Task): Scales {
  const { examples, curvature, rowCurvature, featureSize } = scales;
  const widest = Math.max(...settings.hidden);
  const gain = (square(outputScale.spread) || 1) * settings.hidden.length;
  // The first layer sees the features as a line does, and the last sees units that partly move together.
  const steepened = (linear: number): number =>
    gain * (linear * (1 + widest / (6 * shape[0])) + (target.steepness * square(featureSize) * widest) / 6);
  const batch = examples > 1000 ? 32 : Math.min(8, Math.ceil(examples / 2));
  const epochs = Math.max(10, Math.min(500, 10 * Math.round((UPDATES * batch) / examples / 10)));
  return {
    ...scales,
    curvature: steepened(curvature),
    rowCurvature: steepened(rowCurvature),
    network: { batch, epochs, step: (examples > 1000 ? 0.002 : 0.005) / Math.sqrt(Math.max(1, featureSize)) },
  };
}
