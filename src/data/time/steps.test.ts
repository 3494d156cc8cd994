import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toSeries } from "../series";
import { column, namesOf, range, read, readCells, table, timesOf } from "../testing/read-text";
import { DAY, MINUTE, SECOND } from "./calendar";

const ticksOf = async (times: string[]): Promise<number[]> => [...toSeries(await readCells(times)).ticks];
const april = (...days: number[]): string[] => days.map((day) => `2023-04-${String(day).padStart(2, "0")}`);

describe("working days", () => {
  test("step over weekends and holidays, but not over a week", async () => {
    expect(await ticksOf(april(3, 4, 5, 6, 11, 12, 13, 14, 17, 24))).toEqual([...range(9), 15]);
  });

  test("are not those of a series with a weekend row", async () => {
    expect(await ticksOf(april(5, 6, 7, 8, 10))).toEqual([0, 1, 2, 3, 5]);
  });

  test("leave gaps in work that version 1 stored, whose windows never spanned a weekend", async () => {
    const text = `date,y\n${april(6, 7, 10, 11)
      .map((day, k) => `${day},${k}`)
      .join("\n")}`;
    expect([...toSeries(await read(text, { legacyTypes: true })).ticks]).toEqual([0, 1, 4, 5]);
  });

  test("outlast a change of clocks", async () => {
    const days = ["08", "09", "10"].map((day) => `2023-03-${day} 00:00:00-05:00`);
    expect(await ticksOf([...days, "2023-03-13 00:00:00-04:00"])).toEqual(range(4));
  });
});

test("a clock may drift by a few seconds", async () => {
  const drifts = fc.array(fc.integer({ min: -14 * SECOND, max: 14 * SECOND }), {
    minLength: 30,
    maxLength: 60,
  });
  await fc.assert(
    fc.asyncProperty(drifts, async (drift) => {
      const times = drift.map((by, row) => new Date(19_000 * DAY + row * 5 * MINUTE + by).toISOString());
      expect(await ticksOf(times)).toEqual(range(times.length));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each([
  ["day-first", (day: number) => `0${day}/03/2024`],
  ["month-first", (day: number) => `03/0${day}/2024`],
])("the hours of a month's first days are %s", async (order, date) => {
  const { report } = await read(
    table("Date,Time,v", 72, (row) => `${date(1 + Math.floor(row / 24))},${row % 24}:00,${row}`),
  );
  expect(report).toMatchObject({ dateOrder: order, questions: [] });
});

test.each([
  ["Year,Period,v", (month: string) => `2005,${month}`],
  ["when,v", (month: string) => `2005 ${month}`],
])("a year beside a month's name is kept: %s", async (header, time) => {
  const dataset = await read(table(header, 3, (row) => `${time(["JAN", "FEB", "MAR"][row])},${row * 3}`));
  expect(timesOf(dataset)).toEqual(["01", "02", "03"].map((month) => `2005-${month}-01T00:00`));
});

test("MM is a month and mm a minute", async () => {
  const dataset = await read(table("YY MM DD hh mm v", 6, (row) => `2020 01 02 03 ${row}0 ${row}.5`));
  expect(timesOf(dataset)[1]).toBe("2020-01-02T03:10");
});

test("work saved with the older types keeps its columns", async () => {
  const month = (row: number): string => ["Jan", "Feb", "Mar"][row % 3];
  const names = await read(
    table("Year,Period,v", 9, (row) => `${2005 + Math.floor(row / 3)},${month(row)},${row * row}`),
    { legacyTypes: true },
  );
  expect(namesOf(names)).toEqual(["time", "Jan", "Feb", "Mar"]);
  const labels = await readCells(
    range(6).map((row) => `2005 ${month(row)}`),
    { legacyTypes: true },
  );
  expect(column(labels.table, "v").role).toBe("category");
});
