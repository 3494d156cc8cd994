import { describe, expect, test } from "vitest";
import { completeRuns } from "../../experiment/default-runs";
import { parseSettings } from "../../experiment/schema";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import { hour, noise, plane, range, settingsFor, tableOf } from "../../problem/testing/datasets";
import { sentenceOf, wordDiagnosis } from "../../training/diagnosis/wording";
import { Workspace } from "../workspace";
import { surface } from "./grid-jobs";
import { errorByPenalty } from "./penalty-jobs";
import { pinComparisons } from "./pin-jobs";
import { best, examples, overview } from "./problem-jobs";
import { curve, snapshot } from "./run-jobs";
import { errorByDegree, errorBySize, sweep, workedStep } from "./study-jobs";

const table = await tableOf(plane(150));

async function open(dataset, problem, given = {}) {
  const { objective, model } = parseSettings(given);
  const setup = { problem: settingsFor(dataset, { target: "y", ...problem }), objective, model };
  const context = { workspace: new Workspace(dataset), preview() {} };
  const ask = (job, params) => finish(job(context, params));
  const about = ask(overview, setup);
  const [, suited] = completeRuns(undefined, about.scales);
  const request = { ...suited, stages: [{ ...suited.stages[0], epochs: 20 }] };
  return { setup, ask, about, request, run: { id: 0, request, paused: false } };
}

function expectSurfaceToPassThroughAnExample({ setup, ask, run }) {
  const { along } = ask(examples, { problem: setup.problem, set: null });
  const grid = along.map(({ values }) => ({ from: values[3] - 1, to: values[3] + 1, count: 3 }));
  const { predictions } = ask(surface, { setup, run, epoch: 7, grid });
  expectClose(
    predictions[predictions.length >> 1],
    ask(snapshot, { setup, run, epoch: 7, set: null }).predictions[3],
  );
}

describe.each([
  ["a line", null, { kind: "linear" }],
  ["a logistic model", { above: 5 }, { kind: "linear" }],
  ["a network", null, { kind: "network", hidden: [5, 3] }],
  ["a classifying network", { above: 5 }, { kind: "network", hidden: [5, 3], activation: "tanh" }],
])("%s", (_, positive, model) => {
  const opened = () => open(table, { features: ["a", "b"], degree: 2, positive }, { model });

  test("is served by every job", async () => {
    const { setup, ask, about, run, request } = await opened();
    const [{ key, label }] = about.target.metrics;
    const scores = ask(snapshot, { setup, run, epoch: null, set: null }).scores;
    expect(ask(best, setup) !== null).toBe(about.has.best);
    expect(about.has.best).toBe(model.kind === "linear");
    expect(sentenceOf(wordDiagnosis(ask(curve, { setup, run, zoom: null }).diagnosis))).not.toMatch(
      /–|NaN|undefined/,
    );
    expect(ask(workedStep, { setup, run, epoch: 3, weight: about.weightNames.length - 1 }).epoch).toBe(4);
    const auto = { ...request, stages: [{ rate: "auto", epochs: 3 }] };
    expect(ask(sweep, { setup, runs: [{ id: 0, request: auto }] })[0].trials).toHaveLength(25);
    expect(ask(errorByPenalty, { setup, name: "l2" }).points[0].scores.train[key]).toBeCloseTo(
      about.optimum.scores.train[key],
      1,
    );
    const pair = [run, null].map((each) => ({ setup, run: each, epoch: null }));
    expect(ask(pinComparisons, [pair]).comparisons[0]).toMatchObject({
      measure: label,
      pinned: scores.validation[key],
      current: about.optimum.scores.validation[key],
    });
    expect(ask(errorByDegree, setup)[1]).toMatchObject({ at: 2, scores: about.optimum.scores });
    expect(ask(errorBySize, { setup, request }).at(-1)).toEqual({ at: about.counts.train, scores });
  });

  test("is drawn over its two raw features", async () => {
    const page = await opened();
    expectSurfaceToPassThroughAnExample(page);
  });
});

test("two lags of one column are two axes, and three features are none", async () => {
  const series = await tableOf({ time: range(99).map(hour), y: noise(99, 1) });
  expectSurfaceToPassThroughAnExample(
    await open(series, { features: ["y"], forecast: { lags: 2 }, degree: 2 }),
  );
  expect((await open(table, { features: ["a", "b", "c"] })).about.axes).toEqual([]);
});

test("a pin that asks another question is not compared", async () => {
  const [then, now] = await Promise.all([4, 5].map((above) => open(table, { positive: { above } })));
  const pair = [then, now].map(({ setup }) => ({ setup, run: null, epoch: null }));
  expect(now.ask(pinComparisons, [pair]).comparisons[0]).toMatchObject({ count: 0, pinned: null });
});
