import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectClose } from "../../../math/testing/close";
import { largestSize } from "../../../math/vector";
import { finish } from "../../../math/work";
import { HOW_MUCH, WHICH_ONE } from "../../../problem/problem";
import { questionsAbout } from "../../../problem/questions";
import {
  noise,
  PENGUINS,
  range,
  readNamed,
  readPaths,
  settingsFor,
  tableOf,
} from "../../../problem/testing/datasets";
import { verdictByScores } from "../../diagnosis/verdict";
import { CrossEntropy, softmax } from "../../objectives/cross-entropy";
import { OPTIMIZER_NAMES } from "../../optimizers";
import { predict, scoresOf } from "../../predict";
import { at, bestOf, finalLoss, taskOf, trained } from "../../testing/tasks";

const penguins = await readPaths(PENGUINS);
const SPECIES = { target: "species", features: ["bill_length_mm", "flipper_length_mm"], holdout: 0.25 };

function gradientAt({ train }, weights) {
  const gradient = new Float64Array(weights.length);
  train.evaluate(weights, gradient);
  return gradient;
}

/** Overlapping classes along two features of unlike scales. */
function blobs(classes, seed, count = 150) {
  const [a, b, c] = [0, 1, 2].map((k) => noise(count, 3 * seed + k));
  const y = range(count).map((k) => k % classes);
  return {
    a: a.map((value, k) => 4 * value + y[k]),
    b: b.map((value, k) => 1e4 + 300 * (value + c[k] + (y[k] % 2))),
    y,
  };
}

describe("the question", () => {
  test("is which one for three text levels, and is offered for a few whole numbers", async () => {
    expect(settingsFor(penguins, { target: "species" })).toMatchObject(WHICH_ONE);
    expect(settingsFor(penguins, { target: "species", classes: false }).positive).toBe("Gentoo");
    expect(settingsFor(penguins, { target: "species", positive: "Adelie" }).classes).toBe(false);
    expect(() => settingsFor(penguins, { target: "species", positive: "Adelie", classes: true })).toThrow(
      /only one/,
    );
    const numbers = await tableOf({ ...blobs(4, 0), half: blobs(4, 0).y.map((value) => value / 2) });
    expect(settingsFor(numbers, { target: "y" })).toMatchObject(HOW_MUCH);
    expect(questionsAbout(numbers, "y")).toContainEqual(WHICH_ONE);
    expect(questionsAbout(numbers, "half")).not.toContainEqual(WHICH_ONE);
    expect(() => taskOf(numbers, { target: "a", classes: true })).toThrow(/2 to 50 classes.*150 different/);
  });

  test("leaves out a stray, and does not score a label that training never saw", async () => {
    const { a, y } = blobs(3, 0);
    const train = { a, y: y.map((k) => ["ash", "elm", "oak"][k]).with(5, "bush") };
    const dataset = await readNamed({ train, test: { a: [0.5, 0.7], y: ["oak", "yew"] } });
    const { problem } = taskOf(dataset, { target: "y", holdout: 0 });
    expect(problem.labels.names).toEqual(["ash", "elm", "oak"]);
    expect(problem.sets.train.y).toHaveLength(149);
    expect([...problem.sets.test.y]).toEqual([2, NaN]);
    expect(problem.notes.join()).toMatch(/“bush”.*“yew”/);
  });
});

describe("softmax regression", () => {
  test("agrees with PyTorch and scikit-learn on the penguins", () => {
    const task = taskOf(penguins, SPECIES);
    const { train, validation } = scoresOf(task.reference, task.reference.weights);
    expectClose([train.logLoss, validation.logLoss], [0.1365111464202904, 0.05352730292770614], 1e-6);
    expect(validation.accuracy).toBe(85 / 86);
    expectClose([finalLoss(trained(task, at(1, 200)))], [0.1422879713777944]);
    const adam = trained(task, at(0.05, 5, { optimizer: "adam", batch: 16 }));
    expectClose([finalLoss(adam)], [0.18182516091999984]);
    const network = taskOf(penguins, SPECIES, {}, { kind: "network", hidden: [6], activation: "tanh" });
    expectClose([finalLoss(trained(network, at(0.1, 4, { batch: 8 })))], [0.2254934965142655]);
  });

  test("has no slope at its optimum, whatever the scaling, the intercept and the penalty", async () => {
    const settings = fc.record({
      classes: fc.integer({ min: 2, max: 6 }),
      seed: fc.nat(50),
      scaling: fc.constantFrom("standard", "none"),
      intercept: fc.boolean(),
      l2: fc.constantFrom(0, 0.01, 3),
    });
    const hasNoSlope = fc.asyncProperty(settings, async ({ classes, seed, l2, ...rest }) => {
      const { a, b, y } = blobs(classes, seed);
      const dataset = await tableOf({ a, b, twin: a.map((value) => 2 * value), y });
      const task = taskOf(
        dataset,
        { target: "y", features: ["a", "b", "twin"], classes: true, ...rest },
        { l2 },
      );
      expect(task.reference.isPartial).toBe(false);
      expect(largestSize(gradientAt(task, bestOf(task).weights))).toBeLessThan(
        1e-7 * task.scales.featureSize,
      );
    });
    await fc.assert(hasNoSlope, { seed: 1, numRuns: 25 });
  });

  test("with L1 has true zeros, and no slope beyond the penalty there", () => {
    const task = taskOf(penguins, { target: "species" }, { l1: 0.02 });
    const { weights } = bestOf(task);
    const slopes = gradientAt(task, weights);
    expect(weights.filter((weight) => weight === 0).length).toBeGreaterThan(weights.length / 3);
    for (const [j, weight] of weights.entries())
      expect(Math.abs(slopes[j])).toBeLessThan(weight === 0 ? 0.02 + 1e-7 : 1e-7);
  });

  test("of two classes gives yes or no's probabilities", async () => {
    const dataset = await tableOf(blobs(2, 1));
    const [two, one] = [true, false].map((classes) => taskOf(dataset, { target: "y", classes }).reference);
    const { x } = one.problem.sets.train;
    expectClose(
      [...predict(two, x, two.weights).filter((_, k) => k % 2)],
      [...predict(one, x, one.weights)],
      1e-7,
    );
  });

  test("says when all the classes, or only some, can be separated", async () => {
    const apart = await tableOf({
      x: range(30).map((k) => k + 0.5),
      y: range(30).map((k) => Math.floor(k / 10)),
    });
    const separable = taskOf(apart, { target: "y", classes: true, holdout: 0 });
    expect(separable.best).toBeUndefined();
    expect(finish(verdictByScores({ task: separable, weights: new Float64Array(6) })).kind).toBe("separable");
    const gentooApart = taskOf(penguins, {
      target: "species",
      features: ["bill_depth_mm", "flipper_length_mm"],
    });
    expect(gentooApart.reference.isPartial).toBe(true);
    const { losses } = trained(gentooApart, at(0.3, 2000, { optimizer: "adam" }));
    expect(Math.min(...losses) / bestOf(gentooApart).loss).toSatisfy((ratio) => ratio > 1 && ratio < 1.01);
  });

  test.each(OPTIMIZER_NAMES)("is trained by %s at its suggested rate", (optimizer) => {
    const task = taskOf(penguins, SPECIES, { l2: 0.01 });
    expect(finalLoss(trained(task, { optimizer })) / bestOf(task).loss).toBeLessThan(1.01);
  });

  test("names a rare class that accuracy hides", async () => {
    const x = noise(600, 1);
    const y = x.map((value, k) => (k % 10 === 0 ? "rare" : value > 0 ? "high" : "low"));
    const task = taskOf(await tableOf({ x, y }), { target: "y" });
    const { figures } = finish(verdictByScores({ task, weights: task.reference.weights }));
    expect(figures.rare).toMatchObject({ answer: "rare", caught: 0 });
  });
});

test("softmax is right to the last digits", () => {
  for (const size of noise(500, 1).map((value) => 45 * Math.abs(value)))
    expectClose([softmax(Float64Array.of(0, -size), 2)[1] * (1 + Math.exp(size))], [1], 2e-15);
});

test("cross-entropy keeps its digits where a probability rounds to 0 or 1", () => {
  const loss = new CrossEntropy(3);
  expect(loss.total(Float64Array.of(1000, 0, -1000), Float64Array.of(2))).toBe(2000);
  expectClose([loss.total(Float64Array.of(50, 0, 0), Float64Array.of(0)) / Math.exp(-50)], [2]);
});
