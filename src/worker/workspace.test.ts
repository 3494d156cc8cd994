import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readFiles } from "../data/read";
import { SAMPLES } from "../experiment/samples";
import { finish } from "../math/work";
import { FIRST_JOBS } from "./jobs";
import { Workspace } from "./workspace";

const { file, experiment } = SAMPLES.seattle;
const dataset = await readFiles([new File([readFileSync(`public/samples/${file}`)], file)], {});
const setup = { problem: experiment.problem, objective: experiment.objective };
const runAt = (id: number, rate: number, epochs = 50) => ({
  id,
  paused: false,
  request: { ...experiment.runs[0], stages: [{ rate, epochs }] },
});

test("dragging one run never recomputes another", () => {
  const workspace = new Workspace(dataset);
  const traceOf = (id: number, rate: number) =>
    finish(finish(workspace.cacheFor(setup)).trace(runAt(id, rate)));
  const still = traceOf(1, 0.1);
  const first = traceOf(0, 0.001);
  for (let step = 2; step < 100; step++) traceOf(0, step / 1000);
  expect(traceOf(1, 0.1)).toBe(still);
  expect(traceOf(0, 0.001)).not.toBe(first);
});

test("a change of L2 keeps the design matrix", () => {
  const workspace = new Workspace(dataset);
  const labAt = (l2: number) =>
    finish(workspace.cacheFor({ ...setup, objective: { ...setup.objective, l2 } }));
  expect(labAt(1).task.problem).toBe(labAt(2).task.problem);
});

test("a million epochs reach the page as a few thousand points, and a zoom brings back every epoch", () => {
  const context = { workspace: new Workspace(dataset), preview: () => {} };
  const run = runAt(0, 1e-6, 1_000_000);
  const whole = finish(FIRST_JOBS.curve(context, { setup, run, zoom: null }));
  expect(whole).toMatchObject({ status: "finished" });
  expect(whole.train.xs.length).toBeLessThan(3000);
  const close = finish(
    FIRST_JOBS.curve(context, { setup, run, zoom: { range: [500_000, 500_100], unit: "epochs" } }),
  );
  expect(close.train.xs).toHaveLength(101);
  const snapshot = finish(FIRST_JOBS.snapshot(context, { setup, run, epoch: 500_050, set: null }));
  expect(snapshot.loss).toBe(close.train.ys[50]);
  expect((snapshot.scores.train?.rmse ?? 0) ** 2).toBeCloseTo(snapshot.loss, 9);
});
