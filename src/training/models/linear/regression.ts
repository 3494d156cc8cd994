import { asPart, share, type Work } from "../../../math/work";
import { OneOutput } from "../../objectives/band-loss";
import { lossOf } from "../../objectives/losses";
import { type ObjectiveSettings, Penalty } from "../../objectives/objective";
import { objectivesOf } from "../../objectives/row-objective";
import { quantityOf } from "../../targets/logarithm";
import type { Prepared, Task } from "../../task";
import { findBest } from "./best";
import { Curvature } from "./curvature";
import { linearModel } from "./linear-model";
import { Quadratic } from "./quadratic";

/** Linear regression. */
export function* regressionTask(prepared: Prepared, settings: ObjectiveSettings): Work<Task> {
  const { problem } = prepared;
  const quantity = quantityOf(problem);
  const { nullity, ...solution } = yield* asPart(quantity.solve(prepared, settings), 0.4, 0.6);
  const { weights } = solution;
  const curvature = yield* asPart(Curvature.of(prepared, settings, quantity, nullity), 0.6, 0.9);
  yield 0.9;

  const { scales } = curvature;
  const predictor = { problem, model: linearModel(problem, scales.baseline), target: quantity };
  const byRows = objectivesOf(problem, predictor.model, new OneOutput(lossOf(settings)), settings);
  const smooth =
    settings.l1 > 0 ? objectivesOf(problem, predictor.model, byRows.loss, { ...settings, l1: 0 }) : byRows;
  const bowl = settings.loss === "squared" ? new Quadratic(prepared, smooth, curvature, weights) : undefined;
  // L1 creases the bowl. Its value still needs no rows, and a bounded slope moves no stability limit, but that is all.
  const quadratic = settings.l1 > 0 ? undefined : bowl;
  const creased = bowl && new Penalty(0, predictor.model.penalised, settings.l1).addedTo(bowl.train);
  const train = quadratic?.train ?? creased ?? byRows.train;
  const { validation } = bowl ?? byRows;
  const loss = train.evaluate(weights);
  const parts = {
    ...prepared,
    ...predictor,
    ...byRows,
    train,
    validation,
    settings,
    scales,
    curvature,
    quadratic,
    limit: bowl?.limit,
  };
  const best = share(findBest(parts, { weights, loss }));
  return {
    ...parts,
    best,
    reference: { ...predictor, weights, conditioning: solution.conditioning, loss, isPartial: false },
  };
}
