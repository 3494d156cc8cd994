import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readDataset } from "../../experiment/read-dataset";
import { finish } from "../../math/work";
import { buildProblem } from "../building/build";
import { SPLITS } from "../problem";
import { typeOverLast } from "../test-set/typed-example";
import {
  csvOf,
  hour,
  noise,
  plane,
  range,
  readNamed,
  readTexts,
  settingsFor,
  tableOf,
} from "../testing/datasets";
import { onAllLabelled } from "./all-labelled";
import { wholeValidation } from "./whole-validation";

const SEEDED = { seed: 1, numRuns: 40 };
const build = (dataset, given = {}) => finish(buildProblem(dataset, settingsFor(dataset, given)));
const day = (k: number): string => hour(24 * k).slice(0, 10);
const scored = (set): number[] => [...(set?.y ?? [])].filter(Number.isFinite);
const ROLES = { "train.csv": "train", "validation.csv": "validation", "test.csv": "test" } as const;
const TABLE = { target: "y", forecast: null };

/** Rows that are told apart by `y`, which is their number plus a half. */
const rowsOf = (numbers: number[]) => ({
  a: numbers.map((k) => noise(1, k)[0]),
  y: numbers.map((k) => k + 0.5),
});

describe("the usual split", () => {
  const coins = (seed: number) => noise(200, seed).map((value) => Number(value > 0));
  const twice = rowsOf([...range(50), ...range(50)]);
  const wide = { b: twice.y.map(Math.sqrt), c: twice.y.map(Math.log), ...twice };
  const shops = { shop: range(60).map((k) => "PQR"[k % 3]), sales: range(60).map((k) => 10 ** (k % 3) + k) };
  test.each([
    ["time", "a row a day", { date: range(60).map(day), ...plane() }],
    ["time", "three rows a day", { date: range(60).map((k) => day(k % 20)), ...plane() }],
    [
      "random",
      "dates of birth",
      { born: noise(60, 9).map((value) => day(Math.round(9000 * value))), ...plane() },
    ],
    ["distinct", "copied rows", twice],
    ["distinct", "copied rows, numbered afresh", { id: range(100), ...twice }],
    ["random", "like rows under different names", { name: range(100).map((k) => `p${k}`), ...twice }],
    ["distinct", "unmistakable copies under new ids", { id: range(100).map((k) => k + 500), ...wide }],
    ["distinct", "unmistakable copies under new names", { name: range(100).map((k) => `p${k}`), ...wide }],
    ["time", "three shops a day", { date: range(60).map((k) => day(k % 20)), ...shops }],
    [
      "time",
      "a date and an answer",
      { date: range(200).map(day), rained: coins(1).map((k) => ["no", "yes"][k]) },
    ],
    ["random", "rows that repeat by chance", { a: coins(1), b: coins(2), y: coins(3) }],
  ])("is %s for %s", async (split, _, columns) => {
    expect(settingsFor(await tableOf(columns)).split).toBe(split);
  });

  test("holds nothing out of nine examples, unless asked to", async () => {
    const [nine, ten] = await Promise.all([9, 10].map((count) => tableOf(rowsOf(range(count)))));
    const held = [build(nine), build(nine, { holdout: 0.2 }), build(ten)];
    expect(held.map(({ sets }) => sets.validation?.y.length)).toEqual([undefined, 2, 2]);
  });
});

describe("a split", () => {
  test("in time validates on the latest rows, wherever the file has them", async () => {
    const days = [9, 0, 8, 8, 1, 2, 3, 4, 5, 6];
    const { sets } = build(await tableOf({ date: days.map(day), ...rowsOf(range(10)) }), TABLE);
    expect([...sets.validation.rows]).toEqual([0, 2, 3]);
  });

  test("and its folds part no copies or rows of one time, and lose no row", async () => {
    const numbers = fc.array(fc.nat(25), { minLength: 30, maxLength: 60 });
    const property = fc.asyncProperty(
      numbers,
      fc.constantFrom(...SPLITS),
      fc.nat(99),
      async (rows, split, seed) => {
        const dataset = await tableOf({ date: rows.map(day), ...rowsOf(rows) });
        const { sets, folds } = build(dataset, { ...TABLE, features: ["a"], split, seed });
        const parts = [
          scored(sets.validation),
          ...folds(4).map((fold) => Array.from(fold, (k) => sets.train.y[k])),
        ];
        expect(parts.flat().sort()).toEqual(rowsOf(rows).y.sort());
        for (const [k, part] of split === "random" ? [] : parts.entries()) {
          const others = parts.slice(k + 1).flat();
          expect(part.filter((y) => others.includes(y))).toEqual([]);
          if (split === "time") expect(Math.min(...part)).toBeGreaterThan(Math.max(...others));
        }
      },
    );
    await fc.assert(property, SEEDED);
  });

  test("that keeps copies together is the random one where there are none", async () => {
    const dataset = await tableOf(plane());
    expect(build(dataset, { split: "distinct" }).sets).toEqual(build(dataset, { split: "random" }).sets);
  });
});

describe("no training row is scored", () => {
  test("whichever rows the files share, and every other row is", async () => {
    const numbers = (minLength: number) => fc.uniqueArray(fc.nat(60), { minLength, maxLength: 40 });
    const property = fc.asyncProperty(
      numbers(10),
      numbers(3),
      numbers(3),
      async (train, validation, test) => {
        const files = { train: rowsOf(train), validation: rowsOf(validation), test: rowsOf(test) };
        const dataset = await readNamed(files, ROLES);
        const { sets, settings } = build(dataset, { ...TABLE, features: ["a"] });
        const labelled = [...new Set([...files.train.y, ...files.validation.y])];
        expect(scored(sets.validation)).toEqual(files.validation.y.filter((y) => !files.train.y.includes(y)));
        expect(scored(sets.test)).toEqual(files.test.y.filter((y) => !labelled.includes(y)));
        expect(sets.test.x.height).toBe(test.length);

        const all = onAllLabelled(dataset, settings);
        const refitted = finish(buildProblem(all.dataset, all.settings)).sets;
        expect([scored(refitted.train), refitted.validation]).toEqual([labelled, undefined]);
        expect(scored(refitted.test)).toEqual(scored(sets.test));
      },
    );
    await fc.assert(property, SEEDED);
  });

  test.each([
    ["under new ids", { id: range(30).map((k) => k + 200) }],
    ["with 15 digits", { a: noise(30, 1).map((value) => (value / 3).toPrecision(15)) }],
    ["with a column left empty", { b: range(30).map(() => "") }],
  ])("when it is copied %s", async (_, change) => {
    const [a, b, y] = [1, 2, 3].map((seed) => noise(30, seed).map((value) => value / 3));
    const train = { id: range(30).map((k) => k + 100), a, b, y };
    const { sets } = build(await readNamed({ train, test: { ...train, ...change } }, ROLES), TABLE);
    expect([sets.test.x.height, scored(sets.test)]).toEqual([30, []]);
  });

  test("but rows of a few values that only happen to be alike are", async () => {
    const coins = (seed: number) => noise(80, seed).map((value) => Number(value > 0));
    const [train, other] = [1, 5].map((seed) => ({ a: coins(seed), b: coins(seed + 1), y: coins(seed + 2) }));
    const countWith = async (test) => scored(build(await readNamed({ train, test }, ROLES)).sets.test).length;
    expect([await countWith(other), await countWith(train)]).toEqual([80, 0]);
  });

  test.each([null, { lags: 2 }])(
    "nor one within a training series, with the forecast %j",
    async (forecast) => {
      const at = (days: number[]) => ({ date: days.map(day), ...rowsOf(days) });
      const files = {
        train: at(range(30).filter((k) => k !== 12)),
        validation: at([29, 30, 31]),
        test: at([12, 32]),
      };
      const { sets, notes } = build(await readNamed(files, ROLES), {
        target: "y",
        features: ["a"],
        forecast,
      });
      expect([scored(sets.validation), scored(sets.test)]).toEqual([[30.5, 31.5], [32.5]]);
      expect(notes.filter((note) => /^Did not score 1 (test|validation) row/.test(note))).toHaveLength(2);
    },
  );

  test("nor a test window that was cut from the series", async () => {
    const load = noise(200, 1);
    const dataset = await readTexts(
      csvOf({ time: range(200).map(hour), load }),
      `id_0,load,${load.slice(50, 53)}\nid_1,load,0.1,0.2,0.3\nid_2,load,${load.slice(197)}\n`,
      `id,value\nid_0,${load[53]}\nid_1,0.4\nid_2,0.5\n`,
    );
    expect(scored(build(dataset).sets.test)).toEqual([0.4, 0.5]);
  });

  test("except in work that was stored when it was", async () => {
    const files = ["train.csv", "test.csv"].map((name) => new File([csvOf(rowsOf(range(20)))], name));
    const countWith = async (scoresSeenRows: boolean) =>
      scored(build(await readDataset(files, { roles: ROLES, scoresSeenRows })).sets.test).length;
    expect([await countWith(true), await countWith(false)]).toEqual([20, 0]);
  });
});

test("a test or typed value far outside the training range is pointed out", async () => {
  const dataset = await readNamed({ train: { a: [10, 20, 15, 12], y: [1, 2, 4, 3] }, test: { a: [29, 31] } });
  const problem = build(dataset, TABLE);
  const note = "a is 31, far outside the training range of 10 to 20.";
  expect([0, 1].map(problem.test.noteOn)).toEqual(["", note]);
  expect(problem.notes).toEqual([expect.stringContaining("in 1 test example")]);
  expect(finish(typeOverLast(dataset, problem, { "0 a": 31 })).fields[0].note).toBe(note);
});

test("a shuffled copy of the training file is not scored, even where rows are alike by chance", async () => {
  const coin = (seed: number) => noise(200, seed).map((value) => Number(value > 0));
  const train = { a: coin(1), b: coin(2), y: coin(3) };
  const test = { a: train.a.toReversed(), b: train.b.toReversed(), y: train.y.toReversed() };
  expect(scored(build(await readNamed({ train, test }), TABLE).sets.test)).toEqual([]);
  const fresh = { a: coin(4), b: coin(5), y: coin(6) };
  expect(scored(build(await readNamed({ train, test: fresh }), TABLE).sets.test)).toHaveLength(200);
});

test("a validation row that training has is predicted, and has no answer", async () => {
  const dataset = await readNamed({ train: rowsOf(range(30)), validation: rowsOf([28, 29, 30, 31]) });
  const all = finish(wholeValidation(dataset, build(dataset, TABLE)));
  expect([all.x.height, [...all.y]]).toEqual([4, [NaN, NaN, 30.5, 31.5]]);
});

test("test rows before a series start from its first reading, and are scored once one precedes them", async () => {
  const series = (hours: number[]) => ({ time: hours.map(hour), v: hours.map((at) => 10 * at + 5) });
  const dataset = await readNamed({ train: series(range(60).slice(3)), test: series(range(3)) });
  const given = { target: "v", features: ["v"], forecast: { lags: 2 }, scaling: "none", intercept: false };
  const { x, y } = build(dataset, given).sets.test;
  expect([[...x.data], [...y]]).toEqual([
    [5, 5, 5, 5, 5, 15],
    [NaN, 15, 25],
  ]);
});

describe("another outcome is no feature", () => {
  const [a, b, c, d] = range(4).map((seed) => noise(60, seed + 1));

  test("where the test file holds it back too", async () => {
    const train = new File([csvOf({ a, b, energy: c, gap: d })], "train.csv");
    const dataset = await readDataset([train, new File([csvOf({ a: [1, 2], b: [3, 5] })], "test.csv")], {});
    expect(settingsFor(dataset)).toMatchObject({ target: "gap", features: ["a", "b"] });
  });

  test.each([
    ["y", "y2", ["a"]],
    ["first_target", "second_target", ["a"]],
    ["response", "response time", ["a", "response time"]],
  ])("by its name: %s beside %s", async (target, other, features) => {
    expect(settingsFor(await tableOf({ a, [target]: c, [other]: d }), { target }).features).toEqual(features);
  });
});

test("a rent is predicted, and not the two places that come last", async () => {
  const [rent, area] = [noise(60, 1), noise(60, 2)];
  const place = range(60).map((k) => (k % 2 ? "town" : "village"));
  expect(settingsFor(await tableOf({ rent, area, place })).target).toBe("rent");
});
