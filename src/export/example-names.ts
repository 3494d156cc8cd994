import type { Dataset } from "../data/dataset";
import { timeText } from "../data/time/time-text";
import type { SetName } from "../problem/problem";
import { tableOfSet, testIds } from "../problem/test-set/set-tables";
import type { Cell } from "./csv";

/** Names each example of a set: by its id if it has one, or else by its target's time, or its row counted from 1. */
export function namerOf(dataset: Dataset, set: SetName): (row: number) => Cell {
  const ids = set === "test" && testIds(dataset);
  if (ids) return (row) => ids[row];
  const clock = tableOfSet(dataset, set)?.clock;
  return clock ? (row) => timeText(clock.instants[row], clock) : (row) => row + 1;
}
