import { describe, expect, test } from "vitest";
import { MAX_LEVELS } from "../limits";
import { column, range, read, readCells, table, valuesOf } from "../testing/read-text";

const NONE = Number.NaN;

describe("numbers", () => {
  test.each([
    [
      ["1,5", "2", "1.234,5"],
      [1.5, 2, 1234.5],
    ],
    [
      ["1,234", "1,234.5", "12,34,567"],
      [1234, 1234.5, 1234567],
    ],
    [
      ["1,234", "0,5"],
      [1.234, 0.5],
    ],
    [
      ["1\u202f234,5", "1'000"],
      [1234.5, 1000],
    ],
    [
      ["1e3", "-2.5E-2", ".5", "+4"],
      [1000, -0.025, 0.5, 4],
    ],
    [
      ["−3", "4-", "(5)", "１２"],
      [-3, -4, -5, 12],
    ],
    [
      ["$1,200.50", "($5.00)", " $ -  ", "-£3", "US$(2)"],
      [1200.5, -5, 0, -3, -2],
    ],
    [
      ["12,50 €", "- €"],
      [12.5, 0],
    ],
    [
      ["58.1%", "-2 %"],
      [58.1, -2],
    ],
    [
      ["5.2 kg", "", "7 kg"],
      [5.2, NONE, 7],
    ],
  ])("%j", async (cells, values) => {
    const dataset = await readCells(cells);
    expect(valuesOf(dataset, "v")).toEqual(values);
    expect(dataset.report.questions).toEqual([]);
  });

  test("a mark that could be either is asked about, until it is set", async () => {
    const cells = ["1,234", "56,789"];
    expect((await readCells(cells)).report.questions).toMatchObject([{ setting: "decimal" }]);
    const dataset = await readCells(cells, { decimal: "," });
    expect(valuesOf(dataset, "v")).toEqual([1.234, 56.789]);
    expect(dataset.report.questions).toEqual([]);
  });

  test("a column that shows no mark follows the others", async () => {
    expect(valuesOf(await read("a;b\n1.234;0,5\n2.000;7"), "a")).toEqual([1234, 2000]);
  });

  test("a late row overturns the format that the first rows suggest", async () => {
    const dataset = await read(`${table("a;b", 20_000, () => "1,234;")}\n0,5;red`);
    expect(valuesOf(dataset, "a")[0]).toBe(1.234);
    expect(column(dataset.table, "b").levels).toEqual(["red"]);
  });
});

describe("missing values", () => {
  test.each([
    "",
    "NA",
    "NaN",
    "n/a",
    "?",
    "-",
    "No data",
    "#DIV/0!",
    "#N/A",
    "870*",
    "12#",
    "5x",
    "A",
    "inf",
    "1e999",
  ])("%j is missing", async (cell) => {
    const dataset = await readCells([3, cell, 5]);
    expect(valuesOf(dataset, "v")).toEqual([3, NONE, 5]);
    expect(dataset.report.missing).toMatchObject([{ count: 1 }]);
  });

  test("NR and T are 0 among rainfall, and missing elsewhere", async () => {
    expect(valuesOf(await readCells(["NR", 0, "T", 2.5]), "v")).toEqual([0, 0, 0, 2.5]);
    expect(valuesOf(await readCells([3, "T", 2.5], {}, "Precip"), "Precip")).toEqual([3, 0, 2.5]);
    expect(valuesOf(await readCells([31, "NR", 25]), "v")).toEqual([31, NONE, 25]);
  });

  test.each([
    [
      [3, "-200,0", 5, -200],
      [3, NONE, 5, NONE],
    ],
    [
      [-4, -9999, 12, "-999.0"],
      [-4, NONE, 12, NONE],
    ],
    [
      [350, 999, 10],
      [350, NONE, 10],
    ],
    [
      [-150, -200, 900, 40],
      [-150, -200, 900, 40],
    ],
    [
      [100, -200, 9000, 4000, 2500],
      [100, -200, 9000, 4000, 2500],
    ],
    [
      [499, 999, 749],
      [499, 999, 749],
    ],
  ])("a sentinel must lie apart: %j", async (cells, values) => {
    expect(valuesOf(await readCells(cells), "v")).toEqual(values);
  });

  test("a sentinel or a spelling can be kept", async () => {
    const text = "region,v\nNA,3\nEU,-999\nNA,5\nEU,4";
    expect((await read(text)).report.missing).toEqual([
      { spelling: "NA", count: 2, keepable: true },
      { spelling: "-999", count: 1, keepable: true },
    ]);
    const dataset = await read(text, { keep: ["NA", "-999"] });
    expect(valuesOf(dataset, "v")).toEqual([3, -999, 5, 4]);
    expect(column(dataset.table, "region").levels).toEqual(["EU", "NA"]);
  });

  test("the settings add spellings, values and ranges", async () => {
    const dataset = await readCells(["off", "off", "off", "off", 0, 4, 90], {
      missing: ["OFF", "0.0"],
      ranges: [{ column: "V", max: 50 }],
    });
    expect(valuesOf(dataset, "v")).toEqual([NONE, NONE, NONE, NONE, NONE, 4, NONE]);
  });

  test("a lone negative and a spike stay, and are pointed out", async () => {
    const dataset = await readCells([...range(100).map((row) => 10 + (row % 30)), -3, 919]);
    expect(valuesOf(dataset, "v").slice(-2)).toEqual([-3, 919]);
    expect(dataset.report.suspects.map(({ message }) => message).join()).toMatch(/1 negative value.*919/);
  });
});

describe("roles", () => {
  test("follow from names and contents", async () => {
    const header = ",Site ID,NO,colour,note,blank,fixed";
    const dataset = await read(
      table(
        header,
        MAX_LEVELS + 2,
        (row) => `${row},${700 + (row % 3)},${row % 7},${row % 2 ? "None" : "red"},note ${row},,5`,
      ),
    );
    expect(dataset.table.columns.map(({ role }) => role)).toEqual([
      "identifier",
      "identifier",
      "measurement",
      "category",
      "text",
      "empty",
      "measurement",
    ]);
    expect(column(dataset.table, "colour").levels).toEqual(["None", "red"]);
    expect(valuesOf(dataset, "colour").slice(0, 2)).toEqual([1, 0]);
    expect(dataset.report.firstRows[1]).toEqual(["1", "701", "1", "None", "note 1", "", "5"]);
  });

  test("the x of a small exercise is a measurement, though it counts", async () => {
    expect(column((await read("size,y\n1,2\n2,4.1\n3,5.9")).table, "size").role).toBe("measurement");
  });

  test("letters that could be flags are levels among letters", async () => {
    expect(column((await readCells(["A", "B", "A", "T", "x"])).table, "v").levels).toEqual([
      "A",
      "B",
      "T",
      "x",
    ]);
  });
});
