import { rowOf } from "../math/matrix";
import { isLogTarget, nameOfOutput } from "../problem/building/logarithms";
import { columnNames, type Problem } from "../problem/problem";
import { BLOW_UP } from "../training/descent";
import { PENALTIES } from "../training/objectives/objective";
import { OPTIMIZERS, traitsOf } from "../training/optimizers";
import { type RunSettings, updatesPerEpoch } from "../training/run-settings";
import type { Task } from "../training/task";
import type { Trace } from "../training/trace";
import { csvFile, type Grid } from "./csv";
import { CROSS_ENTROPY, float, indent, LOSSES, REDUCTIONS, UPDATES } from "./python";
import { beginning, CAVEAT, loop, scriptedRun, scriptOf, settingsOf } from "./python-loop";
import { type PythonModel, pythonModel } from "./python-models";
import { amplifiesRounding } from "./rounding";
import type { StreamedFile } from "./streamed-file";

// Only numbers and our own words go into the script. Names from the user's file stay in the data's header.

const LOSS = "loss(w, X, y)";

export function scriptFiles(trace: Trace): StreamedFile[] {
  const { task, losses } = trace;
  const run = scriptedRun(trace);
  const data = csvFile("data", dataGrid(task));
  const model = pythonModel(task);
  const canBlowUp = !traitsOf(run).adaptive && losses[0] > 0;
  const sections = [
    [`"""${OPTIMIZERS[run.optimizer].label} on ${model.name}, exported from Downhill."""`],
    ["from pathlib import Path"],
    ["import numpy as np"],
    loading(task.problem),
    constants(task, run),
    ...objective(task, model),
    start(task, model, run),
    [
      ...(amplifiesRounding(trace) ? [CAVEAT] : []),
      ...loop(epoch(task, run), LOSS, canBlowUp && `losses[-1] > ${BLOW_UP.toExponential()} * losses[0]`),
    ],
  ];
  return [scriptOf(sections), data];
}

function dataGrid({ problem }: Task): Grid {
  const { sets, settings } = problem;
  const { x, y } = sets.train;
  return {
    // The script skips one line, so the header must be one line.
    header: [...columnNames(problem), nameOfOutput(settings)].map((name) =>
      name.replace(/[\s\p{Cc}]+/gu, " "),
    ),
    height: x.height,
    row: (k) => [...rowOf(x, k), y[k]],
  };
}

function loading({ settings }: Problem): string[] {
  const features = settings.scaling === "standard" ? "the standardised features" : "the features";
  return [
    `# A row for each training example: ${settings.intercept ? "a 1 for the intercept, " : ""}${features}, then the target.`,
    ...(isLogTarget(settings)
      ? ["# The target is ln(1 + value), so np.expm1 turns an output back into the file's units."]
      : []),
    ...(settings.classes ? ["# The target is each class's place in sorted order, from 0."] : []),
    "here = Path(__file__).resolve().parent",
    'data = np.loadtxt(here / "data.csv", delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")',
    "X, y = data[:, :-1], data[:, -1]",
  ];
}

function constants({ settings }: Task, run: RunSettings): string[] {
  return [
    ...settingsOf(run),
    ...(settings.loss === "huber" ? [`delta = ${float(settings.delta)}`] : []),
    ...PENALTIES.filter((name) => settings[name] > 0).map((name) => `${name} = ${float(settings[name])}`),
  ];
}

function objective({ settings, target }: Task, model: PythonModel): string[][] {
  const { value, slope } = target.outputs > 1 ? CROSS_ENTROPY : LOSSES[settings.loss];
  const reduce = REDUCTIONS[settings.reduction];
  const penalised = (l2: string, l1: string, remark = ""): string =>
    `${settings.l2 > 0 ? ` + ${l2}` : ""}${settings.l1 > 0 ? ` + ${l1}` : ""}${settings.l1 + settings.l2 > 0 ? remark : ""}`;
  const define = (name: string, body: string[]): string[] => ["", `def ${name}(w, X, y):`, ...indent(body)];
  // The log loss is of the output z, and the others are of the residual r.
  const forward = settings.loss === "log" ? `z = ${model.output}` : `r = ${model.output} - y`;
  const { weights, penalisedWeights, remark } = model.penalty;
  return [
    ...model.definitions,
    define("loss", [
      forward,
      `return np.sum(${value})${reduce}${penalised(`l2 * np.sum(${weights} ** 2)`, `l1 * np.sum(np.abs(${weights}))`, remark)}`,
    ]),
    define("gradient", [
      forward,
      `return ${model.gradient(slope)}${reduce}${penalised(`2 * l2 * ${penalisedWeights}`, `l1 * np.sign(${penalisedWeights})`)}`,
    ]),
  ];
}

function start({ problem }: Task, model: PythonModel, run: RunSettings): string[] {
  const { init } = run;
  const weights =
    init === "random"
      ? model.random(`np.random.RandomState(${problem.settings.seed}).uniform(-1, 1, ${model.size})`)
      : init === "baseline"
        ? model.baseline
        : typeof init === "number"
          ? `np.full(${model.size}, ${float(init)})`
          : `np.array([${init.map(float).join(", ")}])`;
  return beginning(weights, run, LOSS);
}

function epoch({ problem }: Task, run: RunSettings): string[] {
  const update = UPDATES[run.optimizer];
  if (updatesPerEpoch(run, problem.sets.train.y.length) === 1) return ["g = gradient(w, X, y)", ...update];
  const shuffled = `np.random.RandomState(${problem.settings.seed} + epoch).permutation(len(y))`;
  return [
    `order = ${run.shuffle ? shuffled : "np.arange(len(y))"}`,
    `for first in range(0, len(y), ${run.batch}):`,
    ...indent([
      `batch = order[first : first + ${run.batch}]`,
      "g = gradient(w, X[batch], y[batch])",
      ...update,
    ]),
  ];
}
