import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { plainNumber } from "./cells/numbers";
import { InputError } from "./input-error";
import { SEPARATORS } from "./limits";
import { readFiles } from "./read";
import { readSettingsSchema } from "./read-settings";
import { toSeries } from "./series";
import { read } from "./testing/read-text";

const RUNS = { seed: 1, numRuns: 300 };

describe("properties", () => {
  test("the fast path gives exactly what Number gives", () => {
    fc.assert(
      fc.property(fc.stringMatching(/^[+-]?\d{1,12}(\.\d{0,12}(e-?\d\d?)?)?$/), (cell) => {
        expect(plainNumber(cell, ".".charCodeAt(0))).toBe(Number(cell));
      }),
      { ...RUNS, numRuns: 5000 },
    );
  });

  const dialects = fc.record({
    separator: fc.constantFrom(...SEPARATORS),
    decimal: fc.constantFrom(".", ","),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
    padding: fc.constantFrom("", " "),
    quotesAll: fc.boolean(),
    hasHeader: fc.boolean(),
    title: fc.constantFrom([], ["# exported by hand on a fine and sunny day"], ["Results", ""]),
    gap: fc.constantFrom("NA", "?", "n/a", "NaN"),
  });
  // Hundredths that end in 5 are never a sentinel, a year or a group of thousands.
  const reading = fc.integer({ min: -50_000, max: 50_000 }).map((tenths) => (tenths * 10 + 5) / 100);
  const tables = fc.integer({ min: 2, max: 6 }).chain((width) => {
    const row = <Cell>(cell: fc.Arbitrary<Cell>) => fc.array(cell, { minLength: width, maxLength: width });
    // Five rows are too few for the last to be taken for totals.
    const rest = fc.array(row(fc.option(reading, { nil: Number.NaN })), { minLength: 1, maxLength: 4 });
    return fc.tuple(row(reading), rest).map(([first, others]) => [first, ...others]);
  });

  test("a table reads back the same in any dialect", async () => {
    await fc.assert(
      fc.asyncProperty(tables, dialects, async (rows, dialect) => {
        const { separator, decimal, lineEnd, padding, quotesAll, hasHeader, title, gap } = dialect;
        const names = rows[0].map((_, index) =>
          hasHeader ? `größe ${"abcdef"[index]}` : `column ${index + 1}`,
        );
        const cells = rows.map((row) =>
          row.map((value) => (Number.isNaN(value) ? gap : String(value).replace(".", decimal))),
        );
        const lines = [...(hasHeader ? [names] : []), ...cells].map((row) =>
          row
            .map((cell) => padding + (quotesAll || cell.includes(separator) ? `"${cell}"` : cell))
            .join(separator),
        );
        const { table } = await read([...title, ...lines].join(lineEnd));
        expect(table.columns.map(({ name, values }) => [name, ...values])).toEqual(
          names.map((name, index) => [name, ...rows.map((row) => row[index])]),
        );
      }),
      RUNS,
    );
  });

  const cell = fc.constantFrom(
    ...'1|2|0|2.5|1,234|-999|NR|T|NA||"|#|id_0|id_1|a|b|Total|year|date|2020|2020-01-01|2020-01-02|1/2/20|yyyy/2/29|24:00|5x|$-'.split(
      "|",
    ),
  );
  const nearTables = fc
    .tuple(fc.array(fc.array(cell, { maxLength: 5 }), { maxLength: 12 }), fc.constantFrom(...SEPARATORS))
    .map(([rows, separator]) => rows.map((row) => row.join(separator)).join("\n"));
  const settings = fc.record(
    {
      separator: fc.constantFrom(...SEPARATORS),
      headerRow: fc.nat(3),
      layout: fc.constantFrom("table", "hours", "long"),
      time: fc.subarray(["column 1", "column 2", "date"]),
      station: fc.constant("a"),
    },
    { requiredKeys: [] },
  );

  test("any bytes give a table or a named error", async () => {
    const contents = fc.array(fc.oneof(fc.uint8Array(), fc.string(), nearTables, nearTables), {
      minLength: 1,
      maxLength: 2,
    });
    await fc.assert(
      fc.asyncProperty(contents, fc.oneof(fc.constant({}), settings), async (parts, chosen) => {
        try {
          const dataset = await readFiles(
            parts.map((part) => new File([part], "any")),
            chosen,
          );
          const { columns, rowCount } = dataset.table;
          for (const { role, values } of columns) {
            expect(values.length).toBe(role === "text" ? 0 : rowCount);
            expect(values.some((value) => Math.abs(value) === Infinity)).toBe(false);
          }
          expect(toSeries(dataset).ticks.every(Number.isFinite)).toBe(true);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      { ...RUNS, numRuns: RUNS.numRuns * 10 },
    );
  });
});

test("the settings are strict and bounded", () => {
  expect(v.is(readSettingsSchema, { headerRow: 0, ranges: [{ column: "a", min: 0 }] })).toBe(true);
  for (const settings of [{ seperator: ";" }, { headerRow: -1 }, { station: "x".repeat(501) }]) {
    expect(v.is(readSettingsSchema, settings)).toBe(false);
  }
});

const DATA = process.env.DOWNHILL_DATA ?? "";
const open = (...paths: string[]) =>
  readFiles(
    paths.map((path) => new File([readFileSync(join(DATA, path))], path)),
    {},
  );

describe.skipIf(!DATA)("real downloads", () => {
  test("each opens with no settings and no question", async () => {
    const names = readdirSync(join(DATA, "wild")).filter((name) => !/test\.csv$|\.md$|^[^.]*$/.test(name));
    expect(names.length).toBeGreaterThan(0);
    for (const name of names) expect((await open(`wild/${name}`)).report.questions, name).toEqual([]);
  });

  test.each([
    [["train", "test", "ans", "sampleSubmission"].map((name) => `course-2017/${name}.csv`), 5760, 240],
    [["wild/ntu-2018-train.csv", "wild/ntu-2018-test.csv"], 5760, 260],
    [["wild/ntu-2019-fall-year1.csv", "wild/ntu-2019-fall-test.csv"], 8784, 500],
  ])("%j has %i hours and %i windows", async (paths, hours, windows) => {
    const dataset = await open(...paths);
    expect(dataset.table.rowCount).toBe(hours);
    expect(dataset.test?.ids).toHaveLength(windows);
    expect(dataset.test?.columns.map(({ values }) => values.length)).toEqual(Array(18).fill(9 * windows));
  });
});
