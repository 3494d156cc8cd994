import { describe, expect, test } from "vitest";
import { hour, noise, plane, range, settingsFor, tableOf } from "../testing/datasets";
import { unusedColumns, unusedNotes } from "./unused-columns";

const { a, b, c } = plane(200);

describe("every unused column has its reason", () => {
  const reasonsIn = async (columns: Parameters<typeof tableOf>[0], given = {}) => {
    const dataset = await tableOf(columns);
    const reasons = unusedColumns(dataset, settingsFor(dataset, given));
    return Object.fromEntries([...reasons].map(([{ name }, reason]) => [name, reason]));
  };
  const holed = (every: number) => b.map((value, k) => (k % every === 0 ? "" : value));

  test("in a table", async () => {
    const columns = {
      id: range(200),
      name: range(200).map((k) => `person ${String.fromCharCode(97 + (k % 26), 97 + (k >> 4))}`),
      town: range(200).map((k) => `town ${String.fromCharCode(97 + (k % 25))}`),
      flat: a.map(() => 1),
      rare: b.map((value, k) => (k % 3 ? "" : value)),
      holed: holed(3),
      twice: a.map((value) => 2 * value),
      c,
      y: a,
    };
    const reasons = {
      id: "identifier",
      name: "text",
      town: "levels",
      flat: "constant",
      rare: "sparse",
      twice: "leak",
    };
    expect(await reasonsIn(columns)).toEqual(reasons);
    expect(await reasonsIn(columns, { missing: "drop" })).toEqual({ ...reasons, holed: "costly" });
    expect(await reasonsIn(columns, { features: ["holed"] })).toEqual({ ...reasons, c: "unchosen" });
  });

  const cents = (values: number[]) => values.map((value) => Math.round(100 * value) / 100);
  const [net, tax] = [a.map((value) => 30 + 20 * value), b.map((value) => 3 + value)];
  const tens = (values: number[]): number[] => values.map((value) => 10 * Math.round(100 * value));
  test.each([
    [
      "a sum of parts that were each rounded",
      { net: cents(net), tax: cents(tax), c, y: cents(net.map((value, k) => value + tax[k])) },
      { net: "leak", tax: "leak" },
    ],
    [
      "a sum of parts rounded to tens",
      { net: tens(net), tax: tens(tax), c, y: tens(net.map((value, k) => value + tax[k])) },
      { net: "leak", tax: "leak" },
    ],
    [
      "a rounded weighted mean",
      { a, b, c, y: a.map((value, k) => Math.round(50 + 15 * value + 35 * b[k])) },
      { a: "leak", b: "leak" },
    ],
    [
      "a sum with a little noise",
      { net, tax, c, y: cents(net.map((value, k) => value + tax[k] + noise(1, k)[0] / 10)) },
      {},
    ],
    ["a rating", { a, b, y: a.map((value) => Math.round(3 + 2 * value)) }, {}],
    ["Y1 beside Y2", { X1: a, X2: b, Y1: c, Y2: noise(200, 9) }, { Y2: "outcome" }],
    ["one of two targets", { a, target_wet: b, target_dry: c }, { target_wet: "outcome" }],
    ["the last of a numbered row", { v1: a, v2: b, v3: c }, {}],
  ])("for %s", async (_, columns, reasons) => {
    expect(await reasonsIn(columns)).toEqual(reasons);
  });

  test("in a forecast, and past the limit", async () => {
    const sky = range(200).map((k) => (k % 3 ? "sun" : "fog"));
    const many = Object.fromEntries(range(111).map((k) => [`v${k}`, noise(200, 10 + k)]));
    expect(await reasonsIn({ time: range(200).map(hour), sky, ...many, y: a })).toEqual({
      time: "time",
      sky: "category",
      v110: "features",
    });
  });

  test("in a note that names it", async () => {
    const dataset = await tableOf({ a, b, c, y: a.map((value, k) => value - b[k]) });
    expect(unusedNotes(dataset, settingsFor(dataset))).toEqual([
      "“a” and “b” are not features: would give the target away.",
    ]);
  });
});
