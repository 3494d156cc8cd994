import { scaleLinear } from "d3-scale";
import { describe, expect, test } from "vitest";
import { SAMPLES } from "../experiment/samples";
import { requestOf } from "../experiment/schema";
import { csvOf, hour, noise, range } from "../problem/testing/datasets";
import { LESSONS } from ".";
import { plain, stepOf, workerOn } from "./testing/learner";
import { at, beta, l2, problem } from "./testing/moves";

/** The facts at each of these moves that passes the step. */
async function passing({ after, factsAfter }, moves) {
  const found = [];
  for (const move of moves) if ((await after(move)).kind === "done") found.push(await factsAfter(move));
  expect(found.length).toBeGreaterThan(1);
  return found;
}

describe("what a step says in words holds wherever it passes", () => {
  test("a higher degree fits its own days better, and new days far worse", async () => {
    const step = await stepOf("curves", 0);
    const was = step.before.optimum.scores;
    for (const { optimum } of await passing(
      step,
      range(12).map((k) => problem({ degree: k + 1 })),
    )) {
      expect(optimum.scores.train.rmse).toBeLessThan(was.train.rmse);
      expect(optimum.scores.validation.rmse).toBeGreaterThan(3 * was.validation.rmse);
    }
  });

  test("update for update, the curves of all three batch sizes nearly coincide", async () => {
    const { before } = await stepOf("batches", 1);
    const [full, ...small] = before.runs.map(({ curve }) => curve);
    const drawnAt = ({ train: { xs, ys }, updatesPerEpoch }, update: number) =>
      scaleLinear(xs, ys)(update / updatesPerEpoch);
    for (const curve of small)
      for (const update of [1, 10, 100, 300, 1000, 3000, 10_000])
        expect(Math.abs(Math.log(drawnAt(curve, update) / drawnAt(full, update)))).toBeLessThan(0.2);
  });

  test("momentum arrives on Seattle only at a rate within 1 + β times the limit", async () => {
    const step = await stepOf("momentum", 2);
    for (const {
      runs: [ball],
      limit,
    } of await passing(
      step,
      range(20).map((k) => beta(k / 20)),
    ))
      expect(ball.stages[0].rate).toBeLessThan(limit * (1 + ball.parameters.momentum));
  });

  test("with almost no friction, momentum rolls past the bottom", async () => {
    const { factsAfter } = await stepOf("momentum", 1);
    expect((await factsAfter(at(70))).runs[1].snapshot.weights[0]).toBeGreaterThan(3);
  });

  test("RMSProp hops from side to side at the end, and so does Adam without momentum", async () => {
    const { before, factsAfter } = await stepOf("adam", 2);
    const earlier = await factsAfter(at(199));
    for (const { id, snapshot } of before.runs)
      expect(snapshot.weights[1] * earlier.runs[id].snapshot.weights[1]).toBeCloseTo(-0.01, 3);
  });

  test("about half of the map leads to the deeper well", async () => {
    const { setup, runs } = (await stepOf("saddles", 1)).before;
    const worker = await workerOn([]);
    const { cells, minima } = await worker.job("endings", {
      surface: setup.surface,
      run: requestOf(runs[0]),
    });
    expect(cells.filter((ending) => minima[ending]?.[0] < 0).length / cells.length).toBeCloseTo(0.5, 1);
  });

  test("more days raise the training error", async () => {
    const step = await stepOf("curves", 1);
    for (const { optimum } of await passing(
      step,
      [200, 250, 400, 800].map((trainingSize) => problem({ trainingSize })),
    ))
      expect(optimum.scores.train.rmse).toBeGreaterThan(step.before.optimum.scores.train.rmse);
  });

  test("L2 alone does not beat the naive guess", async () => {
    const step = await stepOf("overfitting", 2);
    for (const { runs, naive } of await passing(step, [0.01, 0.03, 0.1, 0.2, 0.5, 1, 3].map(l2)))
      expect(runs[0].snapshot.scores.validation.rmse).toBeGreaterThan(naive.validation.rmse);
  });

  test("batch GD ends a little below stochastic, update for update", async () => {
    const [full, , single] = (await stepOf("batches", 1)).before.runs.map(({ curve }) => curve.final);
    expect(single / full).toBeGreaterThan(1);
    expect(single / full).toBeLessThan(1.25);
  });
});

describe("the report on the user's own forecast", () => {
  const report = LESSONS.find(({ id }) => id === "report");
  const { experiment } = SAMPLES.london;
  const columns = { time: range(300).map(hour), wind: noise(300, 1), pm25: noise(300, 2) };
  const opened = async (settings, table = columns) => ({
    worker: await workerOn([new File([csvOf(table)], "own.csv")]),
    experiment: { ...experiment, problem: { ...experiment.problem, ...settings } },
  });

  test("starts from every measurement, whatever was ticked", async () => {
    const own = await opened({ features: ["pm25"], holdout: 0, degree: 2, positive: { above: 0 } });
    const { after, solution } = await stepOf("report", 1, own);
    expect(plain((await after(solution)).outcome)).toMatch(/same 5\d held-out.*2 measurements.*pm25 alone/);
  });

  test("does not compare one measurement with itself", async () => {
    const own = await opened({ features: ["pm25"] }, { time: columns.time, pm25: columns.pm25 });
    const { before } = await stepOf("report", 0, own);
    const left = report.steps.filter(({ appliesTo }) => appliesTo && !appliesTo(before.problem));
    expect(left.map(({ title }) => title)).toEqual(["Every measurement, or just one?"]);
  });
});
