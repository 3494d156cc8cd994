import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../data/input-error";
import { finish } from "../math/work";
import { readPaths } from "../problem/testing/datasets";
import { arrivalOf } from "../training/arrival";
import { createTask } from "../training/create-task";
import { OPTIMIZER_NAMES } from "../training/optimizers";
import { stagesUpTo } from "../training/schedule";
import { limitOf, prepare } from "../training/task";
import { Trace } from "../training/trace";
import { adaptRun, adaptRuns, changeRun, changeSetup } from "./adapt-runs";
import { completeRuns, suitedRun } from "./default-runs";
import { restore } from "./project";
import { SAMPLES } from "./samples";
import { requestOf, setupOf } from "./schema";

const NETWORK = { kind: "network", hidden: [4], activation: "relu" };
const LINE = { kind: "linear" };

async function sample(id, problem = {}) {
  const { file, experiment } = SAMPLES[id];
  const dataset = await readPaths(new URL(`../../public/samples/${file}`, import.meta.url).pathname);
  const outlineOf = (setup) => {
    try {
      const task = finish(createTask(finish(prepare(dataset, setup.problem)), setup.objective, setup.model));
      return { setup, task, scales: task.scales, inputs: task.problem.inputs };
    } catch (error) {
      if (error instanceof InputError) return null;
      throw error;
    }
  };
  const start = outlineOf(changeSetup(setupOf(experiment), { problem }));
  /** The runs and the task after each change in turn. */
  const after = (runs, ...changes) =>
    changes.reduce(
      (state, change) => {
        const setup = changeSetup(state.setup, change);
        const outline = outlineOf(setup);
        return { ...outline, setup, runs: adaptRuns(state.runs, state.task ? state : null, outline) };
      },
      { ...start, runs },
    );
  return { ...start, after };
}

const seattle = await sample("seattle");
const [descent] = SAMPLES.seattle.experiment.runs;
const typed = (rate, epochs = 1000) => changeRun(descent, { stages: [{ rate, epochs }] }, seattle.scales);
const RAW = { problem: { scaling: "none" } };
const STANDARD = { problem: { scaling: "standard" } };

test.each(["london", "seattle", "penguins"])("%s has the runs that would be suggested", async (id) => {
  expect(SAMPLES[id].experiment.runs).toEqual(completeRuns(undefined, (await sample(id)).scales));
});

describe.each([
  [
    "seattle",
    { trainingSize: 150 },
    [{ forecast: { lags: 4, horizon: 1, acrossGaps: false } }, { target: "wind" }],
  ],
  [
    "london",
    { trainingSize: 150, features: ["wd", "co", "pm25"] },
    [
      { forecast: { lags: 24, horizon: 1, acrossGaps: false } },
      { target: "nox" },
      { positive: { above: 20 } },
    ],
  ],
  ["penguins", {}, [{ target: "body_mass_g", positive: null }, { features: ["bill_depth_mm", "island"] }]],
])("on %s", async (id, problem, own) => {
  const { scales, after } = await sample(id, problem);
  const change = fc.oneof(
    fc
      .constantFrom(...own, { trainingSize: 12 }, { seed: 3 }, { intercept: false })
      .map((each) => ({ problem: each })),
    fc.constantFrom(RAW, STANDARD, { model: NETWORK }, { model: LINE }),
    // The powers of 24 lags would be slow to test.
    fc.constantFrom(1, ...(id === "london" ? [] : [2, 4])).map((degree) => ({ problem: { degree } })),
    fc
      .constantFrom({ l2: 1 }, { l2: 1e4 }, { reduction: "sum" }, { loss: "huber" }, { loss: "absolute" })
      .map((objective) => ({ objective })),
  );
  const route = fc.array(change, { minLength: 1, maxLength: 5 });
  const untouched = OPTIMIZER_NAMES.map((optimizer, k) => ({ ...suitedRun(optimizer, scales), id: k }));

  test("a run that nobody touched never diverges", () => {
    const property = fc.property(route, (changes) => {
      const { task, runs } = after(untouched, ...changes);
      fc.pre(task !== undefined);
      for (const run of runs) {
        const trace = new Trace(task, { ...run, stages: stagesUpTo(run.stages, 100) });
        finish(trace.train());
        expect(trace.status, run.optimizer).toBe("finished");
        expect(finish(arrivalOf(trace))?.isOut, run.optimizer).not.toBe(true);
      }
    });
    fc.assert(property, { seed: 20, numRuns: 25 });
  });

  test("the same settings give the same runs by any route", () => {
    const tuned = {
      ...changeRun(untouched[0], { stages: [{ rate: "auto", epochs: 1000 }] }, scales),
      tunedRate: 1,
    };
    const property = fc.property(route, (changes) => {
      const { setup, runs } = after([...untouched, tuned], ...changes);
      const direct = after(
        [...untouched, tuned],
        { ...setup, model: undefined },
        { model: setup.model, problem: {} },
      );
      fc.pre(direct.task !== undefined && direct.setup.problem.intercept === setup.problem.intercept);
      expect(runs).toEqual(direct.runs);
      expect(runs[0]).toMatchObject(suitedRun("gd", direct.scales));
      expect(requestOf(runs.at(-1)).stages[0].rate).toBe("auto");
    });
    fc.assert(property, { seed: 21, numRuns: 25 });
  });
});

describe("what was chosen", () => {
  test("stays on another problem or objective", () => {
    const run = changeRun(typed(0.9, 77), { batch: 5, init: 2 }, seattle.scales);
    expect(seattle.after([run], { problem: { target: "wind" } }, { objective: { l2: 9 } }).runs).toEqual([
      run,
    ]);
  });

  test("keeps its share of the limit on another scale", () => {
    const { task, runs } = seattle.after([typed(0.9)], RAW);
    expect(runs[0].stages[0].rate / limitOf(task, runs[0])).toBeCloseTo(0.9, 2);
  });

  test.each([
    [RAW, STANDARD],
    [{ model: NETWORK }, { model: LINE }],
    [{ problem: { degree: 6 } }, { problem: { degree: 1 } }],
  ])("comes back as it was from %j", (there, back) => {
    const runs = Array.from({ length: 900 }, (_, k) => typed(Number(`${100 + k}e-4`), 50));
    expect(seattle.after(runs, there, back).runs).toEqual(runs);
  });

  test("is the same line on another scale, if it was placed by hand", () => {
    const run = changeRun(descent, { init: [16, 5] }, seattle.scales);
    const lossAtStart = ({ task, runs }) => new Trace(task, runs[0]).losses[0];
    expect(lossAtStart(seattle.after([run], RAW))).toBeCloseTo(lossAtStart(seattle.after([run])), 8);
    expect(seattle.after([run], { problem: { degree: 2 } }).runs[0]).toMatchObject({
      init: 0,
      suggested: descent.suggested,
    });
  });
});

test("a suggested rate follows the optimizer and the batch, and a chosen one does not", () => {
  const rateWith = (run, change) => changeRun(run, change, seattle.scales).stages[0].rate;
  expect(rateWith(descent, { optimizer: "adagrad" })).toBe(4);
  expect(rateWith(descent, { batch: 1 })).toBeLessThan(0.1);
  expect(rateWith(typed(0.3), { batch: 1 })).toBe(0.3);
});

test("a remedy's early stop for a network does not stay on the line", () => {
  const network = seattle.after([descent], { model: NETWORK });
  const [run] = network.runs;
  const stopped = changeRun(run, { stages: stagesUpTo(run.stages, 4) }, network.scales, "suggested");
  expect(adaptRun(stopped, network, seattle)).toEqual(descent);
});

test("a network is measured against a line with an intercept", () => {
  const { task } = seattle.after([], { problem: { intercept: false } }, { model: NETWORK });
  expect(task.reference.loss).toBeCloseTo(seattle.task.reference.loss, 9);
});

test("version 2 keeps its own rates and those that tuning found", () => {
  const runs = [
    { id: 0, stages: [{ rate: 0.005 }] },
    { id: 3, batch: 8, init: 1, stages: [{ rate: "auto", epochs: 9 }] },
  ];
  const stored = {
    format: "downhill",
    version: 2,
    source: { kind: "sample", id: "seattle" },
    experiment: { problem: { target: "temp_max", features: ["temp_min"], forecast: null }, runs },
    tuning: [{ run: 3, own: [0.1], found: 0.25 }],
  };
  expect(restore(JSON.stringify(stored), "It").experiment.runs).toMatchObject([
    { stages: [{ rate: 0.005 }], suggested: ["batch", "start", "length"] },
    { stages: [{ rate: "auto" }], suggested: [], tunedRate: 0.25, rateBeforeTuning: 0.1 },
  ]);
});
