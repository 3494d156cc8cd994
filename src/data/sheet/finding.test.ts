import { describe, expect, test } from "vitest";
import { MAX_COLUMNS, MAX_FILE_BYTES } from "../limits";
import { readFiles } from "../read";
import { column, namesOf, range, read, table, valuesOf } from "../testing/read-text";

const BODY = "1.5,20,7\n2.5,31,4\n4,45,9\n";
const PLAIN = `a,b,c\n${BODY}`;

describe("the same table", () => {
  test.each(
    Object.entries({
      commas: PLAIN,
      "semicolons with decimal points": PLAIN.replaceAll(",", ";"),
      "semicolons with decimal commas": PLAIN.replaceAll(",", ";").replaceAll(".", ","),
      tabs: PLAIN.replaceAll(",", "\t"),
      pipes: PLAIN.replaceAll(",", "|"),
      "runs of spaces": "  a   b c\n 1.5  20 7\n 2.5\t31   4 \n4 45 9",
      "spaces under a commented header": `# a b c\n${BODY.replaceAll(",", " ")}`,
      "a sep= line": `sep=;\n${PLAIN.replaceAll(",", ";")}`,
      "Windows line ends": PLAIN.replaceAll("\n", "\r\n"),
      "old Mac line ends": PLAIN.replaceAll("\n", "\r"),
      "a byte-order mark": `\ufeff${PLAIN}`,
      "padded and quoted cells": 'a , "b", c\n 1.5, "20" , 7 \n2.5 ,31,4\n4,45,9',
      "a Markdown table": "| a | b | c |\n|---|---|---|\n| 1.5 | 20 | 7 |\n| 2.5 | 31 | 4 |\n| 4 | 45 | 9 |",
      "a code fence": `\`\`\`csv\n${PLAIN}\`\`\``,
      titles: `Survey of 2020\nMade by us, for you\n\n${PLAIN}`,
      "padded metadata": `Site,North,\nHeight,12,\n,,\n${PLAIN}`,
      comments: `# one, two, three\n# four\n${PLAIN}# done`,
      "hundreds of comments": `${"# a remark, dated 2020, by us, 12\n".repeat(400)}${PLAIN}`,
      "commented names and units": `#a b c\n#cm deg n\n${BODY.replaceAll(",", " ")}`,
      "a wider block of metadata": `lat,lon,height,zone,code\n52.5,13.4,38,0,7\n\n${PLAIN}`,
      "metadata as wide as the table": `lat,lon,height\n52.5,13.4,38\n\n${PLAIN}`,
      "a header behind #": `# a,b,c\n${BODY}`,
      "group names": `Inputs,,Output\n${PLAIN}`,
      units: `a,b,c\nkg,m/s,°C\n${BODY}`,
      "dashes for units": `a,b,c\n-,,-\n${BODY}`,
      "types and labels": `a,b,c\nnumber,number,number\nFirst,Second,Third\n${BODY}`,
      "empty rows and columns": ",a,b,c,\n,1.5,20,7,\n,,,,\n\n,2.5,31,4,\n,4,45,9,\n,,,,",
      "a footer": `${PLAIN}\nSource: our own survey, 2016`,
      "a totals row": `${PLAIN}Total,96,20`,
      "a repeated header": "a,b,c\n1.5,20,7\na,b,c\n2.5,31,4\n4,45,9",
    }),
  )("with %s", async (_, text) => {
    const dataset = await read(text);
    expect(dataset.table.columns.map(({ name, values }) => [name, ...values])).toEqual([
      ["a", 1.5, 2.5, 4],
      ["b", 20, 31, 45],
      ["c", 7, 4, 9],
    ]);
  });
});

describe("names", () => {
  test.each([
    [BODY, ["column 1", "column 2", "column 3"]],
    ["1,5;2,5\n3,5;4,5", ["column 1", "column 2"]],
    [`Status,status,\n${BODY}`, ["Status", "status", "column 3"]],
    [`Status,status,Status\n${BODY}`, ["Status", "status", "Status (3)"]],
    [`"wind\nspeed",b,c\n${BODY}`, ["wind speed", "b", "c"]],
    [`<img src=x>,__proto__,constructor\n${BODY}`, ["<img src=x>", "__proto__", "constructor"]],
    [`x,T,A\n${BODY}`, ["x", "T", "A"]],
    ["Country,2019,2020\nPeru,1.5,2\nChad,3,4.5", ["Country", "2019", "2020"]],
    ['"a","b"\n"1",5,6\n"2",7,9', ["column 1", "a", "b"]],
    ["Daily mean\n1,5\n2\n2,25", ["Daily mean"]],
  ])("of %j", async (text, names) => {
    expect(namesOf(await read(text))).toEqual(names);
  });

  test("that match exactly win over those in another case", async () => {
    const dataset = await read(["id,ID,c\n1,5,2\n2,7,2", "ID,id,C\n9,3,2"]);
    expect(valuesOf(dataset, "ID")).toEqual([5, 7, 9]);
    expect(valuesOf(dataset, "ID (2)")).toEqual([5, 7, 9]);
    expect(valuesOf(dataset, " Id")).toEqual([1, 2, 3]);
  });

  test("come from the row that the settings give", async () => {
    expect(namesOf(await read(`a,b,c\nd,e,f\n${BODY}`, { headerRow: 2 }))).toEqual(["d", "e", "f"]);
    expect((await read("Peru,2019,2020\nChad,3,4", { headerRow: 0 })).table.rowCount).toBe(2);
  });
});

describe("rows", () => {
  test("a short last row lacks its last cells", async () => {
    expect(valuesOf(await read(`${PLAIN}5,6`), "c")).toEqual([7, 4, 9, Number.NaN]);
  });

  test("a word among the first numbers does not become the header", async () => {
    const dataset = await read("name,score\nAnn,4\nBo,absent\nCy,5\nDi,7\nEd,3");
    expect(valuesOf(dataset, "score")).toEqual([4, Number.NaN, 5, 7, 3]);
  });

  test("totals are known in other languages", async () => {
    const dataset = await read(`${table("shop,sold", 6, (row) => `s${row},${row + 2}`)}\nYhteensä,27`);
    expect(valuesOf(dataset, "sold")).toEqual([2, 3, 4, 5, 6, 7]);
  });

  test("Total stays where it is a level", async () => {
    const dataset = await read(table("sex,count", 9, (row) => `${["F", "M", "Total"][row % 3]},${row + 20}`));
    expect(column(dataset.table, "sex").levels).toEqual(["F", "M", "Total"]);
  });

  test("a row with a cell too many is left out and reported", async () => {
    const dataset = await read(`${PLAIN}1,234,5,6\n${BODY}`);
    expect(dataset.table.rowCount).toBe(6);
    expect(dataset.report.notes.join()).toMatch(/do not line up.*row 5/);
  });

  test("quoted line ends and multibyte characters survive the chunk borders, with progress", async () => {
    const shares: number[] = [];
    const text = table("note,v", 30_000, (row) => `"雨\r\n雪, ${row % 2}",${row}\r`);
    const dataset = await readFiles([new File([text], "long.csv")], {}, (share) => shares.push(share));
    expect(column(dataset.table, "note").levels).toEqual(["雨\n雪, 0", "雨\n雪, 1"]);
    expect(valuesOf(dataset, "v")).toEqual(range(30_000));
    expect(shares.length).toBeGreaterThan(3);
    expect(shares).toEqual(shares.toSorted());
    expect(shares.at(-1)).toBe(1);
  });
});

describe("several files", () => {
  test("join by name, whatever their dialects", async () => {
    const dataset = await read([PLAIN, "C;A;B\n1;8;2\n3;9;5"]);
    expect(valuesOf(dataset, "a")).toEqual([1.5, 2.5, 4, 8, 9]);
  });

  test("do not join if their columns differ", async () => {
    await expect(read([PLAIN, `a,b,d\n${BODY}`])).rejects.toThrow(/same columns.*“c” and “d”/);
  });
});

describe("encodings", () => {
  const latin = new File([Buffer.from(`é,b,c\n${BODY}`, "latin1")], "latin.csv");
  const wide = new File([Buffer.from(`\ufeff${PLAIN}`, "utf16le")], "wide.csv");

  test("are taken from the settings", async () => {
    expect(namesOf(await readFiles([latin], { encoding: "windows-1252" }))[0]).toBe("é");
    expect(namesOf(await readFiles([wide], { encoding: "utf-16le" }))[0]).toBe("a");
  });

  test("are named as the cause when wrong", async () => {
    expect((await readFiles([latin], {})).report.notes.join()).toMatch(/not valid utf-8/);
    await expect(readFiles([wide], {})).rejects.toThrow(/UTF-16.*encoding/);
    await expect(read(PLAIN, { encoding: "morse" })).rejects.toThrow(/not a known encoding/);
  });
});

describe("refusals", () => {
  test.each([
    [" \n", /is empty/],
    ["a,b,c\n", /no rows of data/],
    ["a,b\nred,green\nblue,pink", /no column of numbers/],
    ["PK\x03\x04\x14\0", /damaged/],
    ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01", /binary/],
    ["<!DOCTYPE html><p>1,2", /web page/],
    [`${PLAIN}"5,6,7\n${BODY}`, /Row 5 .* quotation mark/],
    ["a,b\n1,5,2,5\n3,5,4\n5,5,6,5", /Row 2 .* separator/],
  ])("of %j name the cause", async (text, message) => {
    await expect(read(text)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  });

  test("of too large a file come before reading it", async () => {
    const file = Object.defineProperty(new File([], "huge.csv"), "size", { value: MAX_FILE_BYTES + 1 });
    await expect(readFiles([file], {})).rejects.toThrow(/limit is 250 MB/);
  });

  test("of too many columns state the limit", async () => {
    const row = range(MAX_COLUMNS + 1)
      .fill(7)
      .join();
    await expect(read(`${row}\n${row}`)).rejects.toThrow(/limit is 5,000 columns/);
  });
});
