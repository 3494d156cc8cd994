import { describe, expect, test } from "vitest";
import { readFiles } from "../read";
import type { ReadSettings } from "../read-settings";
import { numberDoubt } from "../report";
import { column, range, read, readCells, table, valuesOf } from "../testing/read-text";
import { workbook } from "../unpack/testing/pack";

const NONE = Number.NaN;
const LEGACY = { legacyRules: true };
const cellsOf = (cells: string, settings?: ReadSettings, name?: string) =>
  readCells(cells.split("|"), settings, name);

test.each([
  ["1.0k|217|4.3K|2M|1.1bn", [1000, 217, 4300, 2e6, 1.1e9]],
  ["$1.2M|$3M|$0.5M", [1.2e6, 3e6, 5e5]],
  ["850000|1.2M|920000", [850_000, 1.2e6, 920_000]],
  ["12|14M|13|15", [12, NONE, 13, 15]],
  ["12|14k|13x|15", [12, NONE, NONE, 15]],
  ["1.5k|2.1m|300", [1500, 2_100_000, 300]],
  ["1200 CC|998cc|1100|null cc", [1200, 998, 1100, NONE]],
  ["3 years|1 year|12 years", [3, 1, 12]],
  ["900 sq ft|NA sq ft|1100 sq ft", [900, NONE, 1100]],
  ["1.6L|2.0L|3L", [1.6, 2, 3]],
  ["null CC|1200 CC|0|CC|998 CC|unknown", [NONE, 1200, 0, NONE, 998, NONE]],
  ["1|0|yes|False|Y|1", [1, 0, 1, 0, 1, 1]],
  ["1|0|no|3|2|7", [1, 0, NONE, 3, 2, 7]],
  ["5%|6|7%|0", [5, 6, 7, 0]],
  ["$5|USD 6|7", [5, 6, 7]],
])("%s", async (cells, values) => {
  const dataset = await cellsOf(cells);
  expect(valuesOf(dataset, "v")).toEqual(values);
  expect(dataset.report.questions).toEqual([]);
});

test.each([
  ["True|no|yes|N|FALSE|y", 2],
  ["x|y|n|yes|x|y", 4],
  ["red|red\0|blue|blue", 2],
  ["2|2.0|Studio|Loft|Studio|Loft", 3],
  ["1 bed|2 bed|Studio|Studio|1 bed|2 bed", 3],
])("%s has %i levels", async (cells, count) => {
  expect(column((await cellsOf(cells)).table, "v").levels).toHaveLength(count);
});

test("0.05 beside 6% is asked about, and either answer settles it", async () => {
  const cells = "0.05|6%|7%|0.07|8%";
  const { report } = await cellsOf(cells);
  expect(numberDoubt(report)?.message).toMatch(/6% beside numbers such as 0.05/);
  const answered = await Promise.all(report.questions[0].answers.map(({ change }) => cellsOf(cells, change)));
  expect(answered.map((dataset) => valuesOf(dataset, "v"))).toEqual([
    [5, 6, 7, 7, 8],
    [0.05, 6, 7, 0.07, 8],
  ]);
  expect(answered.flatMap((dataset) => dataset.report.questions)).toEqual([]);
});

test("two currencies are not one quantity, unless the column is set to number", async () => {
  expect(column((await cellsOf("$5|¥600|$7")).table, "v")).toMatchObject({
    role: "text",
    brief: "mixes currencies",
  });
  const forced = await cellsOf("$5|¥600|$7", { columns: [{ column: "v", type: "number" }] });
  expect(valuesOf(forced, "v")).toEqual([5, 600, 7]);
});

const GAINS = "99999|0|0|0|0|0|3000|14000|0|99999";

test("a high code is a ceiling in a column that is mostly 0, but not of rain", async () => {
  expect(valuesOf(await cellsOf(GAINS), "v")[0]).toBe(99_999);
  expect(valuesOf(await cellsOf(GAINS, { missing: ["99999"] }), "v")[0]).toBe(NONE);
  expect(valuesOf(await cellsOf(GAINS, {}, "rain"), "rain")[0]).toBe(NONE);
  expect(valuesOf(await cellsOf("99999|0|0|0|300|0|1"), "v")[0]).toBe(99_999);
  expect(valuesOf(await cellsOf("999|0|0|0|3|0|1"), "v")[0]).toBe(NONE);
});

test.each([
  ["1.0k|217|4", [NONE, 217, 4]],
  ["$5|¥600|$7", [5, 600, 7]],
  ["0.05|6%|7%", [0.05, 6, 7]],
  [GAINS, [NONE, 0, 0, 0, 0, 0, 3000, 14_000, 0, NONE]],
])("earlier stored work reads %s as it did", async (cells, values) => {
  const dataset = await cellsOf(cells, LEGACY);
  expect(valuesOf(dataset, "v")).toEqual(values);
  expect(dataset.report.questions).toEqual([]);
});

describe("a test file that spells a value otherwise", () => {
  const csv = (cells: string, name: string, count: number): File => {
    const list = cells.split("|");
    return new File([table("x;v;y", count, (k) => `${k}.5;${list[k % list.length]};${k * 2}`)], name);
  };
  const tested = async (training: string, held: File) =>
    column((await readFiles([csv(training, "train.csv", 24), held], {})).testTable, "v");

  test.each([
    ["True|False", "1|0|1.0", [1, 0, 1]],
    ["no|yes", "Y|FALSE|n", [1, 0, 0]],
    ["0|1", "yes|False|T", [1, 0, 1]],
    ["0|1|5", "1|no|5", [1, NONE, 5]],
    ["1|2|Loft|Studio", "2.0|1.0|Loft", [1, 0, 2]],
    ["10%|60%", "0.3|0.07|0.5", [30, 7, 50]],
    ["10%|60%", "30|7|50", [30, 7, 50]],
    ["0.1|0.6", "30%|2%|50%", [0.3, 0.02, 0.5]],
    ["0.1%|0.6%", "0.3|0.2|0.5", [0.3, 0.2, 0.5]],
    ["900|4000", "1.5k|800|2k", [1500, 800, 2000]],
  ])("%s, then %s", async (training, held, values) => {
    expect([...(await tested(training, csv(held, "test.csv", 3))).values]).toEqual(values);
  });

  test.each(["10%|60%", "0.1|0.6"])("%s, then a workbook", async (training) => {
    const rows = [0.07, 0.3, 0.581].map((share, k) => [k + 0.5, [share, k ? "0.0%" : 9], k]);
    const { values } = await tested(
      training,
      new File([workbook({ Data: [["x", "v", "y"], ...rows] })], "test.xlsx"),
    );
    expect([...values]).toEqual(training.includes("%") ? [7, 30, 58.1] : [0.07, 0.3, 0.581]);
  });

  test("is refused in another currency", async () => {
    await expect(tested("$5|$9", csv("€5|€6", "test.csv", 3))).rejects.toThrow(/one currency/);
  });
});

describe("ARFF", () => {
  const text = [
    "@relation r\n@attribute colour {1,2,3}\n@attribute 'the shop'{'5% off',b}\n@attribute x numeric\n@data",
    ...range(9).map(
      (k) => `${(k % 3) + 1},${k % 2 ? "b" : "'5% off'"},${k}${["", " % it's fine, 3", "% checked"][k % 3]}`,
    ),
  ].join("\n");

  test("has the levels that it declares, and no comments", async () => {
    const dataset = await read(text);
    expect(dataset.table.columns.map(({ levels }) => levels)).toEqual([["1", "2", "3"], ["5% off", "b"], []]);
    expect(valuesOf(dataset, "x")).toEqual(range(9));
  });

  test.each<ReadSettings>([LEGACY, { columns: [{ column: "colour", type: "number" }] }])(
    "yields to %j",
    async (settings) => {
      expect(column((await read(text, settings)).table, "colour").role).toBe("measurement");
    },
  );
});
