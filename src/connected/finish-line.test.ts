import { expect, test } from "vitest";
import { describeFinish, goalOf, type Racer } from "./finish-line";

const BEST = 10;
const racer = (epoch: number | null, ratio = 1.005, more: Partial<Racer> = {}): Racer => ({
  status: "finished",
  final: BEST * ratio,
  updatesPerEpoch: 1,
  arrival: { goal: "best", line: 1.01 * BEST, epoch, ratio },
  ...more,
});
const DIVERGED = { arrival: { goal: "best", line: 1.01 * BEST, epoch: null, ratio: 1, isOut: true } };
const beside = (own: Racer, rival: Racer) => describeFinish(own, [{ name: "Other", result: rival }]);

test("close arrivals tie, and a clear one is ahead", () => {
  expect(beside(racer(828), racer(838))).toMatchObject({
    short: "Epoch 828, a tie",
    tiedWith: "Other",
    isAhead: false,
  });
  expect(beside(racer(86), racer(838))).toMatchObject({
    headline: "Within 1% at epoch 86",
    tiedWith: null,
    isAhead: true,
  });
  expect(beside(racer(838), racer(86))?.isAhead).toBe(false);
  expect(describeFinish(racer(86), [])?.isAhead).toBe(false);
});

test("a run that falls short says by how much", () => {
  expect(beside(racer(null, 1.24), racer(null, 1.57))).toMatchObject({
    headline: "Ends 24% above the best",
    isAhead: true,
  });
  expect(beside(racer(null, 18), racer(5))).toMatchObject({
    headline: "Ends at 18× the best",
    isAhead: false,
  });
  expect(beside(racer(null, Infinity), racer(5))?.headline).toBe("Ends far above the best");
});

test("a diverged run has no finish, and nobody is ahead of one that is still training", () => {
  expect(beside(racer(null, 1e9, DIVERGED), racer(5))).toBeNull();
  expect(beside(racer(5), racer(null, 2, { arrival: null }))?.isAhead).toBe(false);
});

test("a run that is bound to diverge does not lead, even from over the line", () => {
  expect(beside(racer(5, 1, DIVERGED), racer(800))).toBeNull();
  expect(beside(racer(800), racer(5, 1, DIVERGED))?.isAhead).toBe(true);
});

test("updates are given when an epoch holds different numbers of them", () => {
  expect(beside(racer(12, 1, { updatesPerEpoch: 161 }), racer(828))?.short).toBe("Epoch 12, 1,932 updates");
});

test("the line is called 1% only where it is", () => {
  const amongOutliers = racer(7, 1, { arrival: { goal: "best", line: 1.0001 * BEST, epoch: 7, ratio: 1 } });
  expect(goalOf(racer(7))).toBe("Within 1% of the best loss");
  expect(goalOf(amongOutliers)).not.toContain("%");
  expect(describeFinish(amongOutliers, [])?.headline).toBe("Arrives at epoch 7");
});

test("a model with no known best races the linear one", () => {
  const network = (epoch: number | null, ratio: number) =>
    racer(epoch, ratio, { arrival: { goal: "linear", line: BEST, epoch, ratio } });
  expect(describeFinish(network(40, 0.8), [])).toMatchObject({
    headline: "Passes the linear model’s loss at epoch 40",
    detail: "ends 20% below it",
  });
  expect(describeFinish(network(null, 1.2), [])?.headline).toBe("Ends 20% above the linear model");
  expect(goalOf(network(40, 0.8))).toBe("The linear model’s loss");
});
