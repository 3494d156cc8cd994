import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { column, read, table, valuesOf } from "../testing/read-text";

const SHOPS = "shop,sold,price\nA,10,1.5\nB,20,2.5\nC,40,4\nD,30,6";

describe("left out", () => {
  test.each([
    "Total,100,14",
    "Grand Total,100,3.5",
    "TOTAL:,100,",
    ",100,14",
    "Average,25,3.5",
    "Total,100,14\nMean,25,3.5\nMedian,25,3.25\nMin,10,1.5\nMax,40,6\nCount,4,4\nStd Dev,12.91,1.96",
  ])("%j", async (rows) => {
    const dataset = await read(`${SHOPS}\n${rows}`);
    expect(valuesOf(dataset, "sold")).toEqual([10, 20, 40, 30]);
    expect(column(dataset.table, "shop").counts).toMatchObject({ present: 4, distinct: 4 });
    expect(dataset.report.totalRows).toBe(rows.split("\n").length);
    expect(dataset.report.notes.join()).toMatch(/Left out as totals.*rows? 6/);
  });

  test("subtotals", async () => {
    const text = "area,v\nEast,1\nEast,2\nEast Total,3\nWest,7\nWest Total,7\nGrand Total,10";
    expect(valuesOf(await read(text), "v")).toEqual([1, 2, 7]);
  });

  test("sums under dates, beside any word", async () => {
    const dataset = await read("day,v\n2020-01-01,4\n2020-01-02,5\n2020-01-03,9\nUkupno,18");
    expect(valuesOf(dataset, "v")).toEqual([4, 5, 9]);
  });

  test("in each of several files", async () => {
    expect(valuesOf(await read(["k,v\na,1\nb,2\nTotal,3", "v,k\n5,c\n6,d"]), "v")).toEqual([1, 2, 5, 6]);
  });

  test("until they are put back", async () => {
    const dataset = await read(`${SHOPS}\nTotal,100,14`, { keepTotals: true });
    expect(valuesOf(dataset, "sold")).toEqual([10, 20, 40, 30, 100]);
    expect(dataset.report.totalRows).toBe(1);
  });
});

describe("kept", () => {
  test.each([
    ["people", "Max,35,2\nMin,12,3"],
    ["a Max who ties for first place", "Max,40,6\nE,5,1"],
    ["a level that is once right by chance", "Average,25,3.5\nE,5,1\nAverage,70,1"],
    ["a named row that happens to be a sum", "E,100,14"],
  ])("%s", async (_, rows) => {
    const dataset = await read(`${SHOPS}\n${rows}`);
    expect(dataset.table.rowCount).toBe(4 + rows.split("\n").length);
    expect(dataset.report.totalRows).toBe(0);
  });

  test("a total that is none, with a note", async () => {
    const dataset = await read(`${SHOPS}\nTotal,7,1`);
    expect(dataset.table.rowCount).toBe(5);
    expect(dataset.report.notes.join()).toMatch(/labelled “Total” stay/);
  });

  test("every row of numbers alone", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.nat(50), { minLength: 3, maxLength: 20 }), async (values) => {
        const all = [...values, values.reduce((a, b) => a + b)];
        const dataset = await read(table("x,y", all.length, (row) => `${all[row]},${all[row]}`));
        expect(dataset.table.rowCount).toBe(all.length);
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
