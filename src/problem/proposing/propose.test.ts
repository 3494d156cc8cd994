import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { planProblem } from "../building/plan";
import {
  DATA,
  hour,
  LONDON,
  noise,
  plane,
  range,
  readPaths,
  settingsFor,
  tableOf,
  wild,
} from "../testing/datasets";

const { a, b, c } = plane(200);
const proposed = async (columns: Parameters<typeof tableOf>[0]) => settingsFor(await tableOf(columns));

test("hourly readings become a forecast of PM2.5", async () => {
  const { target, forecast, features } = settingsFor(await readPaths(LONDON));
  expect([target, forecast?.lags, forecast?.horizon, features.length]).toEqual(["pm25", 9, 1, 9]);
});

test("yearly figures become a table with the year as x", async () => {
  const Population = range(40).map((k) => 3000 + 80 * k + (k % 3));
  for (const step of [1, 10]) {
    const Year = range(40).map((k) => 1700 + step * k);
    expect(await proposed({ Year, Population })).toMatchObject({
      target: "Population",
      features: ["Year"],
      forecast: null,
    });
  }
});

test("a month's name comes with its year", async () => {
  const names = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const year = range(200).map((k) => 1990 + Math.floor(k / 12));
  const month = range(200).map((k) => names[k % 12]);
  expect((await proposed({ year, month, visitors: a })).features).toEqual(["year", "month"]);
});

test("a plain table predicts its last column from the rest", async () => {
  expect(await proposed({ a, b, c })).toMatchObject({ target: "c", features: ["a", "b"], forecast: null });
  expect((await proposed({ a, b, code: range(200).map((k) => k % 3) })).target).toBe("b");
  expect((await proposed({ Price: a, b, c })).target).toBe("Price");
});

test("a lone series is predicted from its own past", async () => {
  expect(await proposed({ a })).toMatchObject({ target: "a", features: ["a"], forecast: { lags: 9 } });
});

test("row numbers, constants and columns that would cost most examples are not proposed", async () => {
  const holed = noise(200, 9).map((value, k) => (k % 6 === 0 ? "" : value));
  const columns = { time: range(200).map(hour), id: range(200), flat: a.map(() => 1), holed, a, b };
  expect((await proposed(columns)).features).toEqual(["a", "b"]);
});

test("share prices become a forecast of the close", async () => {
  const [Open, High, Low, Close, Volume] = [1, 2, 3, 4, 5].map((seed) => noise(60, seed));
  const dates = range(60).map((k) => hour(24 * k).slice(0, 10));
  expect(await proposed({ Date: dates, Open, High, Low, Close, Volume })).toMatchObject({
    target: "Close",
    forecast: { horizon: 1 },
    missing: "drop",
  });
});

describe("a named target", () => {
  const grade = range(200).map((k) => ["ash", "elm", "oak"][k % 3]);
  const columns = { Alpha: a, b, grade, flat: a.map(() => 1) };

  test("keeps a table's categories, and is spelt as in the file", async () => {
    const settings = settingsFor(await tableOf(columns), { target: " alpha " });
    expect(settings).toMatchObject({ target: "Alpha", features: ["b", "grade"], missing: "fill" });
  });

  test("takes every measurement in a forecast", async () => {
    const settings = settingsFor(await tableOf(columns), { target: "b", forecast: {} });
    expect(settings).toMatchObject({ features: ["Alpha", "b", "flat"], missing: "drop" });
  });

  test("is not its namesake in another case", async () => {
    const dataset = await tableOf({ t: a, T: b, c });
    expect(settingsFor(dataset, { target: "T" }).features).toEqual(["t", "c"]);
    const settings = settingsFor(dataset, { target: "T", features: ["t"] });
    expect(planProblem(dataset, settings).sources.map(({ name }) => name)).toEqual(["t"]);
  });
});

describe("columns that give the target away", () => {
  const sum = a.map((value, k) => value + b[k]);

  test.each<[string, Parameters<typeof tableOf>[0]]>([
    ["its parts", { a, b, y: sum }],
    ["a tiny part", { a, b, y: a.map((value, k) => value + b[k] / 1000) }],
    ["parts with holes", { a: a.map((value, k) => (k % 7 ? value : "")), b, y: sum }],
    [
      "copies in other units",
      { f: a.map((value) => 32 + 1.8 * value), k: a.map((value) => 273.15 + value), y: a },
    ],
    [
      "the same in words",
      { alive: a.map((value) => (value > 0 ? "yes" : "no")), y: a.map((value) => Number(value > 0)) },
    ],
  ])("are left out: %s", async (_, columns) => {
    expect((await proposed({ c, ...columns })).features).toEqual(["c"]);
  });

  test("are found among more columns than rows", async () => {
    const others = Object.fromEntries(range(400).map((k) => [`v${k}`, noise(200, 10 + k)]));
    expect((await proposed({ ...others, a, b, y: sum })).features).toEqual(Object.keys(others));
  });

  test("stay if they are merely close, or are all that there is", async () => {
    const close = sum.map((value, k) => value + noise(200, 8)[k] / 1000);
    expect((await proposed({ a, b, c, y: close })).features).toEqual(["a", "b", "c"]);
    expect((await proposed({ a, b, y: sum })).features).toEqual(["a", "b"]);
    const powers = range(5).map((p) => range(21).map((x) => x ** (p + 1)));
    const y = range(21).map((k) => powers.reduce((total, values) => total + values[k], 1));
    const [x1, x2, x3, x4, x5] = powers;
    expect((await proposed({ y, x1, x2, x3, x4, x5 })).features).toHaveLength(5);
  });
});

test("dates of birth are no series to forecast", async () => {
  const born = noise(14, 5).map((value) => hour(24 * Math.round(9000 * value)).slice(0, 10));
  const [team, score] = [range(14).map((k) => (k % 3 ? "red" : "blue")), noise(14, 6)];
  expect(settingsFor(await tableOf({ team, born, score }))).toMatchObject({
    forecast: null,
    features: ["team"],
  });
  expect(settingsFor(await tableOf({ born, score }))).toMatchObject({
    forecast: null,
    derived: [{ part: "trend" }],
  });
});

describe.skipIf(!DATA)("files from the wild", () => {
  const names = DATA
    ? readdirSync(wild("")).filter((name) => /\.(csv|txt|data)$/.test(name) && !/-test\./.test(name))
    : [];
  const targets: Record<string, RegExp> = {
    insurance: /charges/,
    financial: /Profit/,
    ntu: /PM2.5/,
    nist: /^y$/,
  };

  test("each gets a problem that keeps a good share of its rows", async () => {
    for (const name of names) {
      const dataset = await readPaths(wild(name));
      const settings = settingsFor(dataset);
      expect(settings.target, name).toMatch(targets[name.split(/[-.]/)[0]] ?? /./);
      expect(planProblem(dataset, settings).windows.targets.length, name).toBeGreaterThan(
        dataset.table.rowCount / 2,
      );
    }
  });
});
