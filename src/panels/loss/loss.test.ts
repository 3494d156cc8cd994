import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_DISPLAY } from "../../experiment/project";
import type { Curve } from "../../worker/jobs/run-jobs";
import { lossDomain } from "./loss-scale";
import { briefResult, resultsOf } from "./results";

const curve = (start: number, final: number, more = {}) =>
  ({
    status: "finished",
    epoch: 1000,
    start,
    final,
    low: Math.min(start, final),
    high: Math.max(start, final),
    lowValidation: Infinity,
    highValidation: -Infinity,
    ...more,
  }) as Curve;
const domainOf = (curves: Curve[], best: number) => lossDomain(curves, [], best, DEFAULT_DISPLAY, false);

test("the loss axis holds a descent of any size, and is mostly filled by it", () => {
  const property = fc.property(
    fc.integer({ min: -900, max: 900 }),
    fc.integer({ min: 5, max: 120 }),
    (power, fall) => {
      const [best, start] = [10 ** (power / 10), 10 ** ((power + fall) / 10)];
      const [low, high] = domainOf([curve(start, best)], best);
      expect(low < best && high >= start).toBe(true);
      expect(Math.log(start / best) / Math.log(high / low)).toBeGreaterThan(0.72);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test("a run that diverges does not flatten the others", () => {
  expect(domainOf([curve(470, 15), curve(470, 1e30, { status: "diverged" })], 15)[1]).toBeLessThan(10_000);
});

test("results are told in order, and a tie is called a tie", () => {
  const run = (epoch: number | null, ratio = 1.005, more = {}) => ({
    result: curve(470, 15 * ratio, { arrival: { line: 15.15, epoch, ratio }, ...more }),
  });
  const runs = [
    run(838),
    run(null, 1.24),
    run(828),
    run(86),
    run(null, 1e30, { status: "diverged" }),
    { result: curve(470, 20, { arrival: null }) },
  ];
  expect(resultsOf(runs).map(({ runs: tied, text }) => [tied.length, text])).toEqual([
    [1, "epoch 86"],
    [2, "Tie: epochs 828 and 838"],
    [1, "24% above"],
  ]);
  expect(runs.slice(0, 4).map((each) => briefResult(each, runs))).toEqual([
    "epoch 838, tie",
    "24% above",
    "epoch 828, tie",
    "epoch 86",
  ]);
  expect(resultsOf([run(5), run(5)])[0].text).toBe("Tie: epoch 5");
});
