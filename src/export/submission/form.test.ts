import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { noise, range } from "../../problem/testing/datasets";
import { aboutOf, cellsOf, sourceOf, x } from "../testing/submissions";

describe("the form", () => {
  const train = { id: range(60).map((k) => 1000 + k), x, z: noise(60, 3), y: x.map((value) => 2 * value) };
  const test3 = { id: [7, 8, 9], x: [1, 2, 3], z: [0, 0, 0] };
  const rounded = (source) =>
    cellsOf(source).map((row) =>
      row.map((cell) => (/\.\d{6}/.test(cell) ? String(Math.round(Number(cell))) : cell)).join(),
    );
  const linesWith = async (sample_submission, problem = {}, rows = test3) =>
    rounded(await sourceOf({ train, test: rows, sample_submission }, { target: "y", ...problem }));

  test.each([
    ["its title", { id: [7, 8, 9], Expected: [0, 0, 0] }, ["id,Expected", "7,2", "8,4", "9,6"]],
    ["its order", { y: [0, 0, 0], id: [9, 7, 8] }, ["y,id", "6,9", "2,7", "4,8"]],
    ["its spelling", { Key: ["009", "007", "008"], y: [0, 0, 0] }, ["Key,y", "009,6", "007,2", "008,4"]],
    [
      "its other columns",
      { id: [7, 8, 9], y: [0, 0, 0], sd: [1, 1, 1] },
      ["id,y,sd", "7,2,1", "8,4,1", "9,6,1"],
    ],
    ["only its header, if it is short", { y: [0, 0], id: [1, 2] }, ["y,id", "2,7", "4,8", "6,9"]],
  ])("takes from the sample %s", async (_, sample, lines) => {
    expect(await linesWith(sample)).toEqual(lines);
  });

  test("matches an id that joins several columns", async () => {
    const sample = { Id: ["2_5", "1_5", "1_4"], y: [0, 0, 0] };
    expect(await linesWith(sample, {}, { x: [1, 1, 2], z: [4, 5, 5] })).toEqual([
      "Id,y",
      "2_5,4",
      "1_5,2",
      "1_4,2",
    ]);
  });

  test("gives another target its own name", async () => {
    for (const sample of [
      { id: [7, 8, 9], y: [0, 0, 0] },
      { id: [7, 8, 9], Expected: [0, 0, 0] },
    ])
      expect((await linesWith(sample, { target: "z" }))[0]).toBe("id,z");
  });

  test("says when the sample's ids are not the test file's, and when one is escaped", async () => {
    const sample_submission = { id: ["=A1", "-X0a_b", "+1.b"], y: [0, 0, 0] };
    const source = await sourceOf({ train, test: test3, sample_submission });
    expect(rounded(source).slice(1)).toEqual(["'=A1,2", "-X0a_b,4", "+1.b,6"]);
    expect(aboutOf(source).notes).toEqual([
      expect.stringContaining("paired in order"),
      expect.stringContaining("escapes"),
    ]);
  });

  test("has dates as the test file writes them", async () => {
    const days = (month, count) => range(count).map((k) => `${k + 1}/${month}/2024`);
    const source = await sourceOf({
      train: { day: days(3, 30), x: x.slice(0, 30), y: train.y.slice(0, 30) },
      test: { day: days(4, 3), x: [1, 2, 3] },
    });
    expect(rounded(source)).toEqual(["day,y", "1/4/2024,2", "2/4/2024,4", "3/4/2024,6"]);
  });

  test("has the sample's ids in the sample's order, each with its own row's prediction", async () => {
    const kinds = [/^[+-]?[A-Z][a-z0-9_]{3,6}X$/, /^0{0,2}[1-9]\d{0,19}$/];
    const shuffled = fc
      .oneof(...kinds.map((kind) => fc.uniqueArray(fc.stringMatching(kind), { minLength: 2, maxLength: 12 })))
      .chain((ids) => fc.tuple(fc.constant(ids), fc.shuffledSubarray(ids, { minLength: ids.length })));
    const property = fc.asyncProperty(shuffled, fc.boolean(), async ([ids, wanted], isIdFirst) => {
      const y = wanted.map(() => 0);
      const sample_submission = isIdFirst ? { id: wanted, y } : { y, id: wanted };
      const rows = { id: ids, x: range(ids.length), z: y };
      const [header, ...cells] = cellsOf(
        await sourceOf({ train, test: rows, sample_submission }, { target: "y" }),
      );
      expect(header).toEqual(Object.keys(sample_submission));
      expect(cells.map((row) => row[header.indexOf("id")])).toEqual(wanted);
      expect(cells.map((row) => Math.round(Number(row[header.indexOf("y")]) + 0.1))).toEqual(
        wanted.map((each) => 2 * ids.indexOf(each)),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
