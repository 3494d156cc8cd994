import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { completeRuns } from "../../experiment/default-runs";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import { COURSE, hour, noise, range, readPaths } from "../../problem/testing/datasets";
import { predict, scoresOf } from "../../training/predict";
import { stabilityLimit } from "../../training/task";
import { at, taskOf, untrained } from "../../training/testing/tasks";
import { exportFiles } from "../files";
import { wholeText } from "../testing/python";
import { aboutOf, cellsOf, noisy, sourceOf, unseen, valuesOf, withRuns } from "../testing/submissions";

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
