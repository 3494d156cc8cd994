import { existsSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { completeRuns } from "../../experiment/default-runs";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import { COURSE, hour, noise, range, readNamed, readPaths } from "../../problem/testing/datasets";
import { predict, scoresOf } from "../../training/predict";
import { stabilityLimit } from "../../training/task";
import { at, taskOf, trained, untrained } from "../../training/testing/tasks";
import { exportFiles, kindsFor } from "../files";
import { wholeText } from "../testing/python";
import { labelAsWritten } from "./labels";
import { submissionOf } from "./submission";

const cellsOf = (source, kind = "submission") =>
  Papa.parse(wholeText(finish(exportFiles(kind, source))[0]), { delimiter: ",", skipEmptyLines: true }).data;
const aboutOf = (source) => finish(submissionOf(source)).about;
const valuesOf = (source) => [...finish(submissionOf(source)).answers.values];

async function sourceOf(files, problem = {}, objective = {}) {
  const dataset = await readNamed(files);
  return {
    dataset,
    task: taskOf(dataset, { forecast: null, features: ["x"], ...problem }, objective),
    runs: [],
  };
}

const withRuns = (source, ...runs) => ({
  ...source,
  runs: runs.map((run, id) => ({ id, name: `Run ${id}`, trace: trained(source.task, run) })),
});

const x = noise(60, 1).map((value) => 10 * value);
const noisy = { x, y: noise(60, 2).map((value, k) => 2 * x[k] + 3 * value) };
const unseen = { x: [-3, 0.5, 7] };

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

describe("the model", () => {
  test("is the exact solution on all labelled rows, and is not scored on them", async () => {
    const source = withRuns(await sourceOf({ train: noisy, test: unseen }), at(1e-4, 5), at(0.3, 2000));
    const { reference, problem } = taskOf(source.dataset, { features: ["x"], forecast: null, holdout: 0 });
    expectClose(valuesOf(source), [...predict(reference, problem.sets.test.x, reference.weights)]);
    expect(aboutOf(source)).toMatchObject({
      model: "Least squares",
      chosenBy: "validation",
      refitted: true,
      examples: 60,
      test: null,
    });
    expect(valuesOf({ ...source, epoch: 1 })).toEqual(valuesOf(source));
  });

  test("is a finished run that validates better, but never a paused or diverged one", async () => {
    const plain = await sourceOf(
      { train: { ...noisy, y: noisy.y.with(3, 1e4) }, test: unseen },
      {},
      { loss: "absolute" },
    );
    expect([...plain.task.problem.sets.train.rows]).toContain(3);
    const source = withRuns(plain, at(1e308, 5), at(0.1, 500));
    expect(aboutOf(source)).toMatchObject({ model: "Run 1", epochs: 500, refitted: true });
    const trace = untrained(source.task, at(0.1, 5000));
    finish(trace.train(500));
    const paused = { ...source, runs: [{ id: 0, name: "Paused", trace }] };
    expect(aboutOf(paused).model).toBe("Least squares");
    expect(valuesOf({ ...paused, submission: { model: 0 } })).toEqual(valuesOf(source));
  });

  test("is never chosen by the test answers", async () => {
    const source = withRuns(
      await sourceOf({ train: noisy, test: { ...unseen, y: [0.1, 0, 0] } }, { holdout: 0 }),
      at(1e-6, 1),
    );
    expect(aboutOf(source)).toMatchObject({ model: "Least squares", chosenBy: "train", refitted: false });
  });

  test("can be named, and left as it was trained", async () => {
    const source = withRuns(await sourceOf({ train: noisy, test: unseen }), at(0.01, 20));
    const [{ task }, { trace }] = [source, source.runs[0]];
    const chosen = { ...source, submission: { model: 0, refit: false } };
    expectClose(valuesOf(chosen), [
      ...predict(task, task.problem.sets.test.x, trace.weightsOf(trace.latest)),
    ]);
    expect(aboutOf(chosen)).toMatchObject({ chosenBy: "user", refitted: false, examples: 48 });
    expect(() => aboutOf({ ...source, submission: { model: 3 } })).toThrow(/no run 3/);
  });

  test.each(["full", 30])(
    "does not diverge on more rows with a summed loss and a batch of %s",
    async (batch) => {
      const plain = await sourceOf({ train: noisy, test: unseen }, { holdout: 0.7 }, { reduction: "sum" });
      const source = withRuns(plain, at(0.9 * stabilityLimit(plain.task), 300, { batch }));
      const chosen = { ...source, submission: { model: 0 } };
      expect(aboutOf(chosen)).toMatchObject({ refitted: true, examples: 60 });
      for (const [k, value] of valuesOf(chosen).entries())
        expect(Math.abs(value - 2 * unseen.x[k])).toBeLessThan(3);
    },
  );

  test("learns from a validation file too", async () => {
    const validation = { x: [20, 21, 22], y: [40, 42.5, 44] };
    expect(aboutOf(await sourceOf({ train: noisy, validation, test: unseen })).examples).toBe(63);
  });

  test("gives way to the outlook for a series' future rows, as in predictions.csv", async () => {
    const wave = (k) => 50 + 10 * Math.sin(k / 4);
    const train = { time: range(200).map(hour), y: noise(200, 1).map((value, k) => wave(k) + value / 100) };
    const files = { train, test: { time: range(12).map((k) => hour(200 + k)) } };
    const source = await sourceOf(files, { features: ["y"], forecast: { lags: 6 } });
    const exported = cellsOf(source, "predictions")
      .slice(-12)
      .map((row) => Number(row[4]));
    for (const values of [valuesOf(source), exported])
      expect(values.filter((value, k) => !(Math.abs(value - wave(200 + k)) < 0.1))).toEqual([]);
  });

  test.skipIf(!existsSync(COURSE[0]))("scores 6.57 on the course's files", async () => {
    const dataset = await readPaths(...COURSE);
    const task = taskOf(dataset);
    const runs = completeRuns(undefined, task.scales).map(({ id, ...run }) => run);
    expect(aboutOf(withRuns({ dataset, task }, ...runs)).test.value).toBeCloseTo(6.57, 2);
  });
});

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

describe("the form", () => {
  const train = { id: range(60).map((k) => 1000 + k), x, z: noise(60, 3), y: x.map((value) => 2 * value) };
  const test3 = { id: [7, 8, 9], x: [1, 2, 3], z: [0, 0, 0] };
  const rounded = (source) =>
    cellsOf(source).map((row) =>
      row.map((cell) => (/\.\d{6}/.test(cell) ? String(Math.round(Number(cell))) : cell)).join(),
    );
  const linesWith = async (sample_submission, problem = {}, rows = test3) =>
    rounded(await sourceOf({ train, test: rows, sample_submission }, { target: "y", ...problem }));

  test.each([
    ["its title", { id: [7, 8, 9], Expected: [0, 0, 0] }, ["id,Expected", "7,2", "8,4", "9,6"]],
    ["its order", { y: [0, 0, 0], id: [9, 7, 8] }, ["y,id", "6,9", "2,7", "4,8"]],
    ["its spelling", { Key: ["009", "007", "008"], y: [0, 0, 0] }, ["Key,y", "009,6", "007,2", "008,4"]],
    [
      "its other columns",
      { id: [7, 8, 9], y: [0, 0, 0], sd: [1, 1, 1] },
      ["id,y,sd", "7,2,1", "8,4,1", "9,6,1"],
    ],
    ["only its header, if it is short", { y: [0, 0], id: [1, 2] }, ["y,id", "2,7", "4,8", "6,9"]],
  ])("takes from the sample %s", async (_, sample, lines) => {
    expect(await linesWith(sample)).toEqual(lines);
  });

  test("matches an id that joins several columns", async () => {
    const sample = { Id: ["2_5", "1_5", "1_4"], y: [0, 0, 0] };
    expect(await linesWith(sample, {}, { x: [1, 1, 2], z: [4, 5, 5] })).toEqual([
      "Id,y",
      "2_5,4",
      "1_5,2",
      "1_4,2",
    ]);
  });

  test("gives another target its own name", async () => {
    for (const sample of [
      { id: [7, 8, 9], y: [0, 0, 0] },
      { id: [7, 8, 9], Expected: [0, 0, 0] },
    ])
      expect((await linesWith(sample, { target: "z" }))[0]).toBe("id,z");
  });

  test("says when the sample's ids are not the test file's, and when one is escaped", async () => {
    const sample_submission = { id: ["=A1", "-X0a_b", "+1.b"], y: [0, 0, 0] };
    const source = await sourceOf({ train, test: test3, sample_submission });
    expect(rounded(source).slice(1)).toEqual(["'=A1,2", "-X0a_b,4", "+1.b,6"]);
    expect(aboutOf(source).notes).toEqual([
      expect.stringContaining("paired in order"),
      expect.stringContaining("escapes"),
    ]);
  });

  test("has dates as the test file writes them", async () => {
    const days = (month, count) => range(count).map((k) => `${k + 1}/${month}/2024`);
    const source = await sourceOf({
      train: { day: days(3, 30), x: x.slice(0, 30), y: train.y.slice(0, 30) },
      test: { day: days(4, 3), x: [1, 2, 3] },
    });
    expect(rounded(source)).toEqual(["day,y", "1/4/2024,2", "2/4/2024,4", "3/4/2024,6"]);
  });

  test("has the sample's ids in the sample's order, each with its own row's prediction", async () => {
    const kinds = [/^[+-]?[A-Z][a-z0-9_]{3,6}X$/, /^0{0,2}[1-9]\d{0,19}$/];
    const shuffled = fc
      .oneof(...kinds.map((kind) => fc.uniqueArray(fc.stringMatching(kind), { minLength: 2, maxLength: 12 })))
      .chain((ids) => fc.tuple(fc.constant(ids), fc.shuffledSubarray(ids, { minLength: ids.length })));
    const property = fc.asyncProperty(shuffled, fc.boolean(), async ([ids, wanted], isIdFirst) => {
      const y = wanted.map(() => 0);
      const sample_submission = isIdFirst ? { id: wanted, y } : { y, id: wanted };
      const rows = { id: ids, x: range(ids.length), z: y };
      const [header, ...cells] = cellsOf(
        await sourceOf({ train, test: rows, sample_submission }, { target: "y" }),
      );
      expect(header).toEqual(Object.keys(sample_submission));
      expect(cells.map((row) => row[header.indexOf("id")])).toEqual(wanted);
      expect(cells.map((row) => Math.round(Number(row[header.indexOf("y")]) + 0.1))).toEqual(
        wanted.map((each) => 2 * ids.indexOf(each)),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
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

test("a model that learns a logarithm is chosen by its RMSLE", async () => {
  // The exact solution misses the dearest rows by most, which a run that stops short does not.
  const size = range(200).map((k) => k / 20);
  const y = size.map((value) => Math.exp(Math.min(value, 7)));
  const plain = await sourceOf({ train: { x: size, y }, test: unseen }, { target: "y", log: ["y"] });
  const source = withRuns(plain, at(0.1, 8));
  const [{ trace }] = source.runs;
  const [exact, run] = [plain.task.reference.weights, trace.weightsOf(trace.latest)].map(
    (weights) => scoresOf(plain.task, weights).validation,
  );
  expect([run.rmse < exact.rmse, run.rmsle > exact.rmsle]).toEqual([true, true]);
  expect(aboutOf(source).model).toBe("Least squares");
});

test.each([
  ["the exact solution", "exact"],
  ["a run", 0],
])("submission-model.json gives the submission of %s, which model.json does not", async (_, model) => {
  const plain = await sourceOf({ train: noisy, test: unseen });
  const source = { ...withRuns(plain, at(0.1, 5)), submission: { model } };
  const [submitted, scored] = ["submission-model", "model"].map((kind) => {
    const { intercept, weights } = JSON.parse(wholeText(finish(exportFiles(kind, source))[0]));
    return unseen.x.map((value) => intercept + weights[0] * value);
  });
  expectClose(submitted, valuesOf(source));
  expect(scored[0]).not.toBeCloseTo(submitted[0], 3);
});
