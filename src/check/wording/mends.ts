import { LOSSES, REDUCTIONS, UPDATES } from "../../export/python";
import { OPTIMIZERS } from "../../training/optimizers";
import type { CodeCheck } from "../check-code";
import type { Finding, FindingKind } from "../finding";

const STANDARDISE = "X = (X - X_train.mean(axis=0)) / X_train.std(axis=0)";

/** The run's gradient for a linear model, whose first weight is its bias. */
function gradientLines({ objective: { loss, reduction, l2 }, problem }: CodeCheck["against"]): string {
  const penalty = l2 > 0 ? ` + 2 * l2 * ${problem.intercept ? "np.append(0, w[1:])" : "w"}` : "";
  const [forward, slope] =
    loss === "log" ? ["p = 1 / (1 + np.exp(-X @ w))", "p - y"] : ["r = X @ w - y", LOSSES[loss].slope];
  return `${forward}\ng = X.T @ (${slope})${REDUCTIONS[reduction]}${penalty}`;
}

/** The NumPy that mends a finding, in the names of the exported script; `dw` and `db` are the gradient's two parts. */
export function mendOf({ kind, part }: Finding, against: CodeCheck["against"]): string | undefined {
  const { run, objective, problem, isLinear } = against;
  const { memory, traits } = OPTIMIZERS[run.optimizer];
  const step = UPDATES[run.optimizer].at(-1);
  const gradient = isLinear ? gradientLines(against) : "";
  const [g, w] = part ? (part === "bias" ? ["db", "b"] : ["dw", "w"]) : ["g", "w"];
  const partStep = part && traits.plain ? `${w} -= rate * ${g}` : step;
  const mends: Partial<Record<FindingKind, string>> = {
    flipped: `${partStep}  # with ${g} from prediction - y`,
    frozen: partStep,
    missing2: `${g} *= 2`,
    extra2: `${g} /= 2`,
    missingM: `${g} /= len(y)`,
    missing2M: `${g} *= 2 / len(y)`,
    extraM: `${g} *= len(y)`,
    noRate: partStep,
    columnsForRows: "m = X.shape[0]",
    allRows: "g *= len(y) / len(batch)",
    rate: `rate = ${run.stages[0].rate}`,
    factors: gradient,
    neverReset: "g = np.zeros_like(w)  # before each gradient; in PyTorch, zero_grad()",
    staleError: gradient,
    overwritten: step,
    inTurn: `${gradient}\n${step}`,
    pooledGradient: gradient,
    noBias: isLinear ? "X = np.column_stack([np.ones(len(X)), X])  # after scaling" : "z = h @ W + b",
    penalisedBias: isLinear
      ? "g[1:] += 2 * l2 * w[1:]  # not w[0]"
      : "g_W += 2 * l2 * W  # and nothing for b",
    noRoot: step,
    oneAccumulator: `${UPDATES[run.optimizer][0]}  # an array like w, with no sum`,
    memoryReset: memory.map((symbol) => `${symbol} = np.zeros_like(w)  # once, before the loop`).join("\n"),
    uncorrected: step,
    unscaled: STANDARDISE,
    sampleDeviation: "X = (X - X_train.mean(axis=0)) / X_train.std(axis=0, ddof=0)",
    variance: STANDARDISE,
    noAxis: STANDARDISE,
    noBrackets: STANDARDISE,
    minMax: problem.scaling === "standard" ? STANDARDISE : "X = X_train  # as it is",
    scaledOnAll: STANDARDISE,
    trainedOnAll: "X, y = X[train], y[train]  # before scaling and training",
    broadcast: "r = predictions.ravel() - y.ravel()",
    halvedLoss: "loss *= 2",
    doubledLoss: "loss /= 2",
    averagedLoss: "loss *= len(y)",
    summedLoss: `loss = loss${REDUCTIONS[objective.reduction]}`,
    halvedSum: `loss = 2 * loss${REDUCTIONS[objective.reduction]}`,
    rmse: "loss = np.mean(r**2)  # no root",
    bareLoss: "loss += l2 * np.sum(weights**2)  # all but the bias",
    batchOrder: `order = ${run.shuffle ? `np.random.RandomState(${problem.seed} + epoch).permutation(len(y))` : "np.arange(len(y))"}`,
    logOfZero: "loss = np.mean(np.logaddexp(0, z) - y * z)",
  };
  return mends[kind];
}
