import { indicesWhere } from "../../math/vector";

/** The indices of the known values, from the lowest value up. */
export function risingOrder(values: Float64Array): Int32Array {
  const order = indicesWhere(values.length, (k) => !Number.isNaN(values[k]));
  const isSorted = order.every((k, at) => at === 0 || values[order[at - 1]] <= values[k]);
  return isSorted ? order : order.sort((a, b) => values[a] - values[b]);
}
