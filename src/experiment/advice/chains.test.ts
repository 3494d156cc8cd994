import fc from "fast-check";
import { expect, test } from "vitest";
import { LONDON, readPaths, SEATTLE } from "../../problem/testing/datasets";
import { divergenceOf } from "../../training/diagnosis/diverged";
import { after, cardOf, experimentOn, verdictOf } from "../../training/diagnosis/testing/advice";
import { scoresOf } from "../../training/predict";
import { suitedRate } from "../../training/suited-rate";
import { at, bestOf, finalLoss, SEATTLE_LINE, taskOf } from "../../training/testing/tasks";

const [london, seattle] = await Promise.all([readPaths(LONDON), readPaths(SEATTLE)]);
const SHORT = { target: "pm25", forecast: { lags: 2 }, missing: "fill", holdout: 0.05 };
const SAMPLES = [
  [seattle, SEATTLE_LINE],
  [seattle, { ...SEATTLE_LINE, degree: 7 }],
  [seattle, { ...SEATTLE_LINE, degree: 3, positive: { above: 12 }, split: "random" }],
  [london, { ...SHORT, features: ["pm25", "nox", "ws"] }],
  [london, { ...SHORT, features: ["ws"] }],
];

const experiments = fc
  .record({
    sample: fc.nat(SAMPLES.length - 1),
    trainingSize: fc.constantFrom(20, 60, 200),
    scaling: fc.constantFrom("standard", "standard", "none"),
    l2: fc.constantFrom(0, 0, 0.01, 100),
    model: fc.constantFrom({ kind: "linear" }, { kind: "linear" }, { kind: "network", hidden: [6] }),
    optimizer: fc.constantFrom("gd", "momentum", "adagrad", "adam"),
    batch: fc.constantFrom("full", 16),
    timesSuited: fc.constantFrom(0.001, 1, 5, 1000),
    epochs: fc.constantFrom(3, 40),
  })
  .map(({ sample, trainingSize, scaling, l2, model, timesSuited, epochs, ...method }) => {
    const [data, given] = SAMPLES[sample];
    const problem = { ...given, trainingSize, scaling };
    const { scales } = taskOf(data, problem, { l2 }, model);
    const rate = timesSuited * suitedRate({ ...method, parameters: {}, init: 0 }, scales);
    return { sample, problem, objective: { l2 }, model, runs: [at(rate, epochs, method)] };
  });

/** Each figure is measured afresh, on the experiment that a click leads to. */
function gapOf({ task, runs: [{ trace }] }): number {
  if (divergenceOf(trace)) return Infinity;
  return task.best ? finalLoss(trace) / bestOf(task).loss : finalLoss(trace);
}

function errorOf({ task, runs: [{ trace }] }, { key, isShare }): number {
  const weights = task.best ? bestOf(task).weights : trace.weightsOf(trace.latest);
  const score = scoresOf(task, weights).validation[key];
  return isShare ? 1 - score : score;
}

const settingsOf = ({ setup, runs }): string => JSON.stringify([setup, runs.map(({ run }) => run)]);
/** Each "run longer" is five times the last, so a chain is cut short before that gets slow. */
const LONGEST = 2000;

test("every remedy improves its own figure, and no chain of them loops", { timeout: 120_000 }, () => {
  let followed = 0;
  const chains = fc.property(experiments, fc.boolean(), ({ sample, ...settings }, isModelFirst) => {
    let now = experimentOn(SAMPLES[sample][0], settings);
    const seen = new Set<string>();
    while (now.runs[0].trace.total <= LONGEST) {
      expect(seen).not.toContain(settingsOf(now));
      expect(seen.add(settingsOf(now)).size).toBeLessThan(20);
      const [card, verdict] = [cardOf(now), verdictOf(now)];
      const isForModel = verdict?.remedy && (isModelFirst || !card.remedy);
      if (!isForModel && !card.remedy) return;
      const next = after(now, isForModel ? verdict.remedy : card.remedy);
      const metric = verdict?.figures.tried?.metric;
      if (!isForModel) expect(gapOf(next)).toBeLessThan(gapOf(now));
      else if (metric) expect(errorOf(next, metric)).toBeLessThan(errorOf(now, metric));
      else expect([verdict.kind, next.task.reference.isPartial]).toEqual(["separable", false]);
      followed++;
      now = next;
    }
  });
  fc.assert(chains, { seed: 20, numRuns: 30 });
  expect(followed).toBeGreaterThan(30);
});
