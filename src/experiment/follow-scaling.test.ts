import { expect, test } from "vitest";
import type { Scales } from "../training/scales";
import { followScaling } from "./follow-scaling";
import { SAMPLES } from "./samples";
import type { Experiment } from "./schema";

const standard = SAMPLES.london.experiment;
const [gd, adagrad] = standard.runs;
const raw = (runs = standard.runs): Experiment => ({
  ...standard,
  problem: { ...standard.problem, scaling: "none" },
  runs,
});

const scalesWith = (curvature: number) =>
  ({
    examples: 100,
    objective: standard.objective,
    curvature,
    targetSize: 1,
    featureSize: 1,
    overlap: 1,
  }) as Scales;
const change = { earlier: [], scales: [scalesWith(1), scalesWith(1000)] as [Scales, Scales], isQuick: true };
const ratesOf = (runs: Experiment["runs"] | null) => runs?.map(({ stages }) => stages[0].rate);

test("different methods meet at their best rates", () => {
  expect(ratesOf(followScaling(raw(), { ...change, scales: null }))).toEqual(["auto", "auto"]);
});

test("runs of one method, or that are slow to tune, keep their ratios", () => {
  const timid = { ...gd, id: 2, stages: [{ rate: 0.002, epochs: 1000 }] };
  expect(ratesOf(followScaling(raw([gd, timid]), change))).toEqual([2e-5, 2e-6]);
  expect(ratesOf(followScaling(raw([gd]), { ...change, isQuick: false }))).toEqual([2e-5]);
});

test("going back brings back the rates that were there, unless the method or the problem has changed", () => {
  const tuned = followScaling(raw(), change) ?? [];
  const back = { ...change, earlier: [standard] };
  expect(ratesOf(followScaling({ ...standard, runs: tuned }, back))).toEqual([0.02, 1]);
  const withAdam = [tuned[0], { ...adagrad, optimizer: "adam" as const }];
  expect(ratesOf(followScaling({ ...standard, runs: withAdam }, back))).toEqual([0.02, "auto"]);
  const penalised = { ...standard, objective: { ...standard.objective, l2: 1 }, runs: tuned };
  expect(ratesOf(followScaling(penalised, back))).toEqual(["auto", "auto"]);
});
