import { afterEach, describe, expect, test, vi } from "vitest";
import { toSeries } from "../series";
import { column, range, read, readCells, table, timesOf, valuesOf } from "../testing/read-text";
import { describeStep } from "./step";

afterEach(() => vi.unstubAllEnvs());

const ticksOf = async (times: string[]): Promise<number[]> => [...toSeries(await readCells(times)).ticks];

describe.each(["UTC", "America/New_York", "Asia/Kolkata"])("in %s", (zone) => {
  test.each([
    ["2021-03-14 02:30", "2021-03-14T02:30"],
    ["2021-03-14T02:30:00.000Z", "2021-03-14T02:30"],
    ["2021-03-14T02:30:00+05:30", "2021-03-13T21:00"],
    ["2021-03-14 02:30 -0800", "2021-03-14T10:30"],
    ["2021/3/14", "2021-03-14T00:00"],
    ["14.03.2021 18.00.00", "2021-03-14T18:00"],
    ["3/14/21 12:05 AM", "2021-03-14T00:05"],
    ["3/14/2021 1:05:00 pm", "2021-03-14T13:05"],
    ["14/03/2021 24:00", "2021-03-15T00:00"],
    ["14-Mar-21", "2021-03-14T00:00"],
    ["Sunday, March 14, 2021", "2021-03-14T00:00"],
    ["March 2021", "2021-03-01T00:00"],
    ["2021-03", "2021-03-01T00:00"],
    ["2021 Q2", "2021-04-01T00:00"],
    ["2021年3月14日", "2021-03-14T00:00"],
    ["110/03/14", "2021-03-14T00:00"],
    ["20210314", "2021-03-14T00:00"],
    ["2021031402", "2021-03-14T02:00"],
    ["20210314T0230", "2021-03-14T02:30"],
    ["44269.25", "2021-03-14T06:00"],
    ["1615689000", "2021-03-14T02:30"],
  ])("%s is %s", async (cell, time) => {
    vi.stubEnv("TZ", zone);
    expect(timesOf(await readCells([cell], {}, "date"))).toEqual([time]);
  });
});

describe("month names", () => {
  const firsts = range(12).map((month) => new Date(Date.UTC(2021, month)));

  test.each(["de", "de-AT", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl"])(
    "in %s",
    async (language) => {
      for (const month of ["long", "short"] as const) {
        const name = new Intl.DateTimeFormat(language, { month, timeZone: "UTC" });
        const dataset = await readCells(firsts.map((first) => `1 ${name.format(first)} 2021`));
        expect(timesOf(dataset)).toEqual(firsts.map((first) => first.toISOString().slice(0, 16)));
      }
    },
  );

  test.each([
    ["14. März 2021 18:00", "2021-03-14T18:00"],
    ["14-Mrz-21", "2021-03-14T00:00"],
    ["1er AOUT 2021", "2021-08-01T00:00"],
    ["14 de diciembre de 2021", "2021-12-14T00:00"],
    ["14 października 2021", "2021-10-14T00:00"],
  ])("%s is %s", async (cell, time) => {
    expect(timesOf(await readCells([cell]))).toEqual([time]);
  });

  test("need no day", async () => {
    expect(timesOf(await readCells(["ago-21", "set-21"]))).toEqual(["2021-08-01T00:00", "2021-09-01T00:00"]);
  });

  test.each([
    ["SET-10", "SET-11"],
    ["Gen 2019", "Gen 2020"],
    ["Out 10", "Set 10"],
    ["1-jui-2021", "2-jui-2021"],
  ])("are not read into %s", async (...cells) => {
    expect(column((await readCells(cells)).table, "v").levels).toEqual(cells);
  });
});

describe("time columns", () => {
  test.each([
    ["Date;Time;v\n30/01/2020;23.00.00;1\n30/01/2020;24.00.00;2", ["Date", "Time"]],
    ["date,time,v\n2020-01-30,2300,1\n2020-01-30,2400,2", ["date", "time"]],
    ["YEAR,DOY,HR,v\n2020,30,23,1\n2020,31,0,2\n2020,31,1,4", ["YEAR", "DOY", "HR"]],
    ["v,hour,date\n1,23,2020-01-30\n2,24,2020-01-30", ["date", "hour"]],
    ["year,month,day,hour,v\n2020,1,30,23,1\n2020,1,31,0,2\n2020,1,31,1,4", ["year", "month", "day", "hour"]],
    [
      "Hour,Day,Month,Year,v\n23,30,Jan,2020,1\n0,31,Jan,2020,2\n1,31,Jan,2020,4",
      ["Year", "Month", "Day", "Hour"],
    ],
  ])("%j", async (text, names) => {
    const dataset = await read(text);
    expect(dataset.report.timeColumns).toEqual(names);
    expect(timesOf(dataset).slice(0, 2)).toEqual(["2020-01-30T23:00", "2020-01-31T00:00"]);
  });

  test("a calendar without names is known by its shape", async () => {
    const dataset = await read(
      table("", 72, (row) => `2020,2,${1 + Math.floor(row / 24)},${row % 24},${row}.5`),
    );
    expect(timesOf(dataset)[25]).toBe("2020-02-02T01:00");
    expect(column(dataset.table, "column 4").role).toBe("time");
  });

  test("the time of sunrise is not the time of a daily row", async () => {
    const dataset = await read("date,sunrise,v\n2020-01-01,08:06,1\n2020-01-02,08:05,2\n2020-01-03,08:03,4");
    expect(dataset.report.timeColumns).toEqual(["date"]);
  });

  test("a model's year is a measurement", async () => {
    const dataset = await read("year,price\n2014,5\n2011,3\n2014,6\n2017,9\n2011,2");
    expect(dataset.table.clock).toBeNull();
  });

  test("can be chosen, or refused", async () => {
    const text = "from,to,v\n2020-01-01,2021-01-01,1\n2020-01-02,2021-01-02,2";
    expect(timesOf(await read(text, { time: ["TO"] }))[0]).toBe("2021-01-01T00:00");
    expect([...toSeries(await read(text, { time: [] })).ticks]).toEqual([0, 1]);
    await expect(read(text, { time: ["v"] })).rejects.toThrow(/No time can be read from “v”/);
    await expect(read(text, { time: ["when"] })).rejects.toThrow(/no column “when”/);
  });

  test("a placeholder year has 29 February only if the file does", async () => {
    expect(await ticksOf(["yyyy/2/27", "yyyy/2/28", "yyyy/3/1"])).toEqual([0, 1, 2]);
    expect(await ticksOf(["yyyy/2/28", "yyyy/2/29", "yyyy/3/1"])).toEqual([0, 1, 2]);
  });

  test("files with a placeholder year follow one another", async () => {
    const year = "date,v\nyyyy/1/1,1\nyyyy/1/2,2\nyyyy/12/30,3\nyyyy/12/31,4";
    expect([...toSeries(await read([year, year])).ticks]).toEqual([0, 1, 363, 364, 365, 366, 728, 729]);
  });
});

describe("the order of day and month", () => {
  test.each([
    [["01/02/2020", "13/02/2020"], "day-first"],
    [["01-12-2020", "01/13/2020"], "month-first"],
    [["01/01/2020", "01/02/2020", "01/03/2020", "02/01/2020", "02/02/2020", "02/03/2020"], "month-first"],
    [["01/01/2020 23:00", "02/01/2020 00:00", "02/01/2020 01:00"], "day-first"],
    [["11/01/2020", "12/01/2020", "01/01/2021", "02/01/2021"], "month-first"],
    [["01/01/2020", "01/02/2020", "01/03/2020"], undefined],
    [["13/01/2020", "01/14/2020"], undefined],
  ])("of %j is %s", async (cells, order) => {
    const { report } = await readCells(cells);
    expect(report.questions.length > 0 ? undefined : report.dateOrder).toBe(order);
  });

  test("blocks a forecast while it is open", async () => {
    const cells = ["01/01/2020", "01/02/2020", "01/03/2020"];
    const open = await readCells(cells);
    expect(() => toSeries(open)).toThrow(/day-first or month-first/);
    expect((await readCells(cells, { dateOrder: "day-first" })).table.clock?.step).toEqual({
      unit: "month",
      size: 1,
    });
  });
});

describe("the series", () => {
  test.each([
    [
      ["2020-01-01 00:00", "2020-01-01 00:15", "2020-01-01 00:30", "2020-01-01 01:15"],
      [0, 1, 2, 5],
    ],
    [
      ["2020-01-31", "2020-02-29", "2020-03-31", "2020-06-30"],
      [0, 1, 2, 5],
    ],
    [
      ["2019-01-01", "2020-01-01", "2021-01-01", "2023-01-01"],
      [0, 1, 2, 4],
    ],
    [
      [
        "2020-03-27T00:00+01:00",
        "2020-03-28T00:00+01:00",
        "2020-03-29T00:00+01:00",
        "2020-03-30T00:00+02:00",
      ],
      [0, 1, 2, 3],
    ],
  ])("of %j has ticks %j", async (times, ticks) => {
    expect(await ticksOf(times)).toEqual(ticks);
  });

  test("a row off the grid is never whole steps from the others", async () => {
    const ticks = await ticksOf(
      ["01:00", "02:00", "03:00", "03:20", "05:00", "06:00"].map((time) => `2020-01-01 ${time}`),
    );
    const steps = ticks.slice(1).map((tick, index) => tick - ticks[index]);
    expect(steps.map(Number.isInteger)).toEqual([true, true, false, false, true]);
  });

  test("is in time order, with copies and untimed rows counted", async () => {
    const dataset = await read("date,v\n2020-01-03,3\n2020-01-02,2\n2020-01-02,2\n,9\n2020-01-01,1");
    expect(valuesOf(dataset, "v")).toEqual([3, 2, 2, 9, 1]);
    expect(toSeries(dataset)).toMatchObject({ rows: Int32Array.of(4, 1, 0), repeated: 1, untimed: 1 });
  });

  test("refuses different rows at one time", async () => {
    const dataset = await read("date,v\n2020-01-01,1\n2020-01-02,2\n2020-01-02,5");
    expect(() => toSeries(dataset)).toThrow(/share the time 2020-01-02/);
  });

  test("leaves out the hour that autumn repeats", async () => {
    const series = toSeries(await readCells([0, 1, 2, 2, 3, 4].map((hour) => `2020-10-25 0${hour}:00`)));
    expect(series).toMatchObject({ ticks: Float64Array.of(0, 1, 3, 4), untimed: 2 });
  });

  test.each([
    ["millisecond", 3_600_000, 1, "1 hour"],
    ["millisecond", 900_000, 3, "45 minutes"],
    ["millisecond", 86_400_000, 3, "3 days"],
    ["month", 1, 2, "2 months"],
    ["month", 12, 1, "1 year"],
  ] as const)("a step of %s × %i, %i times, is %s", (unit, size, count, words) => {
    expect(describeStep({ unit, size }, count)).toBe(words);
  });
});
