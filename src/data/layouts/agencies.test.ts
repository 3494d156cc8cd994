import { expect, test } from "vitest";
import { readFiles } from "../read";
import { namesOf, range, read, table, valuesOf } from "../testing/read-text";

const hours = (cell: (hour: number) => string): string =>
  range(24)
    .map((k) => cell(k + 1))
    .join(";");
const HEADER = `site;gas;date;${hours((hour) => `H${hour};V${hour}`)}`;

test("an hour with a rare flag beside it is missing, unless that flag is kept", async () => {
  const cells = (day: number) => hours((hour) => (day === 1 && hour === 2 ? "0;N" : `${hour + day};V`));
  const text = table(HEADER, 4, (day) => `4;8;2024-01-1${day};${cells(day)}`);
  const dataset = await read(text);
  expect(valuesOf(dataset, "value").slice(23, 27)).toEqual([24, 2, Number.NaN, 4]);
  const keep = dataset.report.missing.map(({ spelling }) => spelling);
  expect(valuesOf(await read(text, { keep }), "value")[25]).toBe(0);
  expect((await read(text, { legacyRules: true })).report.layout).toBe("table");
});

test("stations and measurements may both be codes", async () => {
  const row = (k: number) =>
    `${4 + (k % 2)};${k % 4 < 2 ? 8 : 9};2024-01-1${k >> 2};${hours((hour) => `${hour + k};V`)}`;
  const dataset = await read(table(HEADER, 16, row), { station: "5" });
  expect([valuesOf(dataset, "gas 8")[0], valuesOf(dataset, "gas 9")[0]]).toEqual([2, 4]);
});

const key = (k: number) => `${k},2024-01-${10 + Math.floor(k / 3)},${"ABC"[k % 3]}`;
const shops = (names: string): string =>
  table(`id,date,${names}`, 45, (k) => `${key(k)},${10 ** (k % 3) * 20 + (k % 7)}`);

test.each([
  ["shop,sales", "table"],
  ["country,gdp", "table"],
  ["name,value", "long"],
  ["parameter,amount", "long"],
])("a row for each time and name, under %s, has the layout %s", async (names, layout) => {
  expect((await read(shops(names))).report.layout).toBe(layout);
  expect((await read(shops(names), { legacyRules: true })).report.layout).toBe("long");
});

test("values stay a plain table where a test file asks for them row by row", async () => {
  const train = new File([shops("shop,value")], "train.csv");
  const tested = new File([table("id,date,shop", 6, (k) => key(k + 45))], "test.csv");
  const { report, impliedTarget, testTable } = await readFiles([train, tested], {});
  expect([report.layout, impliedTarget, testTable.rowCount]).toEqual(["table", "value", 6]);
  await expect(readFiles([train, tested], { layout: "long" })).rejects.toThrow("Choose another layout");
});

test("where the rows name pollutants, the columns are the stations", async () => {
  const row = (k: number) => `2024-01-01 ${k >> 1}:00,${["PM2.5", "AQI"][k % 2]},${k + 10},${k * 3 + 10}`;
  const text = table("time,type,East,West", 40, row);
  expect((await read(text)).report.stations.names).toEqual(["East", "West"]);
  const west = await read(text, { station: "West" });
  expect(namesOf(west)).toEqual(["time", "station", "PM2.5", "AQI"]);
  expect(valuesOf(west, "AQI").slice(0, 2)).toEqual([13, 19]);
  expect((await read(text, { legacyRules: true, station: "AQI" })).table.rowCount).toBe(20);
});
