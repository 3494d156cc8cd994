import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readFiles } from "../read";
import { column, range, table } from "../testing/read-text";
import { workbook, zip } from "../unpack/testing/pack";
import { namedRole } from "./names";

const filesOf = (texts) => Object.entries(texts).map(([name, text]) => new File([text as string], name));
const open = (texts, settings = {}) => readFiles(filesOf(texts), settings, undefined, () => "price");
const rolesOf = ({ report }) => Object.fromEntries(report.files.map(({ name, role }) => [name, role]));
const valuesIn = (held, name) => [...column(held, name).values];

const HOUSES = table(
  "Id,area,kind,price",
  12,
  (k) => `${k + 1},${50 + 7 * k},${["flat", "house"][k % 2]},${100 + k * k}`,
);
const UNPRICED = "Id,area,kind\n013,61,House\n014,,barn\n015,70,flat";
const PRICED = "Id,area,kind,price\n13,61,house,140\n14,66,barn,150";

test.each([
  ["train.csv", "train"],
  ["blood-test-train.csv", "train"],
  ["housesTestSet.csv", "test"],
  ["adult.test", "test"],
  ["X_val.csv", "validation"],
  ["gender_submission.csv", "submission"],
  ["sampleSubmission.csv", "submission"],
  ["optdigits.tes", "test"],
  ["optdigits.tra", "train"],
  ["test/part-1.csv", "test"],
  ["Hold-Out.csv", "held"],
  ["train_val.csv", undefined],
  ["latest-values.csv", undefined],
  ["trains.csv", undefined],
])("%s is named as %s", (name, role) => expect(namedRole(name)).toBe(role));

describe("the proposal", () => {
  test("a file with another's columns but one is a test set, and that column the target", async () => {
    const dataset = await open({ "b.csv": HOUSES.replace("price", "rent"), "a.csv": UNPRICED });
    expect(rolesOf(dataset)).toEqual({ "a.csv": "test", "b.csv": "train" });
    expect(dataset.impliedTarget).toBe("rent");
    expect(dataset.testTable).toMatchObject({ rowCount: 3, absent: ["rent"] });
    expect(dataset.testTable?.ids).toEqual({ column: "Id", values: ["013", "014", "015"] });
  });

  test("so is one whose target is empty, but no other empty column", async () => {
    const rows = (row) => table("Id,area,kind,price", 400, row);
    const roleOf = async (row) => rolesOf(await open({ "a.csv": HOUSES, "b.csv": rows(row) }))["b.csv"];
    expect(await roleOf((k) => `${k + 20},${k % 90},flat,`)).toBe("test");
    expect(await roleOf((k) => `${k + 20},${k % 90},flat,NA`)).toBe("test");
    expect(await roleOf((k) => `${k + 20},,flat,${k % 90}`)).toBe("train");
    expect(await roleOf((k) => `${k + 20},${k % 90},flat,${k < 390 ? "" : 5}`)).toBe("train");
  });

  test("a sensor that was off in the test file is not the target", async () => {
    const dataset = await open({ "train.csv": HOUSES, "test.csv": PRICED.replace(/,6\d,/g, ",,") });
    expect(dataset.impliedTarget).toBeUndefined();
  });

  test("names tell files with the same columns apart, and others are joined", async () => {
    const dataset = await open({
      "test.csv": PRICED,
      "2019.csv": HOUSES,
      "valid.csv": PRICED,
      "2020.csv": HOUSES.replaceAll("flat", "barn"),
    });
    expect([dataset.table, dataset.validation, dataset.testTable].map((set) => set?.rowCount)).toEqual([
      24, 2, 2,
    ]);
    expect(valuesIn(dataset.testTable, "price")).toEqual([140, 150]);
    expect((await open({ "test1.csv": HOUSES, "test2.csv": PRICED })).table.rowCount).toBe(14);
  });

  test("gives way to the setting", async () => {
    const texts = { "train.csv": HOUSES, "test.csv": PRICED };
    expect((await open(texts, { roles: { "test.csv": "train" } })).table.rowCount).toBe(14);
    expect((await open(texts, { roles: { "test.csv": "unused" } })).testTable).toBeUndefined();
    const swapped = await open(texts, { roles: { "test.csv": "train", "train.csv": "validation" } });
    expect([swapped.table.rowCount, swapped.validation?.rowCount]).toEqual([2, 12]);
  });

  test("a sample submission gives its header, the ids' column and the target", async () => {
    const dataset = await open({
      "train.csv": table(
        "datetime,temp,casual,count",
        9,
        (k) => `2011-01-0${k + 1},${k * k},${k + 3},${k * 9}`,
      ),
      "test.csv": "datetime,temp\n2011-01-20,4\n2011-01-21,6",
      "sampleSubmission.csv": "datetime,count\n2011-01-20,0\n2011-01-21,0",
    });
    expect(dataset).toMatchObject({
      sampleSubmission: { header: ["datetime", "count"] },
      impliedTarget: "count",
    });
    expect(dataset.testTable?.ids?.values).toEqual(["2011-01-20", "2011-01-21"]);
    expect(dataset.report.notes.join()).toContain("Lacks 1 column of the training table: “casual”");
  });

  test("needs a file to train on, and files that belong together", async () => {
    await expect(open({ "valid.csv": PRICED, "test.csv": PRICED })).rejects.toMatchObject({
      code: "needs-table",
    });
    const texts = { "train.csv": HOUSES, "test.csv": "u,v\n1,2\n3,4" };
    await expect(open(texts)).rejects.toThrow("cannot be joined");
    await expect(open(texts, { roles: { "test.csv": "test" } })).rejects.toThrow("has none of the columns");
  });

  test("is the same in a zip, even if the test file is the larger", async () => {
    const texts = {
      "train.csv": HOUSES,
      "test.csv": table("Id,area,kind", 90, (k) => `${k + 13},${k + 40},flat`),
      "sample_submission.csv": table("Id,price", 90, (k) => `${k + 13},0`),
    };
    const zipped = await open({ "all.zip": zip(texts) });
    const plain = await open(texts);
    expect({ ...zipped, report: rolesOf(zipped) }).toEqual({ ...plain, report: rolesOf(plain) });
  });
});

describe("a test file", () => {
  const testOf = async (train, rows, settings = {}) =>
    (await open({ "train.csv": train, "test.csv": rows }, { roles: { "test.csv": "test" }, ...settings }))
      .testTable;

  test("is matched by name, and keeps unseen levels after the known ones", async () => {
    const held = await testOf(HOUSES, "KIND;note;Area\nHouse;x;61,5\nbarn;y;tiny\nflat;z;70");
    expect(column(held, "kind").levels).toEqual(["flat", "house", "barn"]);
    expect(valuesIn(held, "kind")).toEqual([1, 2, 0]);
    expect(valuesIn(held, "area")).toEqual([61.5, Number.NaN, 70]);
    expect(held).toMatchObject({ absent: ["Id", "price"], ids: null });
  });

  test("follows the training file where it is ambiguous by itself", async () => {
    const train = table("day;rooms;mass;level;price", 20, (k) => {
      const level = k === 3 ? -999 : k + 0.5;
      return `${k + 1}/1/2020;${["1", "2", "Studio", "4+"][k % 4]};${k},5 kg;${String(level).replace(".", ",")};${k}`;
    });
    const held = await testOf(train, "day;rooms;mass;level\n1/2/2020;2;3 kg;1,250\n1/3/2020;2;3 kg;-999");
    expect([...(held?.clock?.instants ?? [])]).toEqual([Date.UTC(2020, 1, 1), Date.UTC(2020, 2, 1)]);
    expect(held?.clock?.step).toEqual({ unit: "millisecond", size: 86_400_000 });
    expect(valuesIn(held, "rooms").map((code) => column(held, "rooms").levels[code])).toEqual(["2", "2"]);
    expect(valuesIn(held, "mass")).toEqual([3, 3]);
    expect(valuesIn(held, "level")).toEqual([1.25, Number.NaN]);
  });

  test("reads numbers with a unit, however many differ", async () => {
    // The more columns there are, the fewer different texts each may hold.
    const others = range(598).map((k) => `c${k}`);
    const weighed = (count) =>
      table(["mass", ...others, "price"].join(), count, (k) => `${k}.5 kg,${others.map(() => k % 7)},${k}`);
    expect(valuesIn(await testOf(weighed(20), weighed(600)), "mass")).toEqual(range(600).map((k) => k + 0.5));
  });

  test("obeys the settings for its columns, but need not share a header row", async () => {
    const settings = { headerRow: 2, columns: [{ column: "area", type: "category" }] };
    const held = await testOf(`Houses,,,\n${HOUSES}`, "area,kind\n57,flat\n1,flat\n57,flat", settings);
    expect(valuesIn(held, "area").map((code) => column(held, "area").levels[code])).toEqual([
      "57",
      "1",
      "57",
    ]);
  });

  test("may have a column per hour, as the training file has", async () => {
    const hours = [...Array(24).keys()];
    const days = (from, names) =>
      table(`date,item,${hours}`, 3 * names.length, (k) => {
        const at = k % names.length;
        return `2020-03-${from + Math.floor(k / names.length)},${names[at]},${hours.map((hour) => hour + (names[at] === "a" ? 0 : 100))}`;
      });
    const held = await testOf(days(13, ["a", "b"]), days(16, ["b", "a"]));
    expect(held?.rowCount).toBe(72);
    expect(valuesIn(held, "b").slice(0, 2)).toEqual([100, 101]);
  });

  test("may be a workbook, whatever the training file's encoding and separator", async () => {
    const train = Buffer.from(HOUSES.replaceAll(",", ";").replace("area", "größe"), "latin1");
    const book = workbook({
      New: [
        ["größe", "kind"],
        [61.5, "flat"],
        [70, "house"],
        [80, "flat"],
      ],
    });
    const settings = { encoding: "windows-1252", separator: ";" };
    const { testTable } = await open({ "train.csv": train, "test.xlsx": book }, settings);
    expect(valuesIn(testTable, "größe")).toEqual([61.5, 70, 80]);
  });

  test("never changes the training table", async () => {
    const alone = await open({ "train.csv": HOUSES });
    const cell = fc.constantFrom(
      ...'1|2.5|-999|99999|"1,5"|NA||NR|flat|FLAT|barn|2020-01-01|3 kg'.split("|"),
    );
    const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(rows, fc.constantFrom("test", "validation"), async (cells, role) => {
        const other = `${PRICED}\n${cells.map((row, k) => [k + 15, ...row]).join("\n")}`;
        const { table: training, report } = await open(
          { "train.csv": HOUSES, "a.csv": other },
          { roles: { "a.csv": role } },
        );
        expect(training).toEqual(alone.table);
        const ofEachFile = { files: [], shapes: {}, notes: [] };
        expect({ ...report, ...ofEachFile }).toEqual({ ...alone.report, ...ofEachFile });
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

const DATA = process.env.DOWNHILL_DATA ?? "";

describe.skipIf(!DATA)("real downloads", () => {
  const read = (paths, settings = {}) =>
    readFiles(
      paths.map((path) => new File([readFileSync(join(DATA, path))], path.replace(/.*\//, ""))),
      settings,
    );

  test.each([
    [
      ["test", "sample_submission", "train"].map((name) => `wild/house-prices/${name}.csv`),
      1459,
      "Id",
      "SalePrice",
    ],
    [["wild/titanic/train.csv", "wild/titanic/test.csv"], 418, "PassengerId", "Survived"],
    [["cases/competition.zip"], 418, "PassengerId", "Survived"],
    [["test", "validation", "train"].map((name) => `wild/ng-ex5/${name}.csv`), 21, undefined, undefined],
  ])("%j has %i test rows", async (paths, count, id, target) => {
    const { testTable, impliedTarget, report } = await read(paths);
    expect([testTable?.rowCount, testTable?.ids?.column, impliedTarget]).toEqual([count, id, target]);
    expect(report.questions).toEqual([]);
  });

  test("each file, as its own test set, gives its own table again", async () => {
    const names = readdirSync(join(DATA, "wild")).filter((name) =>
      /(?<!test)\.(?:csv|txt|data|xlsx)$/.test(name),
    );
    for (const name of names) {
      const bytes = readFileSync(join(DATA, "wild", name));
      const files = [new File([bytes], name), new File([bytes], `new ${name}`)];
      const { table: own, testTable } = await readFiles(files, { roles: { [`new ${name}`]: "test" } });
      const differing = own.columns.filter(
        ({ values }, k) => !values.every((value, row) => Object.is(value, testTable?.columns[k].values[row])),
      );
      expect(
        differing.map((each) => each.name),
        name,
      ).toEqual([]);
      expect(testTable?.clock?.instants.join(), name).toBe(own.clock?.instants.join());
    }
  }, 60_000);
});

test("a test file without ids says when an empty row puts its predictions out of line", async () => {
  const notesOn = async (text) =>
    (await open({ "train.csv": HOUSES, "test.csv": text })).report.notes.filter((note) =>
      /line up/.test(note),
    );
  expect(await notesOn("area,kind\n61,flat\n,\n70,house")).toEqual([
    expect.stringContaining("Left out 1 row"),
  ]);
  const book = workbook({ New: [["area", "kind"], [61, "flat"], [], [70, "house"], [80, "flat"]] });
  expect(await notesOn(book)).toEqual([expect.stringContaining("Left out 1 row")]);
  expect(await notesOn("area,kind\n61,flat\n\n70,house\n,\n,\n")).toEqual([]);
  expect(await notesOn("Id,area,kind\n13,61,flat\n,,\n14,70,house")).toEqual([]);
});

test("a test row that has only its id or its level stays, and a footer does not", async () => {
  const testOf = async (train, text) => (await open({ "train.csv": train, "test.csv": text })).testTable;
  const coded = table("id,area,rooms,price", 60, (k) => `H${k},${50 + 7 * k},${k % 4},${100 + k * k}`);
  const byId = await testOf(coded, "id,area,rooms\nT1,,\nT2,60,2\nT3,,\nT4,70,1\nT15,,\nSource: a survey,,");
  expect(byId?.ids?.values).toEqual(["T1", "T2", "T3", "T4", "T15"]);
  const kinds = table(
    "kind,area,price",
    12,
    (k) => `${["flat", "house"][k % 2]},${50 + 7 * k},${100 + k * k}`,
  );
  const byPlace = await testOf(kinds, "kind,area\nflat,60\nhouse,\nflat,70");
  expect(valuesIn(byPlace, "area")).toEqual([60, Number.NaN, 70]);
});
