import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutPeriods } from "./periods";
import { toSeries } from "./series";
import { range, read, table } from "./testing/read-text";

const hours = (zone = "") =>
  read(
    table(
      "time,v",
      72,
      (k) => `${new Date(Date.UTC(2020, 0, 1, k)).toISOString().slice(0, 19)}${zone},${k % 7}`,
    ),
  );
const skippedBy = (dataset, from, to) => {
  const { skipped } = withoutPeriods(dataset, [{ from, to }]).table;
  return range(dataset.table.rowCount).filter((row) => skipped?.[row]);
};

test.each(["", "+09:00"])("a period includes its ends, in the file's own time %s", async (zone) => {
  const dataset = await hours(zone);
  expect(skippedBy(dataset, "2020-01-01 03:00", "2020-01-01T05:00")).toEqual([3, 4, 5]);
  expect(skippedBy(dataset, "2020-01-02", "2020-01-02")).toEqual(range(48).slice(24));
  expect(skippedBy(dataset, 71, 900)).toEqual([70, 71]);
});

test("a period that cannot be is refused", async () => {
  const [timed, bare] = [await hours(), await read("a,b\n1,5\n4,3")];
  expect(() => skippedBy(timed, "2020-01-03", "2020-01-02")).toThrow("not a real one");
  expect(() => skippedBy(timed, "2020-13-01", "2021-01-02")).toThrow("not a real one");
  expect(() => skippedBy(bare, "2020-01-01", "2020-01-02")).toThrow("the table has none");
});

test("rows are whole steps apart only if no period lies between them", async () => {
  const dataset = await hours();
  const period = fc
    .tuple(fc.integer({ min: 1, max: 72 }), fc.nat(5))
    .map(([from, more]) => ({ from, to: from + more }));
  fc.assert(
    fc.property(fc.array(period, { maxLength: 4 }), fc.boolean(), (periods, acrossGaps) => {
      const { rows, ticks } = toSeries(withoutPeriods(dataset, periods), acrossGaps);
      expect([...rows]).toEqual(
        range(72).filter((row) => !periods.some(({ from, to }) => row + 1 >= from && row < to)),
      );
      for (let at = 0; at + 4 < rows.length; at++)
        expect(Number.isInteger(ticks[at + 4] - ticks[at])).toBe(rows[at + 4] - rows[at] === 4);
    }),
    { seed: 1 },
  );
});
