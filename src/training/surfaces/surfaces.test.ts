import { describe, expect, test } from "vitest";
import { changeRun } from "../../experiment/adapt-runs";
import { surfaceRemedyFor } from "../../experiment/advice/on-surface";
import { completeRuns } from "../../experiment/default-runs";
import { parseSettings, requestOf } from "../../experiment/schema";
import { SURFACES } from "../../experiment/surfaces";
import { surfaceScript } from "../../export/surface-script";
import { outputsOf, PYTHON } from "../../export/testing/python";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import { arrivalOf } from "../arrival";
import { diagnose } from "../diagnosis/diagnose";
import { OPTIMIZER_NAMES } from "../optimizers";
import { Trace } from "../trace";
import { tune } from "../tune";
import { DIVERGES, ELSEWHERE, endingsOf } from "./endings";
import { pointIn } from "./frame";
import { surfaceTask } from "./surface-task";

const WELLS = "(x^2 - 1)^2 + 0.3 * x + y^2";

const taskOf = (formula) => finish(surfaceTask({ formula, frame: { x: [-3, 3], y: [-3, 3] } }));

function runOn(task, rate, init, optimizer = "gd", epochs = 200) {
  const { runs } = parseSettings({ runs: [{ optimizer, init, stages: [{ rate, epochs }] }] });
  return completeRuns(runs, task.scales)[0];
}

function trained(task, run) {
  const trace = new Trace(task, finish(tune(task, requestOf(run))));
  finish(trace.train());
  return trace;
}

const kindOf = (trace) => finish(diagnose(trace)).kind;

test("the survey finds Himmelblau's four minima", () => {
  const { minima } = finish(surfaceTask(SURFACES.himmelblau.experiment.surface));
  const found = minima.map(({ at }) => at.map((value) => value.toFixed(5)).join());
  expect(found.sort()).toEqual([
    "-2.80512,3.13131",
    "-3.77931,-3.28319",
    "3.00000,2.00000",
    "3.58443,-1.84813",
  ]);
});

test.each(["x^2 - y^2", "x^3 - 3 * x + y^2", "5", "x", "log(x) + y^2"])(
  "%s has no finish line",
  (formula) => {
    expect(taskOf(formula).lowest).toBeNull();
  },
);

test("a formula with no value in the frame is refused", () => {
  expect(() => taskOf("sqrt(x - 5)")).toThrow("formula");
});

test.each([
  ["x^2 + (y^2 - 1)^2", 0.1, [1.5, 0], "saddle", "lowest"],
  ["x^2 - y^2", 0.1, [1, 0], "saddle", "bottomless"],
  ["x^3 + y^2", 0.1, [0, 1], "saddle", "bottomless"],
  ["(x^2 + y^2 - 1)^2", 0.05, [0, 0], "peak", "lowest"],
  [WELLS, 0.05, [1.5, 0.5], "local-minimum", "lowest"],
  ["1 - exp(-x^2 - y^2)", 0.1, [3, 2], "plateau", "lowest"],
  ["x^2 + y^2 - 100", 1e-5, [1, 1], "descending", "lowest"],
  ["x^2 + y^2", 1, [1, 1], "bouncing", "lowest"],
  ["x^2 + y^2", 1.02, [1, 1], "diverged", "lowest"],
  ["x^2 + y^2 - 100", 3, [1, 1], "diverged", "lowest"],
  ["abs(x) + abs(y)", 0.1, [1.03, 1], "bouncing", "lowest"],
  ["x - log(x) + y^2", 0.1, [-1, 1], "undefined", "lowest"],
  ["x^2 - y^2", 0.1, [1, 0.01], "bottomless", null],
  ["-x", 0.1, [1, 1], "descending", null],
  ["exp(x) + y^2", 0.4, [-2, 1], "descending", null],
  ["x^2", 0.1, [1, 1], "lowest", null],
  ["(x - 10)^2 + y^2", 0.1, [0, 0], "lowest", null],
])("on %s, rate %d from %j is %s, and its remedy ends as %s", (formula, rate, init, kind, mended) => {
  const task = taskOf(formula);
  const run = runOn(task, rate, init);
  const trace = trained(task, run);
  const remedy = finish(surfaceRemedyFor(run, trace));
  const after = remedy && kindOf(trained(task, changeRun(run, remedy.change.run, task.scales, "suggested")));
  expect([kindOf(trace), after]).toEqual([kind, mended]);
});

test("a local minimum names the lower one", () => {
  const task = taskOf(WELLS);
  const { figures } = finish(diagnose(trained(task, runOn(task, 0.05, [1.5, 0.5]))));
  expect(figures).toMatchObject({ at: [0.96, 0], lower: { at: [-1.036, 0], height: -0.3054 } });
});

test("raising or lowering a surface changes neither the tuned rate nor the arrival", () => {
  const [first, ...others] = [0, -50, 1000].map((shift) => {
    const task = taskOf(`x^2 + 5 * y^2 + ${shift}`);
    const trace = trained(task, runOn(task, "auto", [2, 1]));
    return [trace.run.stages[0].rate, finish(arrivalOf(trace)).epoch];
  });
  expect(first[0]).toBeCloseTo(1 / 6, 1);
  expect(others).toEqual([first, first]);
});

describe("each opening race makes its point", () => {
  const race = (id) => {
    const { surface, runs } = SURFACES[id].experiment;
    const task = finish(surfaceTask(surface));
    return runs.map((run) => {
      const trace = trained(task, run);
      const path = trace.marks.map((mark) => [...trace.weightsOf(mark)]);
      return { ...finish(diagnose(trace)), arrival: finish(arrivalOf(trace)).epoch ?? Infinity, path };
    });
  };

  test.each([
    ["saddle", "saddle"],
    ["wells", "local-minimum"],
    ["plateau", "plateau"],
    ["rosenbrock", "descending"],
  ])("on %s, plain descent ends as %s and its rival arrives", (id, kind) => {
    expect(race(id).map((run) => run.kind)).toEqual([kind, "lowest"]);
  });

  test("in the bowl only momentum overshoots, and it comes second", () => {
    const [plain, momentum] = race("bowl");
    expect([plain, momentum].map(({ path }) => path.some(([, y]) => y < 0))).toEqual([false, true]);
    expect([plain.arrival < momentum.arrival, momentum.kind]).toEqual([true, "lowest"]);
  });

  test("in the ravine plain descent zigzags, and momentum is far sooner", () => {
    const [plain, momentum] = race("ravine");
    expect(plain.path.slice(0, 4).map(([, y]) => Math.sign(y))).toEqual([1, -1, 1, -1]);
    expect([plain.kind, momentum.arrival < plain.arrival / 2]).toEqual(["lowest", true]);
  });

  test("in Rosenbrock's valley plain descent is slow, not unstable", () => {
    const heights = race("rosenbrock")[0].path.map(([x, y]) => (1 - x) ** 2 + 100 * (y - x * x) ** 2);
    expect(heights).toEqual([...heights].sort((a, b) => b - a));
  });

  test("on Himmelblau's, one start leads to two minima", () => {
    const [plain, other] = race("himmelblau");
    expect([plain.kind, other.kind, plain.path[0]]).toEqual(["lowest", "lowest", other.path[0]]);
    expect(plain.figures.at).not.toEqual(other.figures.at);
  });
});

test("the map of endings agrees with runs from its cells, beyond the frame too", () => {
  const task = taskOf(WELLS);
  const area = { x: [-3, 3], y: [-8, 5] };
  const { size, cells, minima } = finish(endingsOf(task, runOn(task, 0.09, 0, "gd", 100), area));
  expect(new Set(cells)).toEqual(new Set([0, 1, DIVERGES]));
  for (let cell = 0; cell < cells.length; cell += 211) {
    const start = pointIn(area, ((cell % size) + 0.5) / size, (Math.floor(cell / size) + 0.5) / size);
    const { kind, figures } = finish(diagnose(trained(task, runOn(task, 0.09, start, "gd", 100))));
    expect(minima[cells[cell]] ?? "diverged").toEqual(figures.at ?? kind);
  }
});

test("a run too slow to get anywhere ends at no minimum", () => {
  const task = taskOf(WELLS);
  const { cells } = finish(endingsOf(task, runOn(task, 1e-6, 0)));
  expect(cells.filter((cell) => cell === ELSEWHERE).length).toBeGreaterThan(0.98 * cells.length);
});

test.skipIf(!PYTHON)("the script prints the page's losses", () => {
  const wavy = taskOf(
    "-exp(-x^2 - y^2 / 2) + abs(x - 2^-1) / 10 - (sin(pi * y) - cos(x)) / (20 / 3) + (2 + tanh(x))^-y / sqrt(log(9 + x * y))",
  );
  const [steep, flat] = [taskOf("x^4 + y^2"), taskOf("3")];
  const traces = [
    ...OPTIMIZER_NAMES.map((name) => trained(wavy, runOn(wavy, 0.02, [1.2, -0.7], name, 20))),
    trained(steep, runOn(steep, 1, [2, 1])),
    trained(flat, runOn(flat, 1, "random", "gd", 2)),
  ];
  for (const [k, output] of outputsOf(traces.map((trace) => [surfaceScript(trace)])).entries()) {
    const printed = [...output.matchAll(/^epoch \d+ loss (.*)$/gm)].map((match) => Number(match[1]));
    expectClose(printed, [...traces[k].losses]);
  }
});
