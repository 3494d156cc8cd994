import { rowOf } from "../math/matrix";
import { isLogTarget, nameOfOutput } from "../problem/logarithms";
import type { Problem } from "../problem/problem";
import { BLOW_UP } from "../training/descent";
import { OPTIMIZERS, parametersOf, traitsOf } from "../training/optimizers";
import type { ParameterName } from "../training/optimizers/optimizer";
import { type RunSettings, updatesPerEpoch } from "../training/run-settings";
import type { Task } from "../training/task";
import type { Trace } from "../training/trace";
import { csvFile, type Grid } from "./csv";
import { float, indent, LOSSES, REDUCTIONS, ratesOf, UPDATES } from "./python";
import { type PythonModel, pythonModel } from "./python-models";
import { amplifiesRounding } from "./rounding";
import { runUpTo } from "./source";
import type { StreamedFile } from "./streamed-file";

// Only numbers and our own words go into the script. Names from the user's file stay in the data's header.

const CAVEAT =
  "# If this run starts to bounce, rounding errors grow and later losses may drift from the page's.";

export function scriptFiles(trace: Trace): StreamedFile[] {
  const { task, losses } = trace;
  // A paused run stops where it stands. One that diverged finds that out for itself.
  const run = trace.status === "training" ? runUpTo(trace, trace.epoch) : trace.run;
  const data = csvFile("data", dataGrid(task));
  const model = pythonModel(task);
  const sections = [
    [`"""${OPTIMIZERS[run.optimizer].label} on ${model.name}, exported from Downhill."""`],
    ["from pathlib import Path"],
    ["import numpy as np"],
    loading(task.problem),
    constants(task, run),
    ...objective(task, model),
    start(task, model, run),
    [...(amplifiesRounding(trace) ? [CAVEAT] : []), ...loop(task, run, losses[0])],
  ];
  const text = `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
  return [{ name: "train.py", text }, data];
}

function dataGrid({ problem: { sets, settings }, reference }: Task): Grid {
  const { x, y } = sets.train;
  // The linear model has a weight for each column.
  const names = reference.model.weightNames();
  return {
    // The script skips one line, so the header must be one line.
    header: [...names, nameOfOutput(settings)].map((name) => name.replace(/[\s\p{Cc}]+/gu, " ")),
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
    "here = Path(__file__).resolve().parent",
    'data = np.loadtxt(here / "data.csv", delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")',
    "X, y = data[:, :-1], data[:, -1]",
  ];
}

function constants({ settings }: Task, run: RunSettings): string[] {
  const parameters = parametersOf(run);
  const names = Object.keys(OPTIMIZERS[run.optimizer].defaults) as ParameterName[];
  return [
    ...run.stages.map((stage, k) =>
      k === 0 ? `rates = ${ratesOf(stage)}  # one for each epoch` : `rates += ${ratesOf(stage)}`,
    ),
    ...names.map((name) => `${name} = ${float(parameters[name])}`),
    ...(settings.loss === "huber" ? [`delta = ${float(settings.delta)}`] : []),
    ...(settings.l2 > 0 ? [`l2 = ${float(settings.l2)}`] : []),
  ];
}

function objective({ settings }: Task, model: PythonModel): string[][] {
  const { value, slope } = LOSSES[settings.loss];
  const reduce = REDUCTIONS[settings.reduction];
  const penalised = (term: string): string => (settings.l2 > 0 ? ` + ${term}` : "");
  const define = (name: string, body: string[]): string[] => ["", `def ${name}(w, X, y):`, ...indent(body)];
  // The log loss is of the output z, and the others are of the residual r.
  const forward = settings.loss === "log" ? `z = ${model.output}` : `r = ${model.output} - y`;
  const { weights, penalisedWeights, remark } = model.penalty;
  return [
    ...model.definitions,
    define("loss", [
      forward,
      `return np.sum(${value})${reduce}${penalised(`l2 * np.sum(${weights} ** 2)${remark}`)}`,
    ]),
    define("gradient", [
      forward,
      `return ${model.gradient(slope)}${reduce}${penalised(`2 * l2 * ${penalisedWeights}`)}`,
    ]),
  ];
}

function start({ problem }: Task, model: PythonModel, { init, optimizer }: RunSettings): string[] {
  const weights =
    init === "random"
      ? model.random(`np.random.RandomState(${problem.settings.seed}).uniform(-1, 1, ${model.size})`)
      : init === "baseline"
        ? model.baseline
        : typeof init === "number"
          ? `np.full(${model.size}, ${float(init)})`
          : `np.array([${init.map(float).join(", ")}])`;
  return [
    "",
    `w = ${weights}`,
    ...OPTIMIZERS[optimizer].memory.map((symbol) => `${symbol} = np.zeros_like(w)`),
    ...(UPDATES[optimizer].includes("t += 1") ? ["t = 0"] : []),
    "losses = [loss(w, X, y)]",
    'print("epoch 0 loss", losses[0])',
  ];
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

function loop(task: Task, run: RunSettings, startingLoss: number): string[] {
  const canBlowUp = !traitsOf(run).adaptive && startingLoss > 0;
  const blownUp = canBlowUp ? ` or losses[-1] > ${BLOW_UP.toExponential()} * losses[0]` : "";
  return [
    "for epoch, rate in enumerate(rates, start=1):",
    ...indent([
      ...epoch(task, run),
      "losses.append(loss(w, X, y))",
      'print("epoch", epoch, "loss", losses[-1])',
      `if not np.isfinite(losses[-1])${blownUp}:`,
      ...indent(['print("diverged")', "break"]),
    ]),
    "",
    'print("final loss", losses[-1])',
  ];
}
