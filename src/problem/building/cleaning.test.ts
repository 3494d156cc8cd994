import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rowsUnder } from "../../data/columns/rules";
import { findColumn } from "../../data/dataset";
import { PYTHON, printedBy } from "../../export/testing/python";
import { finish } from "../../math/work";
import { typeOverLast } from "../test-set/typed-example";
import { DATA, hour, LONDON, noise, range, readPaths, settingsFor, tableOf, wild } from "../testing/datasets";
import { buildProblem } from "./build";
import { openSuspects, treating, withoutFaults } from "./cleaning";

const calm = noise(600, 3).map((value, k) => Number((40 + 10 * Math.sin(k / 9) + value).toFixed(2)));
const seriesOf = (level, time = range(level.length).map(hour)) => tableOf({ time, level });
const withAt = (rows, value) => calm.map((usual, k) => (rows.includes(k) ? value : usual));
const missingIn = ({ table }) => {
  const { values } = findColumn(table.columns, "level");
  return range(values.length).filter((k) => Number.isNaN(values[k]));
};
const STUCK = range(30).map((k) => 100 + k);

test.each([
  ["below", [50], -1],
  ["above", [50, 51], 919],
  ["stuck", STUCK, 41.5],
  ["spike", [50, 300], 115],
  ["dropout", [50, 90, 200, 300, 400], 0],
])("a fault of the kind %s is noticed, and its rule takes just those readings", async (kind, rows, value) => {
  const data = await seriesOf(withAt(rows, value));
  const { suspects } = data.report;
  expect(suspects.map(({ rule }) => Object.keys(rule))).toEqual([["column", kind]]);
  const settings = treating({}, suspects);
  expect([missingIn(withoutFaults(data, settings)), missingIn(data)]).toEqual([rows, []]);
  expect(openSuspects(data, settings)).toEqual([]);
});

test("sound, coarse and rainy series raise no doubt", async () => {
  const coarse = calm.map((_, k) => Math.round(2 + Math.sin(k / 40)));
  const rain = calm.map((value, k) => (k % 97 < 2 ? value : 0));
  for (const level of [calm, coarse, rain]) expect((await seriesOf(level)).report.suspects).toEqual([]);
});

test("0 is a direction like any other, but a drop in a level of the same size", async () => {
  const doubtsIn = async (usual) => {
    const level = range(600).map((k) => (k % 100 === 50 ? 0 : usual(k)));
    return (await seriesOf(level)).report.suspects.filter(({ rule }) => "dropout" in rule);
  };
  expect(await doubtsIn((k) => 10 + 10 * (k % 36))).toEqual([]);
  expect(await doubtsIn((k) => 200 + 4 * (k % 36))).toHaveLength(1);
  const { suspects } = (await readPaths(LONDON)).report;
  expect(suspects.filter(({ rule }) => rule.column === "wd")).toEqual([]);
});

test("a gap in time ends a stuck stretch", async () => {
  const times = range(600).map((k) => hour(k < 115 ? k : k + 50));
  expect((await seriesOf(withAt(STUCK, 41.5), times)).report.suspects).toEqual([]);
});

test("cleaning comes before logarithms, loses only the examples that need the reading, and says so", async () => {
  const data = await seriesOf(withAt([50], -1));
  const given = { target: "level", forecast: { lags: 3 }, holdout: 0, log: ["level"] };
  const { sets, notes } = finish(
    buildProblem(data, settingsFor(data, { ...given, treatAsMissing: [{ column: "LEVEL", below: 0 }] })),
  );
  expect(sets.train.y.length).toBe(600 - 3 - 4);
  expect(notes).toContain("Treated 1 reading of “level” as missing, as set.");
});

test("a typed reading is cleaned too, and takes the reading before it or the median", async () => {
  const data = await seriesOf(calm);
  const treatAsMissing = [{ column: "level", below: 0, spike: 50 }];
  const given = { target: "level", forecast: { lags: 3 }, scaling: "none", treatAsMissing };
  const problem = finish(buildProblem(data, settingsFor(data, given)));
  const typing = (...window) => {
    const typed = Object.fromEntries(window.map((value, at) => [`${2 - at} level`, value]));
    const { x, fields } = finish(typeOverLast(data, problem, typed));
    return [[...x.data.subarray(1, 4)], fields.map(({ note }) => note.includes("treated as missing"))];
  };
  expect(typing(30, 31, -1)).toEqual([
    [30, 31, 31],
    [false, false, true],
  ]);
  expect(typing(30, 99, 32)).toEqual([
    [30, 30, 32],
    [false, true, false],
  ]);
  expect(typing(-1, 31, 32)[0]).toEqual([problem.pipeline.columns[0].median, 31, 32]);
});

test("test windows are cleaned one by one, and their answers are not", async () => {
  const data = await seriesOf(calm);
  const column = {
    ...findColumn(data.table.columns, "level"),
    values: Float64Array.of(1, 99, 1, 1, 1, 99, 1, -1, 1),
  };
  const windows = { ids: ["a", "b", "c"], steps: 3, columns: [column], answers: Float64Array.of(-1, 1, 1) };
  const treatAsMissing = [{ column: "level", below: 0, spike: 50 }];
  const cleaned = withoutFaults({ ...data, test: windows }, { treatAsMissing }).test;
  expect([...cleaned.columns[0].values]).toEqual([1, NaN, 1, 1, 1, 99, 1, NaN, 1]);
  expect([...cleaned.answers]).toEqual([-1, 1, 1]);
});

test("a rule is refused for a column that is not there, or that has no times", async () => {
  const data = await tableOf({ level: calm, other: noise(600, 4) });
  expect(() => withoutFaults(data, { treatAsMissing: [{ column: "lvl", below: 0 }] })).toThrow(/lvl/);
  expect(() => withoutFaults(data, { treatAsMissing: [{ column: "level", stuck: 9 }] })).toThrow(/times/);
});

const RULE = { column: "level", below: 0, above: 8, stuck: 3, spike: 3, dropout: 2 };
const readings = fc.array(fc.constantFrom(-1, 0, 1, 3, 3, 7, 9, NaN), { maxLength: 30 });
const rowsIn = (values) => [
  ...rowsUnder(
    RULE,
    Float64Array.from(values),
    Uint8Array.from(values, (_, k) => Number(k > 0)),
  ),
];

test("a file that runs backwards loses the same readings", () => {
  const isMirrored = fc.property(readings, (values) => {
    expect(rowsIn(values.toReversed()).map((row) => values.length - 1 - row)).toEqual(
      rowsIn(values).reverse(),
    );
  });
  fc.assert(isMirrored, { seed: 22 });
});

test.skipIf(!PYTHON)("the manual's Python applies the rules as the page does", () => {
  const [, code] = /```python\n(.*?)```/s.exec(readFileSync("docs/predicting.md", "utf8"));
  const series = fc.sample(readings, { seed: 22, numRuns: 50 });
  const program = `${code}
import json, sys
rule, series = json.load(sys.stdin)
print(json.dumps([[t for t, v in enumerate(each) if v is not None and is_faulty(rule, [{"level": u} for u in each], t)] for each in series]))`;
  expect(JSON.parse(printedBy(program, JSON.stringify([RULE, series])))).toEqual(series.map(rowsIn));
});

test.skipIf(!DATA)("Chennai's stuck sensor and spikes are listed", async () => {
  const { suspects } = (await readPaths(wild("cpcb-chennai-alandur-2024.csv"))).report;
  expect(suspects.slice(0, 2).map(({ message }) => message)).toEqual([
    expect.stringContaining("13.62 for 217 hours"),
    expect.stringContaining("978.9"),
  ]);
});
