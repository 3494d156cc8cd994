import type { Dataset } from "../data/dataset";
import { timeText } from "../data/time/time-text";
import type { SetName } from "../problem/problem";
import { tableOfSet, testIds } from "../problem/set-tables";
import type { Cell } from "./csv";

/** Text that spells a number is written as one, so that −1 is not escaped like a formula. */
export const asCell = (text: string): Cell =>
  String(Number(text)) === text && Number.isFinite(Number(text)) ? Number(text) : text;

/** Names each example of a set: by its id if it has one, or else by its target's time, or its row counted from 1. */
export function namerOf(dataset: Dataset, set: SetName): (row: number) => Cell {
  const ids = set === "test" && testIds(dataset);
  if (ids) return (row) => asCell(ids[row]);
  const clock = tableOfSet(dataset, set)?.clock;
  return clock ? (row) => timeText(clock.instants[row], clock) : (row) => row + 1;
}

/** What the test examples' names are, as a column's title. */
export function testNameTitle({ table, test, testTable, submissionHeader, report }: Dataset): string {
  // Times put together from several columns, or from a date and an hour in the header, have no name in the file.
  const [first, second] = report.timeColumns;
  const time = second === undefined && table.columns.some(({ name }) => name === first) ? first : "time";
  return (
    submissionHeader?.[0] ?? (test ? "id" : (testTable?.ids?.column ?? (testTable?.clock ? time : "row")))
  );
}
