import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { completeProblem } from "../experiment/default-problem";
import { changeProblem } from "../experiment/edit-problem";
import { parseSettings } from "../experiment/schema";
import { rowOf } from "../math/matrix";
import { finish } from "../math/work";
import { buildProblem } from "./building/build";
import { planProblem } from "./building/plan";
import { describeProblem } from "./describe";
import { hour, noise, plane, range, settingsFor, tableOf } from "./testing/datasets";

const RAW = { scaling: "none", intercept: false, holdout: 0 } as const;
const build = (dataset, given = {}) => finish(buildProblem(dataset, settingsFor(dataset, given)));

describe("yes or no", () => {
  const x = [3, 1, 4, 1.5, 9, 2];
  test.each([
    [["no", "yes", "yes", "no", "yes", "yes"], undefined, [0, 1, 1, 0, 1, 1], "no", "yes", 1],
    [[0, 1, 0, 0, "", 1], undefined, [0, 1, 0, 0, 1], "0", "1", 0],
    [["cat", "dog", "eel", "cat", "dog", "eel"], "Dog", [0, 1, 0, 0, 1, 0], "not dog", "dog", 0],
    [[2, 4, 4, 2, 2, 2], "4", [0, 1, 1, 0, 0, 0], "2", "4", 0],
    [[10, 35, 36, 50, 70, 90], { above: 35 }, [0, 0, 1, 1, 1, 1], "35 or below", "above 35", 1],
  ])("%j with %j", async (y, positive, answers, no, yes, commoner) => {
    const { sets, labels } = build(await tableOf({ x, y }), {
      ...RAW,
      target: "y",
      features: ["x"],
      positive,
    });
    expect([...sets.train.y]).toEqual(answers);
    expect(labels.names).toEqual([no, yes]);
    expect([...new Set(sets.train.naive)]).toEqual([commoner]);
  });

  test("a forecast guesses the last answer, and keeps the readings as features", async () => {
    const dataset = await tableOf({ time: range(5).map(hour), pm: [10, 40, 50, 20, 36] });
    const { sets, settings } = build(dataset, { ...RAW, forecast: { lags: 1 }, positive: { above: 35 } });
    expect([...sets.train.y]).toEqual([1, 1, 0, 1]);
    expect([...sets.train.naive]).toEqual([0, 1, 1, 0]);
    expect([...sets.train.x.data]).toEqual([10, 40, 50, 20]);
    expect(describeProblem(settings, dataset.table.clock.step)).toBe(
      "Predict whether pm will be above 35 in one hour from the last hour of pm",
    );
  });

  test("null, or a regression loss, asks for a quantity", async () => {
    const dataset = await tableOf({ x, y: [0, 1, 0, 0, 1, 1] });
    expect(build(dataset, { positive: null }).labels).toBeNull();
    const under = (loss) => completeProblem(dataset, parseSettings({}).problem, loss).positive;
    expect([under("huber"), under("log"), under(undefined)]).toEqual([null, 1, 1]);
  });

  test("a value that never occurs is refused, and another target forgets it", async () => {
    const dataset = await tableOf({ x, y: ["a", "b", "a", "b", "a", "b"] });
    expect(() => build(dataset, { target: "y", positive: "c" })).toThrow(
      /never “c”. Its values are “a” and “b”/,
    );
    expect(changeProblem(settingsFor(dataset, { target: "y" }), { target: "x" }).positive).toBeNull();
  });

  test("a label is proposed by its name, or by its place after several measurements", async () => {
    const kinds = range(60).map((k) => ["p", "q", "r"][k % 3]);
    const { a, b, c, y: d } = plane();
    expect(settingsFor(await tableOf({ species: kinds, a, b }))).toMatchObject({
      target: "species",
      classes: true,
    });
    expect(settingsFor(await tableOf({ a, b, c, d, kind: kinds })).target).toBe("kind");
    expect(settingsFor(await tableOf({ a, b, kind: kinds })).target).toBe("b");
    expect(settingsFor(await tableOf({ species: kinds, a, b }), { positive: null }).target).toBe("b");
  });
});

describe("products", () => {
  test("are of the raw numbers, and leave categories alone", async () => {
    const dataset = await tableOf({ a: [2, 5, 1], kind: ["p", "q", "p"], b: [3, 7, 4], y: [1, 2, 4] });
    const { inputs, sets } = build(dataset, { ...RAW, target: "y", features: ["a", "kind", "b"], degree: 3 });
    expect(inputs.slice(4).map(({ label }) => label)).toEqual([
      "a²",
      "a × b",
      "b²",
      "a³",
      "a² × b",
      "a × b²",
      "b³",
    ]);
    expect([...rowOf(sets.train.x, 0)]).toEqual([2, 1, 0, 3, 4, 6, 9, 8, 12, 18, 27]);
  });

  test("reach across a forecast's steps, and do not repeat a derived square", async () => {
    const dataset = await tableOf({ time: range(4).map(hour), v: [2, 3, 5, 7] });
    const given = { ...RAW, forecast: { lags: 2 }, degree: 2 };
    expect([...rowOf(build(dataset, given).sets.train.x, 1)]).toEqual([3, 5, 9, 15, 25]);
    const { sets } = build(dataset, { ...given, derived: [{ kind: "square", column: "v" }] });
    expect([...rowOf(sets.train.x, 1)]).toEqual([3, 9, 5, 25, 15]);
  });

  test("past the limit are refused before they are listed", async () => {
    const dataset = await tableOf(Object.fromEntries(range(200).map((k) => [`c${k}`, noise(20, k)])));
    expect(() => planProblem(dataset, settingsFor(dataset, { degree: 12 }))).toThrow(
      /1,000. Choose a lower degree/,
    );
  });
});

test("smaller training sets nest, and the validation set stays", async () => {
  const dataset = await tableOf({ time: range(60).map(hour), ...plane() });
  const size = fc.integer({ min: 1, max: 70 });
  fc.assert(
    fc.property(
      size,
      size,
      fc.nat(99),
      fc.constantFrom(0, 0.2),
      fc.constantFrom(null, { lags: 2 }),
      (m, n, seed, holdout, forecast) => {
        const [few, more, all] = [Math.min(m, n), Math.max(m, n), null].map(
          (trainingSize) => build(dataset, { target: "y", forecast, seed, holdout, trainingSize }).sets,
        );
        expect(few.train.rows.length).toBe(Math.min(m, n, all.train.rows.length));
        expect([...more.train.rows]).toEqual(expect.arrayContaining([...few.train.rows]));
        expect(few.validation?.rows).toEqual(all.validation?.rows);
        if (forecast) expect(few.train.rows).toEqual(all.train.rows.slice(-few.train.rows.length));
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
