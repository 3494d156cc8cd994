import { expect, test } from "vitest";
import { changeProblem } from "../experiment/edit-problem";
import { finish } from "../math/work";
import { buildProblem } from "./building/build";
import { hour, noise, range, readNamed, settingsFor, tableOf } from "./testing/datasets";

const build = (dataset, given = {}) =>
  finish(buildProblem(dataset, settingsFor(dataset, { target: "y", ...given })));
const repeated = (counts: Record<string, number>) => {
  const y = Object.entries(counts).flatMap(([label, count]) => range(count).map(() => label));
  return { x: noise(y.length, 1), y };
};

test.each([
  [{ 1: 10, 2: 10 }, 2, 20],
  [{ "-1": 10, 1: 10 }, 1, 20],
  [{ 1: 10, 2: 10, 3: 10 }, null, 30],
  [{ late: 100, ontime: 400, void: 4 }, "ontime", 500],
  [{ late: 100, ontime: 400, void: 5 }, null, 505],
  [{ late: 10, ontime: 40, void: 1 }, null, 51],
  [{ fine: 500, fraud: 2 }, "fraud", 502],
])("of %j, yes is %j, with %i examples", async (counts, positive, examples) => {
  const { settings, sets } = build(await tableOf(repeated(counts)), { holdout: 0 });
  expect([settings.positive, sets.train.y.length]).toEqual([positive, examples]);
});

test("a stray is left out with a note, unless it is what is asked about", async () => {
  const dataset = await tableOf(repeated({ late: 100, ontime: 400, void: 2 }));
  const { labels, notes } = build(dataset);
  expect(labels.names).toEqual(["late", "ontime"]);
  expect(notes).toEqual([expect.stringMatching(/^Left out 2 rows where “y” is “void”/)]);
  expect(build(dataset, { positive: "void", holdout: 0 }).sets.train.y).toHaveLength(502);
});

test.each([
  [{ no: 9, yes: 9 }, ["1", "False", "maybe"]],
  [{ 1: 9, 2: 9 }, ["2", "1.0", "0"]],
])("after training on %j, the last of %j is not scored", async (counts, y) => {
  const { sets } = build(await readNamed({ train: repeated(counts), test: { x: [1, 2, 3], y } }));
  expect([...sets.test.y]).toEqual([1, 0, NaN]);
});

test.each([
  [{ False: 1, True: 2 }, 1],
  [{ 0: 1, 1: 2 }, "yes"],
])("in %j, yes may be spelt %j", async (counts, positive) => {
  expect([...build(await tableOf(repeated(counts)), { positive }).sets.train.y]).toEqual([0, 1, 1]);
});

test("a threshold, lags and a horizon come back with their question", async () => {
  const dataset = await tableOf({ time: range(80).map(hour), x: noise(80, 1), y: noise(80, 2) });
  const first = settingsFor(dataset, { positive: { above: 35 }, forecast: { lags: 24, horizon: 6 } });
  const second = changeProblem(first, { positive: null, forecast: null });
  const usual = { positive: { above: 16 }, forecast: { lags: 9, horizon: 1, acrossGaps: false } };
  expect(changeProblem(second, usual, [first])).toEqual(first);
  expect(changeProblem(first, usual, [first, second])).toMatchObject(usual);
});
