import { describe, expect, test } from "vitest";
import { readFiles } from "../read";
import { column, namesOf, range, read, table, valuesOf } from "../testing/read-text";

describe("ARFF", () => {
  const text = `% Boxes, 'made up', 2020\n@RELATION boxes\n\n@ATTRIBUTE 'the maker' {'A, Ltd',b,c}\n@attribute\tspeed REAL
@attribute score numeric\n\n@DATA\n% first, 2, 3\n'A, Ltd',1.5,20\nb,?,31\n'A, Ltd', 4, 45\n%\n`;

  test("takes its names from the attributes", async () => {
    const dataset = await read(text);
    expect(namesOf(dataset)).toEqual(["the maker", "speed", "score"]);
    expect(column(dataset.table, "the maker").levels).toEqual(["A, Ltd", "b"]);
    expect(valuesOf(dataset, "speed")).toEqual([1.5, Number.NaN, 4]);
  });

  test("may have hundreds of attributes", async () => {
    const names = range(600).map((index) => `a${index}`);
    const declared = names.map((name) => `@attribute ${name} numeric % ${"a remark ".repeat(20)}`);
    const rows = [3, 5].map((value) => names.map(() => value).join());
    expect(namesOf(await read([...declared, "@data", ...rows].join("\n")))).toEqual(names);
  });

  test("is refused if sparse", async () => {
    await expect(read("@attribute a real\n@attribute b real\n@data\n{1 2}")).rejects.toThrow(/sparse ARFF/);
  });
});

describe("a header", () => {
  const days = (cells: string): string => `2023-01-02,${cells}\n2023-01-03,${cells}`;

  test.each([
    ["a b c\n1\t2\t3\n4\t5\t7", ["a", "b", "c"]],
    ["Our data\na  b\tc\n1\t2\t3\n4\t5\t7", ["a", "b", "c"]],
    ["Two words\nx\ty\n1\t2\n4\t5", ["x", "y"]],
    [`Price,Close\nTicker,ZZZ\nDate,\n${days("5")}`, ["Date", "Close"]],
    [`Price,Close\nTicker,A\n${days("5")}`, ["Date", "Close"]],
    [`Price,Close,Close\nTicker,A,B\n${days("5,4")}`, ["Date", "A", "B"]],
    [`Price,Close,Low\nTicker,ZZZ,ZZZ\nDate,,\n${days("5,4")}`, ["Date", "Close", "Low"]],
    [
      `Price,Close,Close,Low\nTicker,YY,ZZ,YY\nDate,,,\n${days("5,4,3")}`,
      ["Date", "Close YY", "Close ZZ", "Low YY"],
    ],
    [
      "high,5more,more,9\nhigh,2,more,1\nlow,5more,2,4\nlow,3,4,2\nlow,4,2,7",
      range(4).map((n) => `column ${n + 1}`),
    ],
    [`day,a,b\nSpring,,\n${days("5,4")}`, ["day", "a", "b"]],
  ])("of %j", async (text, names) => {
    expect(namesOf(await read(text))).toEqual(names);
  });

  test("lets a column be found by its other rows, and by its place", async () => {
    const dataset = await read(`Price,Close\nTicker,ZZZ\nDate,\n${days("5")}`, { time: ["Ticker"] });
    expect(["ZZZ", "column 2"].map((name) => column(dataset.table, name).name)).toEqual(["Close", "Close"]);
  });
});

describe("stacked tables", () => {
  const first = table("year,v", 6, (row) => `${2001 + row},${row}.5`);

  test.each([
    ["a title", `Series A\n${first}\nSeries B\n${first}`],
    ["an empty row", `${first}\n,\n${first}`],
    ["other names", `${first}\nage,w\n1,2\n3,4`],
    ["a longer and wider table", `${first}\n\n${table("a,b,c,d,e", 30, (row) => `${row},1,2,3,4`)}`],
  ])("parted by %s give the first, with a note", async (_, text) => {
    const dataset = await read(text);
    expect(valuesOf(dataset, "v")).toEqual([0.5, 1.5, 2.5, 3.5, 4.5, 5.5]);
    expect(dataset.report.notes.join()).toMatch(/Only the first table/);
  });

  test("give the first however small it is, unless it only lists places", async () => {
    const long = table("a,b,c", 200, (row) => `${row},1,2`);
    const small = await read(`year,v\n2001,1.5\n2002,2.5\n2003,4\n\n${long}`);
    expect(valuesOf(small, "v")).toEqual([1.5, 2.5, 4]);
    expect(small.report.notes.join()).toMatch(/Another starts at row 6/);
    expect(namesOf(await read(`lat,lon\n52,13\n48,11\n53,10\n\n${long}`))).toEqual(["a", "b", "c"]);
  });

  test.each([
    ["joined files", `${first}\n${first}`],
    ["printed pages", `Report\n${first}\n\nPage 2\nReport\n${first}`],
    ["a footer", `${first}\n${first}\n\nSource,Our survey`],
  ])("are not found in %s", async (_, text) => {
    const dataset = await read(text);
    expect(dataset.table.rowCount).toBe(12);
    expect(dataset.report.notes.join()).not.toMatch(/first table/);
  });
});

test("a word for a number starts no table in a double-spaced file", async () => {
  const dataset = await read("name,score\n\nAnn,4\n\nCy,5\n\nBo,absent\n\nDi,7\n\nEd,3");
  expect(valuesOf(dataset, "score")).toEqual([4, 5, Number.NaN, 7, 3]);
});

test("the note on a second table says how to read it", async () => {
  const text = "2019\nk,v\na,1\nb,2\n2020\nk,v\na,3\nb,5";
  const first = await read(text);
  expect(valuesOf(first, "v")).toEqual([1, 2]);
  expect(first.report.notes.join()).toMatch(/row 6: to use it, set the header row/);
  expect(valuesOf(await read(text, { headerRow: 6 }), "v")).toEqual([3, 5]);
});

describe("quotes inside a cell", () => {
  test.each([
    ['"Blue" edition', '"Blue" edition'],
    ['"Blue, dark" and "red"', '"Blue, dark" and "red"'],
    ['a 12" pipe', 'a 12" pipe'],
    ['"a "big" one, too"', 'a "big" one, too'],
    ['"two ""good""\nlines"', 'two "good"\nlines'],
  ])("%j", async (cell, level) => {
    const cells = [cell, '"x" y', '"z"'];
    const dataset = await read(table("n,label,v", 9_000, (row) => `${row},${cells[row % 3]},${row}`));
    expect(column(dataset.table, "label").levels.toSorted()).toEqual([level, '"x" y', "z"].sort());
    expect(valuesOf(dataset, "v")).toEqual(range(9_000));
  });
});

test("a small windows-1252 file keeps its euro signs", async () => {
  const file = new File([Buffer.from("a;price\n1;5 \x80\n2;7 \x80", "latin1")], "euro.csv");
  expect(valuesOf(await readFiles([file], { encoding: "windows-1252" }), "price")).toEqual([5, 7]);
});
