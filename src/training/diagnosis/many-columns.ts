import { counted, formatCount, formatNumber } from "../../math/format";
import { onceEach } from "../../math/once";
import { share, type Work } from "../../math/work";
import { chooseL2 } from "../models/linear/leave-one-out";
import type { Task } from "../task";
import type { Diagnosis } from "./diagnosis";
import type { Evidence } from "./evidence";
import { rmseOn } from "./rmse";

const FEWEST_COLUMNS = 5;
/** With this many examples for each column, L2 has little to give. */
const PLENTY = 20;
/** The share of the cross-validated RMSE that L2 must save. */
const WORTHWHILE = 0.05;

const choices = onceEach(
  ({ problem, quadratic }: Task) => quadratic && share(chooseL2(problem, quadratic.curvature)),
);

/** Overfitting that L2 would cure. A forecast's windows overlap, so leaving one out would prove too little. */
export function* manyColumns({ task, weights }: Evidence): Work<Diagnosis | null> {
  const { inputs, settings } = task.problem;
  const { examples } = task.scales;
  const isCrowded = inputs.length >= FEWEST_COLUMNS && examples < PLENTY * inputs.length;
  if (!isCrowded || settings.forecast || settings.scaling !== "standard" || task.settings.l2 > 0) return null;
  const [train, validation] = [rmseOn(task, "train", weights), rmseOn(task, "validation", weights)];
  const choose = choices(task);
  if (!choose || validation < 1.25 * train) return null;
  const { l2, rmse, without } = yield* choose();
  if (!(rmse < (1 - WORTHWHILE) * without)) return null;
  return {
    verdict: "overfitting",
    sentence: `Overfitting: ${formatCount(inputs.length)} columns are many for ${counted(examples, "example")}. Training RMSE is ${formatNumber(train, 3)}, but cross-validated it is ${formatNumber(without, 3)}, and would be ${formatNumber(rmse, 3)} with L2.`,
    remedy: { label: `Use L2 ${formatNumber(l2)}`, objective: { l2 } },
  };
}
