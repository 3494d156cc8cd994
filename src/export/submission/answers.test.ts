import { describe, expect, test } from "vitest";
import { expectClose } from "../../math/testing/close";
import { hour, noise, range } from "../../problem/testing/datasets";
import { kindsFor } from "../files";
import { aboutOf, cellsOf, sourceOf, valuesOf, x } from "../testing/submissions";
import { labelAsWritten } from "./labels";

describe("the answers", () => {
  const rising = range(20).map((k) => k + 0.5 * (k % 3));
  const far = { Id: [21, 22], x: [-20, 30] };
  const answering = (Result, problem = {}) =>
    sourceOf({ train: { Id: range(20), x: rising, Result }, test: far }, problem);

  test("stay above the lowest training value, unless that is negative", async () => {
    const positive = await answering(rising.map((value) => 2 * value + 3));
    expectClose(valuesOf(positive), [3, 63]);
    expect(aboutOf(positive)).toMatchObject({
      lowest: 3,
      notes: [expect.stringContaining("1 prediction to 3")],
    });
    expectClose(valuesOf(await answering(rising.map((value) => 2 * value - 1))), [-41, 59]);
  });

  test.each([
    ["fail", "pass"],
    ["False", "True"],
    ["-1", "1"],
    ["1", "2"],
    ["01", "02"],
    ["0.0", "1.0"],
    ["-1", "+1"],
  ])("are the file's own labels, %s and %s, from the threshold up", async (no, yes) => {
    const source = await answering(
      range(20).map((k) => (k > 11 || k === 4 || k === 7 ? yes : no)),
      { positive: Number(yes) || yes },
    );
    expect(cellsOf(source)).toEqual([
      ["Id", "Result"],
      ["21", no],
      ["22", yes],
    ]);
    const [low, high] = cellsOf(source, "probabilities")
      .slice(1)
      .map(([, cell]) => Number(cell));
    expect([
      low > 0 && low < 0.01,
      high > 0.9 && high < 1,
      kindsFor(source).includes("probabilities"),
    ]).toEqual([true, true, true]);
    const labelsAt = (threshold) =>
      cellsOf({ ...source, threshold })
        .slice(1)
        .map(([, label]) => label);
    expect([labelsAt(low), labelsAt(1)]).toEqual([
      [yes, yes],
      [no, no],
    ]);
  });
});

test("a label that the first rows lack is written like the one that they have", () => {
  expect([["01"], ["0.0"], []].map((spellings) => labelAsWritten("2", { spellings }))).toEqual([
    "02",
    "2.0",
    "2",
  ]);
});

describe("which one", () => {
  const train = { x, y: x.map((value) => (value < -3 ? "ash" : value < 3 ? "elm" : "oak")) };
  const ids = { id: [7, 8, 9] };
  const testRows = { ...ids, x: [-8, 0, 8] };

  test("submits the file's own labels, and a probability for each class on request", async () => {
    const source = await sourceOf({ train, test: testRows }, { target: "y" }, { l2: 0.001 });
    expect(cellsOf(source).map((row) => row.at(-1))).toEqual(["y", "ash", "elm", "oak"]);
    const [header, ...rows] = cellsOf(source, "probabilities");
    expect(header.slice(1)).toEqual(["ash", "elm", "oak"]);
    for (const [k, [, ...cells]] of rows.entries()) {
      expect(cells.reduce((sum, cell) => sum + Number(cell), 0)).toBeCloseTo(1, 12);
      expect(Number(cells[k])).toBeGreaterThan(0.5);
    }
    expect(cellsOf(source, "predictions").at(-1).slice(2)).toEqual([
      "",
      expect.stringMatching(/ash|elm|oak/),
      "oak",
    ]);
  });

  test("fills a sample that has a column for each class with their probabilities", async () => {
    const sample_submission = { ...ids, oak: [1, 1, 1], ash: [0, 0, 0], elm: [0, 0, 0] };
    const source = await sourceOf(
      { train, test: testRows, sample_submission },
      { target: "y" },
      { l2: 0.001 },
    );
    const [header, ...rows] = cellsOf(source);
    expect(header).toEqual(["id", "oak", "ash", "elm"]);
    expect(rows.map(([id, ...cells]) => [id, header[1 + cells.findIndex((p) => p > 0.5)]].join())).toEqual([
      "7,ash",
      "8,elm",
      "9,oak",
    ]);
  });

  test("forecasts the rows after a series' end class by class", async () => {
    const hours = range(240);
    const y = hours.map((k) => ["ash", "elm", "oak"][k % 3]);
    const files = {
      train: { time: hours.map(hour), wind: noise(240, 1), y },
      test: { time: [240, 241, 242, 243].map(hour) },
    };
    const source = await sourceOf(
      files,
      { target: "y", features: ["y"], forecast: { lags: 1 } },
      { l2: 0.001 },
    );
    expect(cellsOf(source).map((row) => row.at(-1))).toEqual(["y", "ash", "elm", "oak", "ash"]);
  });
});

describe("a logarithm that is turned back", () => {
  const valuesAndNotes = async (train, testRows) => {
    const features = Object.keys(testRows);
    const source = await sourceOf({ train, test: testRows }, { target: "y", features, log: ["y"] });
    return [valuesOf(source), aboutOf(source).notes];
  };

  test("is held at the highest training value where ordinary inputs make it run away", async () => {
    // Near twins take large opposite weights, which cancel only while the two agree.
    const gap = noise(60, 3);
    const twin = x.map((value, k) => value + gap[k] / 100);
    const y = gap.map((value) => Math.expm1(10 + value));
    const [values, notes] = await valuesAndNotes({ x, twin, y }, { x: [1, 1], twin: [1, 1.2] });
    expectClose(values, [Math.expm1(10), Math.max(...y)], 1e-6);
    expect(notes).toEqual([expect.stringContaining("lowers 1 prediction to")]);
  });

  test("follows steady growth however far the inputs go", async () => {
    const grown = (years) => years.map((year) => Math.expm1(5 + year / 10));
    const later = [25, 38, 60];
    const [values, notes] = await valuesAndNotes({ x: range(20), y: grown(range(20)) }, { x: later });
    expectClose(values, grown(later), 1e-6);
    expect(notes).toEqual([]);
  });
});
