import { describe, expect, test } from "vitest";
import { readFiles } from "../read";
import { describeReading } from "../report";
import { column, range, read, readCells, table, valuesOf } from "../testing/read-text";

const NONE = Number.NaN;
const cycle = (...cells: (string | number)[]) => range(100).map((row) => cells[row % cells.length]);
const tickets = range(100).map((row) => (row % 4 ? 1000 + row * 37 : `PC ${row}`));

describe("words among numbers", () => {
  test.each([
    ["category", cycle(1, 2, 3, "Studio", "4+")],
    ["category", cycle(0, 0, 0, 0, 0, 0, 1, 1, 2, "3+")],
    ["text", tickets],
    ["measurement", range(100).map((row) => (row % 4 ? row : "Calm"))],
    ["measurement", range(100).map((row) => ["Calib", "Down", "InVld", "Span"][row % 20] ?? row)],
    ["measurement", range(100).map((row) => (row % 50 ? row % 3 : "oops"))],
  ])("make a %s (%#)", async (role, cells) => {
    expect(column((await readCells(cells)).table, "v").role).toBe(role);
  });

  test("are missing in a column set to number, or in work saved with the older types", async () => {
    for (const settings of [{ legacyTypes: true }, { columns: [{ column: "v", type: "number" as const }] }])
      expect(valuesOf(await readCells(tickets, settings), "v").slice(0, 2)).toEqual([NONE, 1037]);
  });
});

describe("a column's settings", () => {
  const text = "id,size,kind\n1,10,a\n2,2,b\n3,0,a\n4,10,none";

  test("give its type", async () => {
    const { table } = await read(text, {
      columns: [
        { column: "id", type: "number" },
        { column: "size", type: "category" },
        { column: "kind", type: "unused" },
      ],
    });
    expect(table.columns).toMatchObject([
      { role: "measurement" },
      { role: "category", levels: ["0", "2", "10"], values: Float64Array.of(2, 1, 0, 2) },
      { role: "text", reason: expect.stringMatching(/set to unused/) },
    ]);
  });

  test("add to what is missing in it alone", async () => {
    const dataset = await read(text, {
      columns: [
        { column: "size", missing: ["2"] },
        { column: "kind", missing: ["None"] },
        { column: "gone", missing: ["1"] },
      ],
    });
    expect(valuesOf(dataset, "id")).toEqual([1, 2, 3, 4]);
    expect(valuesOf(dataset, "size")).toEqual([10, NONE, 0, 10]);
    expect(valuesOf(dataset, "kind")).toEqual([0, 1, 0, NONE]);
    expect(dataset.report.notes.join()).toMatch(/no column “gone”/);
  });

  test("are refused if a range is upside down", async () => {
    await expect(read(text, { ranges: [{ column: "size", min: 5, max: 1 }] })).rejects.toThrow(
      /“size”.*lowest, 5, is above its highest, 1/,
    );
  });
});

test("levels that could not be decoded make no category", async () => {
  const file = new File([Buffer.from("site,v\n\xe5s,1\n\xf8s,2\n\xe5s,4", "latin1")], "sites.csv");
  expect(column((await readFiles([file], {})).table, "site").reason).toMatch(/not valid utf-8.*encoding/);
  expect(column((await readFiles([file], { encoding: "latin1" })).table, "site").levels).toEqual([
    "ås",
    "øs",
  ]);
});

test("text is counted, even when there is too much to hold", async () => {
  const counts = async (rows: number) =>
    column((await read(table("note,v", rows, (row) => `${row % 10 ? `n${row}` : "NA"},1`))).table, "note")
      .counts;
  expect(await counts(100)).toEqual({ present: 90, missing: 10, distinct: 90, hasMore: false });
  expect(await counts(200_000)).toEqual({
    present: 180_000,
    missing: 20_000,
    distinct: 150_000,
    hasMore: true,
  });
});

test("whatever is not used has its reason", async () => {
  const rows = table("town,gain,blank", 60, (row) => `t${row % 55},${row === 7 ? 99999 : row},`);
  const notes = describeReading((await read(rows)).report).join("\n");
  expect(notes).toMatch(/“town” is not used, as it has more than 50/);
  expect(notes).toMatch(/“blank” has no values/);
  expect(notes).toMatch(/1 cell of “gain”: 99999/);
});
