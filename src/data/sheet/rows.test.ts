import fc from "fast-check";
import { expect, test } from "vitest";
import { readFiles } from "../read";
import { namesOf, range, read, table, valuesOf } from "../testing/read-text";
import { detectSeparator } from "./separator";

const marks = (odd: Record<number, string>, count = 60): string =>
  table(
    "student,midterm,final",
    count,
    (k) => odd[k] ?? `s${k},${50 + ((k * 7) % 45)},${40 + ((k * 11) % 50)}`,
  );

test.each([1, 2, 3, 7, 30, 58])("a row of words after %i rows cuts nothing off", async (at) => {
  const { table, report } = await read(marks({ [at]: "Ann,absent,withdrawn" }));
  expect(table.rowCount).toBe(59);
  expect(report.leftOut).toEqual([{ file: "file 1.csv", reason: "text", runs: [[at + 2, at + 2]] }]);
});

test("a test row of words is kept for its prediction", async () => {
  const files = [
    new File([marks({})], "train.csv"),
    new File([marks({ 4: "Ann,absent,withdrawn" }, 9)], "test.csv"),
  ];
  expect((await readFiles(files, {})).testTable.rowCount).toBe(9);
});

test.each([
  ["shares a name", "student,essay,oral\nx,60,70"],
  ["has values of another size", "town,people,homes\nx,60000,20000"],
  ["has values of another kind", "town,opened,closed\nx,2020-01-01,2021-01-01"],
])("a header with no gap above it starts a table if it %s", async (_, more) => {
  const { table, report } = await read(`${marks({})}\n${more}`);
  expect(table.rowCount).toBe(60);
  expect(report.leftOut.at(-1).reason).toBe("otherTable");
});

test.each([",", ";", "\t"])(
  "a table of text alone is read, with %j and with or without a header",
  async (mark) => {
    const body = range(30).map((k) =>
      [["red", "dark blue"][k % 2], ["foul", "sweet", "mild"][k % 3]].join(mark),
    );
    const headed = await read([`colour${mark}smell`, ...body].join("\n"));
    expect([namesOf(headed), headed.table.rowCount]).toEqual([["colour", "smell"], 30]);
    expect((await read(body.join("\n"))).table.rowCount).toBe(30);
  },
);

test("a test row is kept whatever its id", async () => {
  const files = [
    new File([table("id,x,z,y", 20, (k) => `${k},${k % 7},${k % 3},${k % 5}`)], "train.csv"),
    new File(["id,x,z\n1,0,0\n10,1,0\n100,2,0\nA,3,0\nB,,\n18,5,0\n11,6,0"], "test.csv"),
  ];
  expect((await readFiles(files, {})).testTable.rowCount).toBe(7);
});

test("one cell with a space does not make spaces the separator", async () => {
  expect(namesOf(await read("id,y\n=A1,0\n-X0a_b,0\n+1 2,0"))).toEqual(["id", "y"]);
});

test("one column of times is not split before the hour", () => {
  expect(detectSeparator(table("time", 5, (k) => `2023-10-26 0${k}:00:00`))).toBe(",");
});

/** Each gets its row's number, which a row of data holds in its last cell. */
const LINES: ((row: number) => string)[] = [
  () => "",
  () => ",,",
  () => "name,size,row",
  () => "town,people,homes",
  () => "Ann,absent,withdrawn",
  () => "Source: our survey",
  () => "# checked",
  () => "---,---,---",
  (row) => `Total,9,${row}`,
  (row) => `a,1,2,${row}`,
  (row) => `b,,${row}`,
  (row) => `c,unknown,${row}`,
];

test("every row of a file is either used or listed with a reason", async () => {
  const data = (row: number): string => `n${row % 4},${(row * 7) % 10}.5,${row}`;
  const line = fc.oneof(
    { arbitrary: fc.constant(data), weight: 8 },
    { arbitrary: fc.constantFrom(...LINES), weight: 1 },
  );
  const above = fc.subarray([() => "Survey of 2020", () => "Site,North", () => ""]);
  let accepted = 0;
  await fc.assert(
    fc.asyncProperty(
      above,
      fc.array(line, { minLength: 8, maxLength: 60, size: "max" }),
      async (titles, body) => {
        const lines = [...titles, LINES[2], data, data, data, ...body].map((write, k) => write(k + 1));
        const dataset = await read(lines.join("\n")).catch(
          (error) => void expect(error.name).toBe("InputError"),
        );
        if (!dataset) return;
        accepted++;
        const { leftOut, headerRow, notes } = dataset.report;
        const listed = leftOut.flatMap(({ runs }) =>
          runs.flatMap(([first, last]) => range(last - first + 1).map((k) => first + k)),
        );
        const rest = range(lines.length)
          .map((k) => k + 1)
          .filter((row) => row !== headerRow && !listed.includes(row) && /[^,]/.test(lines[row - 1]));
        expect(new Set(listed).size).toBe(listed.length);
        expect(valuesOf(dataset, "column 3")).toEqual(
          rest.map((row) => Number(lines[row - 1].split(",")[2])),
        );
        expect(notes.length).toBeGreaterThanOrEqual(leftOut.length);
      },
    ),
    { seed: 19, numRuns: 200 },
  );
  expect(accepted).toBeGreaterThan(180);
});
