import { describe, expect, test } from "vitest";
import { checkLosses } from "../check/check-code";
import { readColumns } from "../check/printed/columns";
import { expectClose } from "../math/testing/close";
import { finish } from "../math/work";
import { LONDON, plane, readPaths, tableOf } from "../problem/testing/datasets";
import { OPTIMIZER_NAMES } from "../training/optimizers";
import { at, type GivenRun, LOSSES, REDUCTIONS, taskOf, trained } from "../training/testing/tasks";
import type { Trace } from "../training/trace";
import { scriptFiles } from "./script";
import { outputsOf, PYTHON } from "./testing/python";

const dataset = await tableOf(plane());
const graded = await tableOf({ ...plane(), y: plane().y.map((value) => Math.round(value / 3)) });
const task = taskOf(dataset);

function expectSameLosses(traces: Trace[]): void {
  const outputs = outputsOf(traces.map((trace) => scriptFiles(trace)));
  for (const [k, trace] of traces.entries()) {
    const lines = outputs[k].trim().split(/\r?\n/);
    const lastWords = lines
      .filter((line) => line !== "diverged")
      .map((line) => Number(line.split(" ").at(-1)?.replace("inf", "Infinity")));
    expectClose(lastWords, [...trace.losses, trace.losses[trace.epoch]]);
    expect(lines.includes("diverged")).toBe(trace.status === "diverged");
    const check = () => finish(checkLosses(readColumns(outputs[k])[0], trace));
    if (trace.task.target.outputs > 1) expect(check).toThrow("does not cover “Which one?”");
    else expect(check().figures.parting).toBeNull();
  }
}

describe.skipIf(!PYTHON)("the script prints the page's losses", () => {
  test("for every optimizer, loss, reduction, batch, start and schedule", () => {
    const stages: GivenRun["stages"] = [
      { rate: 0.004, epochs: 3 },
      { rate: 0.003, epochs: 5, decay: { kind: "step", every: 2, factor: 0.5 } },
      { rate: 0.003, epochs: 5, decay: { kind: "step", every: 3, factor: 0.5, first: 1 } },
      { rate: 1, epochs: 0, decay: { kind: "cosine" } },
      { rate: 0.002, epochs: 3, decay: { kind: "exponential", factor: 0.9 } },
      { rate: 0.002, epochs: 4, decay: { kind: "cosine", floor: 1e-4, period: 6 } },
      { rate: 0.002, epochs: 3, decay: { kind: "cosine" } },
    ];
    const batches: GivenRun[] = [
      { init: "random" },
      { batch: 1, init: -0.5 },
      { batch: 7, init: "baseline" },
      { batch: 7, shuffle: false },
    ];
    const objectives = LOSSES.flatMap((loss) =>
      REDUCTIONS.map((reduction) => ({ loss, reduction, delta: 4 })),
    );
    const traces = objectives.flatMap((objective, k) => {
      const varied = taskOf(
        dataset,
        { seed: k, intercept: k % 4 > 0 },
        { ...objective, l2: k % 3 === 1 ? 0 : 0.1 },
      );
      return OPTIMIZER_NAMES.flatMap((optimizer) =>
        batches.map((run) => trained(varied, { ...run, optimizer, stages })),
      );
    });
    expectSameLosses(traces);
  });

  test("for logistic and softmax regression, and networks", () => {
    const models = [
      { kind: "linear" },
      { kind: "network", hidden: [5] },
      { kind: "network", hidden: [6, 1, 3], activation: "tanh" },
    ];
    const runs = [
      at(0.01, 8, { init: "random" }),
      at(0.01, 4, { optimizer: "adam", batch: 7, init: "random" }),
      at(0.01, 4, { optimizer: "momentum", batch: 1, init: "baseline" }),
      at(0.05, 4, { optimizer: "adagrad", init: 0.2 }),
    ];
    const settings = [
      [{ positive: { above: 5 } }, {}],
      [
        { positive: { above: 4 }, intercept: false, degree: 2, seed: 3 },
        { l2: 0.1, reduction: "sum" },
      ],
      [{ classes: true }, { l1: 0.01, l2: 0.1 }],
      [
        { classes: true, intercept: false },
        { l2: 0.1, reduction: "sum" },
      ],
      [{}, { l2: 0.1, reduction: "half-mean" }],
      [{ intercept: false }, { loss: "huber" }],
    ];
    const tasks = models.flatMap((model) =>
      settings.map(([problem, objective]) =>
        taskOf(problem.classes ? graded : dataset, problem, objective, model),
      ),
    );
    // Where all classes start alike, a hidden unit's gradient is rounding alone, which Adagrad scales up.
    const runsOn = ({ model }) => (model.shape && model.outputs > 1 ? runs.slice(0, -1) : runs);
    expectSameLosses(tasks.flatMap((each) => runsOn(each).map((run) => trained(each, run))));
  });

  test("for chosen parameters and weights, and for runs that diverge", () => {
    expectSameLosses([
      trained(
        task,
        at(0.1, 9, { optimizer: "adam", parameters: { beta1: 0, epsilon: 1 }, init: [1, -2, 3e20, 0] }),
      ),
      trained(task, at(0.1, 9, { optimizer: "nesterov", parameters: { momentum: 0.5 }, batch: 1000 })),
      trained(task, at(5, 100)),
      trained(task, at(1e200, 100, { optimizer: "adagrad" })),
    ]);
  });

  test("for the first screen", async () => {
    const london = taskOf(await readPaths(LONDON));
    expectSameLosses([trained(london, {}), trained(london, { optimizer: "adagrad" })]);
  });

  test("whatever the columns are called", () => {
    const names = ['"""\nraise SystemExit #', "\\N{,}\r\n1,2", "=1+1\u2028溫度", "y"];
    const columns = dataset.table.columns.map((column, j) => ({ ...column, name: names[j] }));
    const trace = trained(taskOf({ ...dataset, table: { ...dataset.table, columns } }), at(0.1, 5));
    expect(scriptFiles(trace)[0]).toEqual(scriptFiles(trained(task, at(0.1, 5)))[0]);
    expectSameLosses([trace]);
  });
});

test("the script is short, and holds only what its run uses", () => {
  const [{ text }] = scriptFiles(trained(task, at(0.1, 5)));
  expect(text.split("\n").length).toBeLessThan(45);
  expect(text).not.toMatch(/momentum|epsilon|delta|l2|batch|cos/);
});
