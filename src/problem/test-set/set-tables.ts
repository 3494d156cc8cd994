import type { Dataset, Table } from "../../data/dataset";
import type { SetName } from "../problem";

/** The table whose rows a set's `rows` count. Null for test windows, which are not rows. */
export function tableOfSet({ table, validation, testTable }: Dataset, set: SetName): Table | null {
  if (set === "test") return testTable ?? null;
  return set === "validation" ? (validation ?? table) : table;
}

/** What the test examples are called in their own file, if anything. */
export const testIds = ({ test, testTable }: Dataset): string[] | null =>
  test?.ids ?? testTable?.ids?.values ?? null;
