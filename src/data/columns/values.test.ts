import { describe, expect, test } from "vitest";
import { MAX_LEVELS } from "../limits";
import type { ReadSettings } from "../read-settings";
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
      ["$1,200.50", "($5.00)", " $ -  ", "-$3", "US$(2)"],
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

describe("mixed marks", () => {
  /** The cells as column `v`, beside a column of decimal commas. */
  const beside = (cells: string, settings?: ReadSettings) =>
    read(["wind;v", ...cells.split("|").map((cell, row) => `${row},5;${cell}`)].join("\n"), settings);

  test.each([
    ["980|1,360|875", [980, 1360, 875]],
    ["-980|-1,361|0|-875", [-980, -1361, 0, -875]],
    ["$980|$1,360|$875", [980, 1360, 875]],
    ["980 kg|1,360 kg|875 kg", [980, 1360, 875]],
    ["1,360|1,360.5", [1360, 1360.5]],
    ["1,360|1,360,000", [1360, 1_360_000]],
    ["2,5|1,360.5|7,25|0.5|3,5", [2.5, 1360.5, 7.25, 0.5, 3.5]],
    ["0.512|1.234|1,5|0.75", [0.512, 1.234, 1.5, 0.75]],
    ["2|1,125|3", [2, 1.125, 3]],
    ["1,360|500,000|250,000", [1.36, 500, 250]],
    ["1,360|-9999|0|2,400|-999", [1.36, NONE, 0, 2.4, NONE]],
    ["980,5|1,360|12,25", [980.5, 1.36, 12.25]],
  ])("%s is read", async (cells, values) => {
    const dataset = await beside(cells);
    expect(valuesOf(dataset, "v")).toEqual(values);
    expect(valuesOf(dataset, "wind")[1]).toBe(1.5);
    expect(dataset.report.questions).toEqual([]);
  });

  test.each([
    ["2,5|1,360|1,360.5|7,5", /mixes points and commas/],
    ["€2,5|€7,5|€1,360|€1,360,000", /mixes points and commas/],
    ["2.5|1,360|7,5|3.5", /mixes points and commas/],
    ["980,5|1,360|875,2", /unlike the rest/],
    ["3|1,360|12", /unlike the rest/],
    ["980|1,360", /unlike the rest/],
  ])("%s is asked about, until the mark is set", async (cells, cause) => {
    const [question, ...others] = (await beside(cells)).report.questions;
    expect(question.message).toMatch(/1,360” in column “v”/);
    expect(question.message).toMatch(cause);
    expect(others).toEqual([]);
    const dataset = await beside(cells, { decimal: "," });
    expect(valuesOf(dataset, "v")).toContain(1.36);
    expect(dataset.report.questions).toEqual([]);
  });

  test("thousands are found late in a file, and noted", async () => {
    const dataset = await beside([...range(20_000).map((row) => 500 + (row % 400)), "1,360"].join("|"));
    expect(valuesOf(dataset, "v").at(-1)).toBe(1360);
    expect(dataset.report.notes.join()).toMatch(/“1,360” in column “v” was read as thousands/);
  });

  test("a point separates thousands only between semicolons", async () => {
    const text = "wind;v\n0.5;980\n1.5;1.360\n2.5;875";
    expect(valuesOf(await read(text), "v")).toEqual([980, 1360, 875]);
    expect(valuesOf(await read(text.replaceAll(";", ",")), "v")).toEqual([980, 1.36, 875]);
  });

  test("joined files may differ in their marks", async () => {
    expect(valuesOf(await read(["a,b\n1.5,2\n2.5,3", "a;b\n3,5;4\n4,5;7"]), "a")).toEqual([
      1.5, 2.5, 3.5, 4.5,
    ]);
  });

  test("a mark that is set is kept to, with a note if it looks wrong", async () => {
    expect(valuesOf(await beside("2,5|0.5", { decimal: "," }), "v")).toEqual([2.5, NONE]);
    const dataset = await beside("980|1,360|875", { decimal: "," });
    expect(valuesOf(dataset, "v")).toEqual([980, 1.36, 875]);
    expect(dataset.report.notes.join()).toMatch(/suggest thousands/);
  });

  test("a column that follows columns that disagree is pointed out", async () => {
    const { report } = await read("a;b;v\n0,5;1,360.5;1,360\n1,5;7;2,400");
    expect(report.notes.join()).toMatch(/“1,360” in column “v” was read as a decimal, but/);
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
      { spelling: "NA", count: 2, keepable: true, columns: ["region"] },
      { spelling: "-999", count: 1, keepable: true, columns: ["v"] },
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
