import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { planProblem } from "./build";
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
} from "./testing/datasets";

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

test("a plain table predicts its last quantity from the rest", async () => {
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

test("a named target takes every measurement, spelt as in the file", async () => {
  const settings = settingsFor(await tableOf({ Alpha: a, b, flat: a.map(() => 1) }), { target: " alpha " });
  expect(settings).toMatchObject({ target: "Alpha", features: ["b", "flat"] });
});

describe.skipIf(!DATA)("files from the wild", () => {
  const names = DATA ? readdirSync(wild("")).filter((name) => !/\.md$|-test\./.test(name)) : [];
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
