import { rowsBetween } from "../../../math/matrix";
import type { Work } from "../../../math/work";
import type { Task } from "../../task";

const ROWS_AT_ONCE = 256;

/** For each hidden unit, layer by layer: whether it gives 0 for every training example. */
export function* findDead({ problem, model }: Task, weights: Float64Array): Work<boolean[][]> {
  const { x } = problem.sets.train;
  let isDead: boolean[][] | undefined;
  for (let from = 0; from < x.height && (isDead?.flat().includes(true) ?? true); from += ROWS_AT_ONCE) {
    isDead = model
      .responses?.(rowsBetween(x, from, from + ROWS_AT_ONCE), weights)
      .map((units, depth) =>
        units.map((values, unit) => (isDead?.[depth][unit] ?? true) && values.every((value) => value === 0)),
      );
    yield from / x.height;
  }
  return isDead ?? [];
}
