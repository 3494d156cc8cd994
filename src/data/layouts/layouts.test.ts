import { describe, expect, test } from "vitest";
import { toSeries } from "../series";
import { column, namesOf, range, read, table, timesOf, valuesOf } from "../testing/read-text";

const HOURS = range(24);
const readings = (base: number): string => HOURS.map((hour) => base + hour).join();

/** Two days, with one between them, of dust that counts up and of no rain. */
const hourly = (header: string, lead: (day: string, item: string) => string): string =>
  [
    header,
    `${lead("2020/1/1", "DUST")},${readings(100)}`,
    `${lead("2020/1/1", "WET")},${HOURS.map(() => "NR")}`,
    `${lead("2020/1/3", "DUST")},${readings(200)}`,
    `${lead("2020/1/3", "WET")},${HOURS.map((hour) => (hour === 0 ? 1.5 : "NR"))}`,
  ].join("\n");

const TRAINING = hourly(`p,q,r,${HOURS}`, (day, item) => `${day},Hill,${item}`);
const WINDOWS = "id_0,DUST,1,2,3\nid_0,WET,NR,NR,NR\nid_1,DUST,4,5*,600\nid_1,WET,NR,2,NR";
const ANSWERS = "id,value\nid_1,7\nid_0,4";

describe("a column per hour", () => {
  test.each([
    ["a station after the date", TRAINING],
    ["a station first", hourly(`p,q,r,${HOURS}`, (day, item) => `Hill,${day} 00:00,${item}`)],
    ["no station", hourly(`p,r,${HOURS.map((hour) => `${hour}:00`)}`, (day, item) => `${day},${item}`)],
    ["titles", `Hourly values\nFrom 2020/1/1\n${TRAINING}`],
    ["no header", TRAINING.slice(TRAINING.indexOf("\n") + 1)],
  ])("with %s", async (_, text) => {
    const dataset = await read(text);
    expect(dataset.report.layout).toBe("hours");
    expect(namesOf(dataset)).toEqual(["time", "DUST", "WET"]);
    expect(valuesOf(dataset, "DUST").slice(22, 26)).toEqual([122, 123, 200, 201]);
    expect(valuesOf(dataset, "WET").slice(22, 26)).toEqual([0, 0, 1.5, 0]);
    expect([...toSeries(dataset).ticks.slice(22, 26)]).toEqual([22, 23, 48, 49]);
  });

  test("hours 1 to 24 end at the next midnight", async () => {
    const dataset = await read(`date,${HOURS.map((hour) => `H${hour + 1}`)}\n2020-01-01,${readings(5)}`);
    expect([timesOf(dataset)[0], timesOf(dataset)[23]]).toEqual(["2020-01-01T01:00", "2020-01-02T00:00"]);
    expect(valuesOf(dataset, "value")[23]).toBe(28);
  });

  test("two stations wait for a choice", async () => {
    const text = `${TRAINING}\n2020/1/1,Dale,DUST,${readings(110)}\n2020/1/3,Dale,DUST,${readings(190)}`;
    expect((await read(text)).report.stations).toEqual({
      column: "q",
      names: ["Hill", "Dale"],
      chosen: null,
    });
    expect(valuesOf(await read(text, { station: "Dale" }), "DUST")[24]).toBe(190);
  });

  test("a day given twice with different readings is not overwritten", async () => {
    const dataset = await read(`${TRAINING}\n2020/1/3,Hill,DUST,${readings(300)}`);
    expect(() => toSeries(dataset)).toThrow(/share the time 2020-01-03/);
  });

  test("a row with no date is left out with a note", async () => {
    const dataset = await read(`${TRAINING}\n,Hill,DUST,${readings(300)}`);
    expect(dataset.table.rowCount).toBe(48);
    expect(dataset.report.notes.join()).toMatch(/1 row with no time/);
  });

  test("can be overruled, but not forced", async () => {
    expect((await read(TRAINING, { layout: "table" })).table.rowCount).toBe(4);
    await expect(read("a,b\n1,2", { layout: "hours" })).rejects.toThrow(/needs a date column/);
  });
});

describe("long form", () => {
  const day = (index: number): string => `2020-01-0${index + 1}`;

  test("becomes a column per measurement, in time order", async () => {
    const dataset = await read(
      table(
        "p,q,r,s,t",
        7,
        (row) => `51.5,${day(3 - (row >> 1))},${row % 2 ? `co,0.${row},ppm` : `o3,${40 + row},ppb`}`,
      ),
    );
    expect(dataset.report.layout).toBe("long");
    expect(valuesOf(dataset, "o3")).toEqual([46, 44, 42, 40]);
    expect(valuesOf(dataset, "co")).toEqual([Number.NaN, 0.5, 0.3, 0.1]);
  });

  test("tells measurements from stations by their scales", async () => {
    const text = table(
      "p,q,r,s",
      16,
      (row) => `${day(row >> 2)},${row & 2 ? "Dale" : "Hill"},${row & 1 ? `co,0.${row}` : `o3,${40 + row}`}`,
    );
    expect(valuesOf(await read(text, { station: "Dale" }), "o3")).toEqual([42, 46, 50, 54]);
  });

  test("is not one measurement at stations that read alike", async () => {
    const dataset = await read(
      table(
        "p,q,r",
        60,
        (row) => `${1990 + (row >> 1)}-01-01,${row % 2 ? "Dale" : "Hill"},${10 + (row % 7)}`,
      ),
    );
    expect(dataset.report.stations?.names).toEqual(["Hill", "Dale"]);
  });

  test.each([
    ["names", "Hill", "Dale"],
    ["numbers", "260", "344"],
  ])("is not a table of stations with %s", async (_, first, second) => {
    const text = table(
      "date,site,a,b",
      8,
      (row) => `${day(row >> 1)},${row % 2 ? second : first},${row}.5,${row * row}`,
    );
    const open = await read(text);
    expect(open.table.rowCount).toBe(8);
    expect(() => toSeries(open)).toThrow(/2 stations in column “site”/);
    const chosen = await read(text, { station: second });
    expect(valuesOf(chosen, "b")).toEqual([1, 9, 25, 49]);
    expect([...toSeries(chosen).ticks]).toEqual([0, 1, 2, 3]);
    await expect(read(text, { station: "Moor" })).rejects.toThrow(/no station “Moor”/);
  });
});

describe("test windows", () => {
  test.each([
    ["in order", [TRAINING, WINDOWS, ANSWERS]],
    ["in reverse", [ANSWERS, WINDOWS, TRAINING]],
    ["with a header", [TRAINING, `id,item,0,1,2\n${WINDOWS}`, ANSWERS]],
    ["with a further column of text", [TRAINING, WINDOWS, "id,value,use\nid_0,4,Public\nid_1,7,Private"]],
    ["with a footer", [TRAINING, `${WINDOWS}\nEnd`, ANSWERS]],
    ["with a sample submission", ["id,value\nid_0,0\nid_1,0", TRAINING, WINDOWS, ANSWERS]],
  ])("are matched to their answers %s", async (_, texts) => {
    const { test: windows } = await read(texts);
    expect(windows).toMatchObject({ ids: ["id_0", "id_1"], steps: 3, answers: Float64Array.of(4, 7) });
    expect(windows?.columns.map(({ values }) => [...values])).toEqual([
      [1, 2, 3, 4, Number.NaN, 600],
      [0, 0, 0, 0, 2, 0],
    ]);
  });

  test("obey the ranges, but not the table's header row", async () => {
    const { test: windows } = await read([TRAINING, WINDOWS], {
      headerRow: 1,
      ranges: [{ column: "dust", max: 500 }],
    });
    expect(windows && [...column(windows, "DUST").values]).toEqual([1, 2, 3, 4, Number.NaN, Number.NaN]);
  });

  test("a sample submission is never the answers", async () => {
    const dataset = await read([TRAINING, WINDOWS, "id,value\nid_0,0\nid_1,0"]);
    expect(dataset.test?.answers).toBeNull();
    expect(dataset.report.notes.join()).toMatch(/sample submission/);
  });

  test.each([[[WINDOWS]], [[ANSWERS]], [[WINDOWS, ANSWERS]]])("need a table: %j", async (texts) => {
    await expect(read(texts)).rejects.toMatchObject({ code: "needs-table" });
  });

  test("answers without windows are noted", async () => {
    const dataset = await read([TRAINING, ANSWERS]);
    expect(dataset.test).toBeNull();
    expect(dataset.report.notes.join()).toMatch(/without their test windows/);
  });

  test("may have a footer of a key and its value", async () => {
    expect((await read([TRAINING, `${WINDOWS}\nSource,EPA`])).test?.ids).toEqual(["id_0", "id_1"]);
  });

  test.each([
    [WINDOWS.replaceAll("id_0", "a").replaceAll("id_1", "b"), "“a” is not a numbered id"],
    [WINDOWS.replace("WET", "DUST"), "“id_0” has a measurement twice"],
    [WINDOWS.replace(/id_\d,/g, "$&Hill,"), "its readings do not run unbroken from the third column"],
    [WINDOWS.replace("600", "600,checked"), "“checked” follows the readings"],
    ["1,DUST,1,2\n1,WET,0,0\n2,WET,0,1\n2,DUST,4,5", "“2” does not have the measurements of “1”"],
  ])("that are not recognised are told why: %j", async (text, cause) => {
    await expect(read([TRAINING, text])).rejects.toThrow(
      `“file 2.csv” looks like test windows, but ${cause}`,
    );
  });

  test.each([
    [
      "id,value\n0,4\n1,7",
      "its first column starts with “0” and lacks most of the windows' ids, such as “id_0”",
    ],
    ["value\n4\n7", "it has only one column"],
    ["id,low,high\nid_0,4,5\nid_1,7,8", "it has several columns of numbers"],
    [",id,value\n0,id_0,4\n1,id_1,7", "it has more than two columns"],
  ])("whose answers are not recognised say why: %j", async (text, cause) => {
    await expect(read([TRAINING, WINDOWS, text])).rejects.toThrow(
      `“file 3.csv” looks like answers to test windows, but ${cause}`,
    );
  });

  test.each([
    [[WINDOWS.replace("WET", "DUST")], /not as test windows, as “id_0” has a measurement twice/],
    [[TRAINING, WINDOWS, "id,value\nid_0,low\nid_1,high"], /no numbers beside its ids/],
    [[TRAINING, WINDOWS, "id,value\nid0,4\nid1,7"], /no answer for 2 test windows: “id_0” and “id_1”/],
  ])("that are of no use are noted: %#", async (texts, note) => {
    expect((await read(texts)).report.notes.join()).toMatch(note);
  });

  test("are not seen in ordinary tables that differ", async () => {
    await expect(read(["id,price\n1,5\n2,7", "id,size,rooms\n1,60,2\n2,85,3"])).rejects.toThrow(
      /cannot be joined/,
    );
  });

  test("ask about an open decimal mark in their answers", async () => {
    const texts = [TRAINING, WINDOWS, "id;value\nid_0;4,125\nid_1;7,375"];
    expect((await read(texts)).report.questions).toMatchObject([{ setting: "decimal" }]);
    expect((await read(texts, { decimal: "," })).test?.answers).toEqual(Float64Array.of(4.125, 7.375));
  });

  test("must measure something that the table does", async () => {
    await expect(read(["a,b\n1,2", WINDOWS])).rejects.toThrow(/none of which is in the training file/);
  });

  test.each([
    "id,value\n1,5\n2,7",
    "pupil,score\nS1,5\nS2,7",
    "plot,crop,wet,dry\nP1,oat,1,2\nP1,rye,3,4\nP2,oat,5,6\nP2,rye,7,8",
  ])("an ordinary table is neither windows nor answers: %j", async (text) => {
    expect((await read(text)).table.rowCount).toBe(text.split("\n").length - 1);
  });
});

test("answers belong to the column that their header names", async () => {
  const columnOf = async (answers: string) => (await read([TRAINING, WINDOWS, answers])).test?.answersColumn;
  expect(await columnOf(ANSWERS)).toBeUndefined();
  expect(await columnOf(ANSWERS.replace("value", "dust"))).toBe("DUST");
});
