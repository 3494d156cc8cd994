import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readFiles } from "../../read";
import { column, namesOf, range, timesOf, valuesOf } from "../../testing/read-text";
import { workbook } from "../testing/pack";
import { cellFormat, timeText } from "./cells";

const open = (sheets, settings = {}, properties = "") =>
  readFiles([new File([workbook(sheets, properties)], "book.xlsx")], settings);
const squares = (name) => [["x", name], ...range(6).map((k) => [k, k * k])];

test("opens on the first sheet that holds a table, and offers the others", async () => {
  const sheets = {
    Title: [["Squares"], ["Version", 2], ["Published", [45000, 14]]],
    Contents: range(4).map((k) => [k + 1, `Table ${k + 1}`]),
    Empty: [],
    ".Lookup": squares("hidden"),
    "R&D": squares("first"),
    Later: squares("second"),
  };
  const dataset = await open(sheets);
  expect(namesOf(dataset)).toEqual(["x", "first"]);
  expect(dataset.report.sheets).toEqual({
    names: ["R&D", "Later", "Contents", ".Lookup"],
    chosen: "R&D",
    inZip: false,
  });
  expect(namesOf(await open(sheets, { sheet: "Later" }))).toEqual(["x", "second"]);
  await expect(open(sheets, { sheet: "Sheet9" })).rejects.toThrow("There is no sheet “Sheet9”");
});

test.each([
  [45322, 14, "2024-01-31"],
  [45322.75, "d/m/yy\\ h:mm", "2024-01-31 18:00"],
  [45322.04166662, "[$-409]mmm\\-yy;@", "2024-01-31 01:00"],
  [45322.75, "hh:mm", "2024-01-31 18:00"],
  [45322, 'yyyy"年"m"月"d"日"', "2024-01-31"],
  [1, 14, "1900-01-01"],
  [61, 14, "1900-03-01"],
  [-364, "YYYY-MM-DD", "1898-12-31"],
  [0, 20, "00:00:00"],
  [0.75, "h:mm AM/PM", "18:00:00"],
  [1, "[h]:mm", "24:00:00"],
  [1.5 / 86400, "mm:ss.0", "00:00:01.500"],
])("%s formatted as %s is %s", (serial, code, text) => {
  const format = typeof code === "number" ? cellFormat(code) : cellFormat(164, code);
  expect(timeText(serial, format, false)).toBe(text);
});

test.each(["General", "0.00", '0 "days"', "#,##0\\ \\m", "[Red]0.0", "0.00E+00", "[$CHF] #,##0", "0 m", "@"])(
  "%s is no date",
  (code) => expect(cellFormat(164, code)).toBeNull(),
);

test("every number comes back exactly, whatever the text beside it and the settings", async () => {
  const number = fc.oneof(
    fc.integer({ min: 1000, max: 8000 }).map((k) => k / 1000),
    fc.double({ min: 1e-9, max: 9, noNaN: true }),
  );
  const settings = fc.constantFrom({}, { decimal: "," }, { separator: ";", encoding: "utf-16le" });
  await fc.assert(
    fc.asyncProperty(fc.array(number, { minLength: 4, maxLength: 20 }), settings, async (values, read) => {
      const dataset = await open(
        { Data: [["typed", "v"], ...values.map((value, k) => [`${k},5`, value])] },
        read,
      );
      expect(valuesOf(dataset, "v")).toEqual(values);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("text, errors, formulas and empty cells", async () => {
  const rich = '<c t="inlineStr"><is><r><t>ta</t></r><r><t>ll</t></r><rPh><t>x</t></rPh></is></c>';
  const dataset = await open({
    Data: [
      ["x", "kind\n(a, b)", "y"],
      [1, '5" &_x000D_\tup', { xml: "<c><f>A2*2</f><v>2</v></c>" }],
      [2, { xml: rich }, { xml: '<c t="e"><v>#DIV/0!</v></c>' }],
      [3, "tall", { xml: "<c><f>A4*2</f><v/></c>" }],
      [4, "tall", [0.5, "0%"]],
      [5, "tall", 7],
      [6, "tall"],
    ],
  });
  expect(column(dataset.table, "kind (a, b)").levels).toEqual(['5" & up', "tall"]);
  expect(valuesOf(dataset, "y")).toEqual([2, Number.NaN, Number.NaN, 0.5, 7, Number.NaN]);
  expect(dataset.report.notes.join()).toContain("1 formula with no saved result");
});

describe.each(["london-marylebone-2003", "seattle-weather"])("%s as a workbook", async (sample) => {
  const text = readFileSync(`public/samples/${sample}.csv`, "utf8").split("\n").slice(0, 700).join("\n");
  const clean = await readFiles([new File([text], "clean.csv")], {});
  const [header, ...body] = text.split("\n").map((line) => line.trim().split(","));
  const serials = [...clean.table.clock.instants].map((instant) => instant / 86_400_000 + 25569);
  const value = (cell) => (cell === "" || cell === "NA" ? null : Number.isNaN(+cell) ? cell : +cell);
  const saved = (date, asValue = value) => [
    header,
    ...body.map(([written, ...cells], row) => [date(serials[row], written), ...cells.map(asValue)]),
  ];
  const dated = saved((serial) => [serial, 22]);

  test.each([
    ["with dates", dated, ""],
    ["with dates from 1904", saved((serial) => [serial - 1462, "dd/mm/yy hh:mm"]), 'date1904="1"'],
    ["with dates that lost their format", saved((serial) => serial), ""],
    ["all as text", saved((_, written) => written, String), ""],
    [
      "below a title, away from the corner",
      [["Readings"], [], ...dated.map((row) => [null, null, ...row])],
      "",
    ],
    ["with a remark far down", dated.map((row, k) => (k === 600 ? [...row, null, "check"] : row)), ""],
  ])("%s", async (_, rows, properties) => {
    const dataset = await open({ Data: rows }, {}, properties);
    expect(timesOf(dataset)).toEqual(timesOf(clean));
    for (const name of header.slice(1)) expect(valuesOf(dataset, name)).toEqual(valuesOf(clean, name));
  });
});
