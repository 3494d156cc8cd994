import { gzipSync, inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { afterEach, describe, expect, test, vi } from "vitest";
import { readFiles } from "../read";
import { column, namesOf, range, read, table, timesOf, valuesOf } from "../testing/read-text";
import { Allowance } from "./allowance";
import { gunzip } from "./gzip";
import { type Cell, workbook, zip } from "./testing/pack";
import { openZip } from "./zip";

afterEach(() => vi.unstubAllGlobals());

test("a gzip of several members unpacks whole where, as in browsers, only one is allowed", async () => {
  class OneMember extends TransformStream {
    constructor() {
      const pieces: Uint8Array[] = [];
      super({
        transform: (piece) => void pieces.push(piece),
        flush(controller) {
          const body = Buffer.concat(pieces).subarray(10);
          const { buffer, engine } = inflateRawSync(body, { info: true });
          if (engine.bytesWritten + 8 !== body.length) throw new TypeError("Junk after the end");
          controller.enqueue(buffer);
        },
      });
    }
  }
  vi.stubGlobal("DecompressionStream", OneMember);
  const open = (parts: Uint8Array[]) => gunzip(new File(parts, "a.gz"), new Allowance("a"), () => {});
  // Stored members of these sizes end on either side of the border between two pieces.
  const size = fc.oneof(fc.nat(50), fc.integer({ min: 32_730, max: 32_770 }));
  await fc.assert(
    fc.asyncProperty(
      fc.array(size, { minLength: 2, maxLength: 4 }),
      fc.constantFrom(0, 6),
      async (sizes, level) => {
        const texts = sizes.map((length, k) => String(k).repeat(length));
        const members = texts.map((text) => gzipSync(text, { level }));
        expect(await (await open(members)).text()).toBe(texts.join(""));
        await expect(open([...members, members[0].subarray(0, -3)])).rejects.toThrow("damaged");
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test("a backslash parts folders, unless it is half of a Shift-JIS letter", async () => {
  const bytes = Buffer.from(zip({ "d\\QQ.csv": "1" }, 0))
    .toString("latin1")
    .replaceAll("QQ", "\x95\\");
  const [{ path }] = await openZip(new Blob([Buffer.from(bytes, "latin1")]), "a");
  expect(path).toMatch(/^d\/[^/]+\.csv$/);
  expect((await openZip(new Blob([zip({ "表\\a.csv": "1" })]), "a"))[0].path).toBe("表/a.csv");
});

test("a Git LFS pointer is named as one", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 18\n`;
  await expect(read(pointer)).rejects.toThrow("Git LFS pointer");
});

describe("a workbook", () => {
  const partsOf = (rows: Cell[][]): Record<string, string> =>
    Object.fromEntries(
      Object.entries(unzipSync(workbook({ Data: rows }))).map(([path, body]) => [path, strFromU8(body)]),
    );
  const open = (parts: Record<string, string>, settings = {}) =>
    readFiles([new File([zip(parts)], "book.xlsx")], settings);
  const SQUARES = [["x", "y"], ...range(6).map((k) => [k, k * k])];
  const root = (target: string): string =>
    `<Relationships><Relationship Id="r" Type="a/officeDocument" Target="${target}"/></Relationships>`;

  test.each(["./", "../book/", "/BOOK/"])(
    "is found by its relationships, with paths from %s",
    async (start) => {
      const moved = Object.entries(partsOf(SQUARES)).map(([path, body]) => [
        path.replace("xl/", "book/").replace("workbook", "my list"),
        body.replaceAll('Target="', `Target="${start}`),
      ]);
      const dataset = await open({ ...Object.fromEntries(moved), "_rels/.rels": root("book/my%20list.xml") });
      expect(valuesOf(dataset, "y")).toEqual([0, 1, 4, 9, 16, 25]);
    },
  );

  test("is not any zip with a main part", async () => {
    const parts = {
      "_rels/.rels": root("d.xml"),
      "d.xml": "<document/>",
      "a.csv": table("a,b", 4, (k) => `${k},2`),
    };
    expect(namesOf(await open(parts))).toEqual(["a", "b"]);
  });

  test("gives a merged cell to each of its rows", async () => {
    const parts = partsOf([
      ["Sales"],
      ["x", "region"],
      ...range(6).map((k) => [k, { 0: "North", 3: "South" }[k] ?? null]),
    ]);
    const merges = ["A1:B1", "B6:B7", "B3:B5"].map((ref) => `<mergeCell ref="${ref}"/>`).join("");
    parts["xl/sheet0.xml"] = parts["xl/sheet0.xml"].replace(
      "</sheetData>",
      `$&<mergeCells>${merges}</mergeCells>`,
    );
    expect(valuesOf(await open(parts), "region")).toEqual([0, 0, 0, 1, 1, Number.NaN]);
    expect(valuesOf(await open(parts, { legacyRules: true }), "region")[1]).toBeNaN();
  });

  test("is not widened by a stray cell in the last column", async () => {
    const dataset = await open(partsOf([...SQUARES, [6, 36, { xml: '<c r="XFD8"><v>1</v></c>' }]]));
    expect([namesOf(dataset), dataset.table.rowCount]).toEqual([["x", "y", "column 4"], 7]);
  });

  test("keeps emoji that are written as numbers", async () => {
    const mood = (k: number) => ({
      xml: `<c t="inlineStr"><is><t>${k % 2 ? "&#128546;" : "&#x1F600;"}</t></is></c>`,
    });
    const dataset = await open(partsOf([["x", "mood"], ...range(6).map((k) => [k, mood(k)])]));
    expect(column(dataset.table, "mood").levels).toEqual(["😀", "😢"]);
  });

  test("tells East Asian dates from times by their values", async () => {
    const rows = [22, 23, 24].map((hour): Cell[] => [[45_300, 34], [hour / 24, 32], hour]);
    expect(timesOf(await open(partsOf([["date", "time", "y"], ...rows]))).at(-1)).toBe("2024-01-10T00:00");
  });

  test("holds 58.1% as 58.1, and as 0.581 in earlier stored work", async () => {
    const parts = partsOf([["x", "share"], ...range(4).map((k): Cell[] => [k, [0.581, 10]])]);
    expect(valuesOf(await open(parts), "share")[0]).toBe(58.1);
    expect(valuesOf(await open(parts, { legacyRules: true }), "share")[0]).toBe(0.581);
  });
});
