import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Column, Dataset } from "../../data/dataset";
import { emptyReport } from "../../data/report";
import { rowOf } from "../../math/matrix";
import { indices } from "../../math/vector";
import { finish } from "../../math/work";
import { typeOverLast } from "../test-set/typed-example";
import { type GivenProblem, hour, noise, range, settingsFor, tableOf } from "../testing/datasets";
import { buildProblem } from "./build";
import { applyPipeline } from "./pipeline";

const RAW = { scaling: "none", intercept: false, holdout: 0, missing: "fill" } as const;
const SEEDED = { seed: 1, numRuns: 100 };

const build = (dataset: Dataset, problem: GivenProblem) =>
  finish(buildProblem(dataset, settingsFor(dataset, problem)));

const column = (name: string, values: number[], levels: string[] = []): Column => ({
  name,
  role: levels.length > 0 ? "category" : "measurement",
  values: Float64Array.from(values),
  levels,
});

const datasetOf = (...columns: Column[]): Dataset => ({
  table: { rowCount: columns[0].values.length, columns, clock: null },
  test: null,
  report: emptyReport("utf-8"),
});

describe("filling a table", () => {
  const dataset = datasetOf(
    column("a", [1, 9, 2, 4, 100, NaN]),
    column("kind", [1, 0, NaN, 0, 1, NaN], ["ash", "elm"]),
    column("y", [3, 1, 4, 1, NaN, 9]),
  );
  const derived = [{ kind: "square", column: "a" } as const];
  const problem = build(dataset, { ...RAW, target: "y", features: ["a", "kind"], derived });

  test("gives a number the training median, a category a last level, and the target nothing", () => {
    expect(problem.inputs.map(({ label }) => label)).toEqual([
      "a",
      "kind = ash",
      "kind = elm",
      "kind is missing",
      "a²",
    ]);
    expect([...problem.sets.train.rows]).toEqual([0, 1, 2, 3, 5]);
    expect([...rowOf(problem.sets.train.x, 4)]).toEqual([3, 0, 0, 1, 9]);
    expect(problem.notes).toEqual([
      "Filled 1 missing number in the training examples with the training median: 1 in “a”.",
      "Took 2 missing values in the training examples as a level of its own: 2 in “kind”.",
    ]);
  });

  test("is plain data, which matches another file's levels by name", () => {
    const pipeline = JSON.parse(JSON.stringify(problem.pipeline));
    const other = [column("a", [5, NaN, 6]), column("kind", [0, 1, NaN], ["elm", "yew"])];
    expect([...finish(applyPipeline(pipeline, other, indices(3))).data]).toEqual(
      [
        [5, 0, 1, 0, 25],
        [3, 0, 0, 0, 9],
        [6, 0, 0, 1, 36],
      ].flat(),
    );
  });

  test("counts a validation level that training never saw, and gives it no column", () => {
    const features = ["kind"];
    const kinds = (at: number) => range(6).map((row) => (row === at ? 2 : row % 2));
    const withYewAt = (at: number) =>
      datasetOf(column("kind", kinds(at), ["ash", "elm", "yew"]), column("y", noise(6, 1)));
    const given = { ...RAW, target: "y", features, holdout: 0.1 };
    const [held] = build(withYewAt(0), given).sets.validation?.rows ?? [];
    const { sets, notes } = build(withYewAt(held), given);
    expect(sets.validation?.x.data).toEqual(Float64Array.of(0, 0));
    expect(notes).toEqual([expect.stringMatching(/never saw the level of 1 value .* 1 in “kind”/)]);
    expect(build(withYewAt(held), { ...given, missing: "drop" }).inputs).toHaveLength(3);
  });

  test("serves typed inputs too", () => {
    const { fields, x } = finish(typeOverLast(dataset, problem, {}));
    expect(fields.map(({ value, levels }) => levels[value] ?? value)).toEqual([3, "(missing)"]);
    expect([...x.data]).toEqual([3, 0, 0, 1, 9]);
    expect([...finish(typeOverLast(dataset, problem, { "0 a": 7, "0 kind": 1 })).x.data]).toEqual([
      7, 0, 1, 0, 49,
    ]);
  });
});

describe("filling a forecast", () => {
  const settings = { ...RAW, target: "y", features: ["a"], forecast: { lags: 1 } };
  const series = (hours: number[], a: (number | string)[]) =>
    tableOf({ time: hours.map(hour), a, y: noise(hours.length, 1) });

  test("carries a reading for three steps and no more", async () => {
    const { sets, leftOut, notes } = build(
      await series(range(8), ["", 1.5, "", "", "", "", 2.5, 3.5]),
      settings,
    );
    expect([...sets.train.x.data]).toEqual([1.5, 1.5, 1.5, 1.5, 2.5]);
    expect(leftOut.missing).toBe(2);
    expect(notes).toEqual([expect.stringMatching(/^Filled 3 missing readings .* 3 in “a”/)]);
  });

  test("counts the steps in time, not in rows", async () => {
    const { sets } = build(await series([0, 1, 2, 9, 10, 11], [0.5, 1.5, 2.5, "", 4.5, 5.5]), settings);
    expect([...sets.train.x.data]).toEqual([0.5, 1.5, 4.5]);
  });
});

describe("nothing leaks", () => {
  const ROWS = 40;
  const holed = (values: fc.Arbitrary<number>) =>
    fc.array(fc.oneof({ arbitrary: values, weight: 5 }, fc.constant(NaN)), {
      minLength: ROWS,
      maxLength: ROWS,
    });
  const cells = fc.record({
    a: holed(fc.integer({ min: -99, max: 99 })),
    kind: holed(fc.nat(11)),
    y: fc.array(fc.nat(99), { minLength: ROWS, maxLength: ROWS }),
  });
  type Cells = Record<"a" | "kind" | "y", number[]>;
  /** The first cells, with the second's in some rows. */
  function mixed(first: Cells, second: Cells, isChanged: (row: number) => boolean): Dataset {
    const of = (name: keyof Cells) =>
      first[name].map((value, row) => (isChanged(row) ? second[name][row] : value));
    return datasetOf(
      column("a", of("a")),
      column("kind", of("kind"), [..."abcdefghijkl"]),
      column("y", of("y")),
    );
  }
  const settings: GivenProblem = {
    target: "y",
    features: ["a", "kind"],
    derived: [{ kind: "angle", column: "a" }],
    missing: "fill",
  };

  test("from a table's validation rows into a fill, a scale or a level", () => {
    const property = fc.property(cells, cells, fc.nat(99), fc.boolean(), (first, second, seed, intercept) => {
      const given = { ...settings, seed, intercept, holdout: 0.4, split: "random" as const };
      const before = build(
        mixed(first, second, () => false),
        given,
      );
      const held = new Set(before.sets.validation?.rows);
      const after = build(
        mixed(first, second, (row) => held.has(row)),
        given,
      );
      expect(after.pipeline).toEqual(before.pipeline);
      expect(after.sets.train).toEqual(before.sets.train);
    });
    fc.assert(property, SEEDED);
  });

  test("from a forecast's validation steps or test windows", () => {
    const property = fc.property(cells, cells, fc.constantFrom("fill", "drop"), (first, second, missing) => {
      const given = { ...settings, features: ["a"], missing, forecast: { lags: 2 } };
      const withWindows = (dataset: Dataset, { a }: Cells): Dataset => ({
        ...dataset,
        test: { ids: range(10).map(String), steps: 4, columns: [column("a", a)], answers: null },
      });
      const before = build(
        withWindows(
          mixed(first, second, () => false),
          first,
        ),
        given,
      );
      // Holes stay where they are, as they decide which examples there are to split.
      const changed = { ...second, a: first.a.map((value, row) => value + second.y[row]) };
      const end = before.sets.train.rows.at(-1) ?? 0;
      const after = build(
        withWindows(
          mixed(first, changed, (row) => row >= end),
          second,
        ),
        given,
      );
      expect(after.pipeline).toEqual(before.pipeline);
      expect(after.sets.test?.x.data.every(Number.isFinite)).toBe(true);
    });
    fc.assert(property, SEEDED);
  });

  test("from a later reading into an earlier example", () => {
    const property = fc.property(cells, cells, fc.integer({ min: 20, max: ROWS }), (first, second, cut) => {
      const given = { ...settings, ...RAW, features: ["a", "y"], forecast: { lags: 3 } };
      const [before, after] = [ROWS, cut].map((from) => {
        const { x, lasts } = build(
          mixed(first, second, (row) => row >= from),
          given,
        ).sets.train;
        return [...lasts].flatMap((last, k) => (last < cut ? [[last, ...rowOf(x, k)]] : []));
      });
      expect(after).toEqual(before);
    });
    fc.assert(property, SEEDED);
  });
});
