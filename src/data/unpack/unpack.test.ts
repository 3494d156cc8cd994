import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readFiles } from "../read";
import { namesOf, range, table } from "../testing/read-text";
import { forge, workbook, zip } from "./testing/pack";

const open = (bytes, settings = {}, name = "data.zip") => readFiles([new File([bytes], name)], settings);
const row = (k) => `${k},${(k * 7) % 13},${(k * k) % 17}.5,${k % 5}`;
const rows = (count, from = 0, header = "a,b,c,y") => table(header, count, (k) => row(k + from));
const ALL = "All that belong together";
const XLS = new Uint8Array([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1]);
const book = workbook({ Data: [["a", "b"], ...range(7).map((k) => [k, k * k])] });
const PROSE =
  "1. Title: Boxes\n2. Sources:\n   (a) Made up in 1988\n3. Number of instances: 30\n4. None is missing\n";

test.each([
  ["gzip", gzipSync(rows(30)), 30],
  ["a stored zip", zip({ "a.csv": rows(30) }, 0), 30],
  [
    "notes and litter",
    zip({
      "d/a.data": rows(30),
      "d/a.names": PROSE,
      Index: rows(3),
      "Readme.txt": rows(4),
      "boxes.txt": PROSE,
      "__MACOSX/d/._a.data": "x",
      "d/.DS_Store": "x",
      "a.png": "x",
    }),
    30,
  ],
  ["parts", zip({ "2019/a.csv": rows(30), "2020/a.csv": rows(20, 30) }), 50],
  ["the same table twice", zip({ "a.csv": rows(30), "a.xlsx": book, "a.xls": XLS }), 30],
  ["a table and its sample", zip({ "bank.csv": rows(20, 500), "bank-full.csv": rows(900) }), 900],
  ["a workbook inside", zip({ "a.xlsx": book, "Readme.txt": PROSE }), 7],
  ["archives inside", zip({ "in.zip": zip({ "a.csv.gz": gzipSync(rows(30)) }), "b.csv": rows(20, 30) }), 50],
])("%s", async (_, bytes, count) => {
  expect((await open(bytes)).table.rowCount).toBe(count);
});

test("a packed table reads as the plain one does, with progress that only rises", async () => {
  const text = rows(40_000);
  const plain = await open(text, {}, "a.csv");
  for (const bytes of [gzipSync(text), zip({ "a.csv": text })]) {
    const shares = [];
    const packed = await readFiles([new File([bytes], "a")], {}, (share) => shares.push(share));
    expect({ ...packed.report, files: [] }).toEqual({ ...plain.report, files: [] });
    expect(packed.table.columns.map(({ values }) => values.join())).toEqual(
      plain.table.columns.map(({ values }) => values.join()),
    );
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect([shares[0] < 0.6, shares.at(-1)]).toEqual([true, 1]);
  }
});

test("of tables that cannot be joined the largest opens, and another can be chosen", async () => {
  const bytes = zip({ "day.csv": rows(10, 0, "p,q,r,s"), "hour.csv": rows(90) });
  const { report, table } = await open(bytes);
  expect(table.rowCount).toBe(90);
  expect(report.sheets).toEqual({ names: [ALL, "day.csv", "hour.csv"], chosen: ALL, inZip: true });
  expect(report.notes.join()).toContain("Left out “day.csv”");
  expect(namesOf(await open(bytes, { sheet: "day.csv" }))).toEqual(["p", "q", "r", "s"]);
  await expect(open(bytes, { sheet: "week.csv" })).rejects.toThrow("“day.csv” and “hour.csv”");
});

test("every choice that is offered can be made", async () => {
  const two = workbook({
    One: [["u", "v"], ...range(5).map((k) => [k, 2])],
    Two: [["w", "v"], ...range(6).map((k) => [k, 3])],
  });
  const bytes = zip({ "a.csv": rows(30), "b.csv": rows(20, 30), "c.xlsx": two });
  const counts = {};
  for (const sheet of (await open(bytes)).report.sheets.names)
    counts[sheet] = (await open(bytes, { sheet })).table.rowCount;
  expect(counts).toEqual({ [ALL]: 50, "a.csv": 30, "b.csv": 20, "c.xlsx": 5, One: 5, Two: 6 });
});

const one = zip({ "a.csv": rows(30) });
const gzipClaiming = (size) => {
  const bytes = Buffer.from(gzipSync(rows(30_000), { level: 0 }));
  bytes.writeUint32LE(size, bytes.length - 4);
  return bytes;
};

test.each([
  ["an old workbook", XLS, "old Excel workbook"],
  [
    "an old workbook in a zip",
    zip({ "Concrete.xls": XLS, "Concrete_Readme.txt": PROSE }),
    "“Concrete.xls” is an old",
  ],
  ["OpenDocument", zip({ "META-INF/manifest.xml": "<a/>", mimetype: "x" }), "Save it as .xlsx or CSV"],
  ["no table", zip({ "README.md": PROSE }), "There is no table in “data.zip”"],
  ["an empty zip", zip({}), "There is no table"],
  ["a wrong checksum", forge(one, "crc", 1), "damaged"],
  ["a wrong checksum, stored", forge(zip({ "a.csv": rows(30) }, 0), "crc", 1), "damaged"],
  ["half a zip", one.subarray(0, one.length / 2), "damaged"],
  ["half a gzip", gzipSync(rows(30)).subarray(0, 60), "damaged"],
  ["a password", forge(one, "flags", 1), "password"],
  ["a file past the limit", forge(one, "size", 250_000_001), "limit of 250 MB"],
  ["more than the zip admits to", forge(one, "size", 10), "damaged"],
  ["a gzip past the limit", gzipClaiming(250_000_001), "limit of 250 MB"],
  ["more than the gzip admits to", gzipClaiming(10), "damaged"],
  [
    "a gzip in parts that pass the limit",
    Buffer.concat(Array(26).fill(gzipSync(Buffer.alloc(1e7)))),
    "limit of 250 MB",
  ],
  ["a workbook past the limit", forge(book, "size", 500_000_001), "limit is 500 MB"],
  ["endless nesting", range(6).reduce((bytes) => zip({ "in.zip": bytes }), one), "too many archives"],
])("refuses %s", async (_, bytes, message) => {
  await expect(open(bytes)).rejects.toThrow(message);
});
