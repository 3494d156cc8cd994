import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rowOf } from "../../math/matrix";
import { finish } from "../../math/work";
import { fitHorizons } from "../../training/outlook/horizons";
import { taskOf } from "../../training/testing/tasks";
import { buildProblem } from "../building/build";
import { hour, noise, range, readNamed, settingsFor, tableOf } from "../testing/datasets";

const RAW = { scaling: "none", intercept: false, holdout: 0 } as const;
const build = (dataset, given = {}) => finish(buildProblem(dataset, settingsFor(dataset, given)));
const rowsOf = ({ x }) => range(x.height).map((k) => [...rowOf(x, k)]);

describe("a table", () => {
  const train = {
    rooms: [3, 1, 2, 5, 2],
    size: [10, 20, 30, 45, ""],
    kind: ["a", "b", "a", "b", "a"],
    price: [1, 2, 3, 5, 4],
  };
  const GIVEN = { ...RAW, target: "price", features: ["size", "kind"] };

  test("gives every test row a prediction, and says what it filled or never saw", async () => {
    const dataset = await readNamed({
      train,
      test: { rooms: [2, 2, 1], kind: ["b", "a", "c"], size: [7, "", 8] },
    });
    const { sets, test: report } = build(dataset, GIVEN);
    expect(rowsOf(sets.test)).toEqual([
      [7, 0, 1],
      [25, 1, 0],
      [8, 0, 0],
    ]);
    expect(range(3).map(report.noteOn)).toEqual(["", "Filled size.", "Never saw kind = c."]);
    expect(report.notes).toEqual([
      expect.stringMatching(/^Filled 1 missing number/),
      expect.stringMatching(/never saw the level of 1 value/),
    ]);
    expect(settingsFor(dataset).target).toBe("price");
  });

  test("names a column that the test file lacks, and trains all the same", async () => {
    const dataset = await readNamed(
      { train, test: { rooms: [2, 1], kind: ["b", "a"], price: [1, 2] } },
      { "test.csv": "test" },
    );
    const { sets, test: report } = build(dataset, GIVEN);
    expect([sets.train.y.length, sets.test]).toEqual([4, undefined]);
    expect(report.obstacle).toBe("“test.csv” has no column “size”, which the model needs.");
  });

  test("validates on its validation file in place of a share", async () => {
    const validation = { rooms: [2, 2, 1], size: [1, "", 3], kind: ["a", "a", "b"], price: [7, 8, 9] };
    const { sets, notes } = build(await readNamed({ train, validation }), { ...GIVEN, holdout: 0.5 });
    expect([sets.train.y.length, [...sets.validation.y], [...sets.validation.rows]]).toEqual([
      4,
      [7, 9],
      [0, 2],
    ]);
    expect(notes).toEqual([expect.stringMatching(/^Left out 1 row of the validation file/)]);
  });
});

describe("a forecast", () => {
  const at = (hours) => ({
    time: hours.map(hour),
    v: hours.map((each) => 100 + each),
    w: hours.map((each) => each % 7),
  });
  const GIVEN = { ...RAW, target: "v", features: ["v"], forecast: { lags: 2, horizon: 2 } };

  test("reaches back into the files before", async () => {
    const { sets } = build(
      await readNamed({ train: at(range(9)), validation: at([9, 10, 11]), test: at([12, 13, 14]) }),
      GIVEN,
    );
    expect(rowsOf(sets.validation)).toEqual([
      [106, 107],
      [107, 108],
      [108, 109],
    ]);
    expect(rowsOf(sets.test)).toEqual([
      [109, 110],
      [110, 111],
      [111, 112],
    ]);
    expect([[...sets.test.y], [...sets.test.naive]]).toEqual([
      [112, 113, 114],
      [110, 111, 112],
    ]);
  });

  test("predicts every test row in the file's order, after a gap and for a repeated row too", async () => {
    const { sets, notes } = build(
      await readNamed({ train: at(range(9)), test: at([53, 52, 51, 50, 50, 12]) }),
      GIVEN,
    );
    expect(rowsOf(sets.test)).toEqual([
      [150, 151],
      [112, 150],
      [112, 112],
      [112, 112],
      [112, 112],
      [108, 108],
    ]);
    expect(notes.at(-1)).toBe("The test rows look back to 5 time steps that no file has.");
  });

  test("knows the hour of a step that no file has", async () => {
    const given = { ...GIVEN, derived: [{ kind: "hour" }] };
    const { sets } = build(await readNamed({ train: at(range(9)), test: at([56, 57]) }), given);
    expect(rowsOf(sets.test)[0].slice(-2)).toEqual([1, 0]);
  });

  test("uses no period that is left out", async () => {
    const leaveOut = [{ from: hour(4), to: hour(5) }];
    const { sets, leftOut } = build(await tableOf(at(range(11))), { ...GIVEN, leaveOut });
    expect([[...sets.train.y], leftOut.skipped]).toEqual([[103, 109, 110], 2]);
  });
});

describe("nothing leaks", () => {
  const SEEDED = { seed: 1, numRuns: 25 };
  const rows = (from, count, seed) => ({
    time: range(count).map((k) => hour(from + k)),
    a: noise(count, seed).map((value, k) => (value > 0.8 && k > 0 ? "" : value * (1 + seed))),
    kind: noise(count, seed + 1).map((value) => (value > 0.7 ? `new${seed}` : value > 0 ? "p" : "q")),
    y: noise(count, seed + 2),
  });
  const choices = fc.record({
    missing: fc.constantFrom("fill", "drop"),
    forecast: fc.constantFrom(null, { lags: 2 }),
    degree: fc.constantFrom(1, 2),
  });

  test("from a validation or test file into a fill, a scale, a level, a weight or a band", async () => {
    const property = fc.asyncProperty(choices, fc.nat(99), fc.nat(99), async (choice, first, second) => {
      const given = { ...choice, target: "y", features: ["a", "kind"], holdout: 0 };
      const train = rows(0, 80, 500);
      const learnt = (dataset) => {
        const { problem, reference, settings } = taskOf(dataset, given);
        const horizons = choice.forecast && finish(fitHorizons(dataset, problem, settings, [1, 2, 3]));
        // The band's factor goes on learning from each outcome once it is known.
        const fits = horizons?.map(({ weights, band }) => [weights, { ...band, factor: 1 }]);
        return [problem.pipeline, reference.weights, fits];
      };
      const all = await readNamed({ train, validation: rows(80, 20, first), test: rows(100, 20, second) });
      expect(learnt(all)).toEqual(learnt(await readNamed({ train })));
    });
    await fc.assert(property, SEEDED);
  });

  test("from a later reading into an earlier prediction", async () => {
    const property = fc.asyncProperty(fc.nat(99), fc.integer({ min: 0, max: 19 }), async (seed, cut) => {
      const given = { target: "y", features: ["a", "kind", "y"], forecast: { lags: 3 } };
      const [kept, other] = [rows(80, 20, seed), rows(80, 20, seed + 7)];
      const changed = Object.fromEntries(
        Object.keys(kept).map((name) => [name, [...kept[name].slice(0, cut), ...other[name].slice(cut)]]),
      );
      const [before, after] = await Promise.all(
        [kept, changed].map(async (test) =>
          rowsOf(build(await readNamed({ train: rows(0, 80, 500), test }), given).sets.test),
        ),
      );
      expect(after.slice(0, cut + 1)).toEqual(before.slice(0, cut + 1));
    });
    await fc.assert(property, SEEDED);
  });
});
