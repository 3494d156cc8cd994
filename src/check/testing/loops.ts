import type { GivenObjective, GivenRun } from "../../training/testing/tasks";

/** A student's program, as the changes that turn `LOOP` into it. */
export interface Loop {
  edits: [from: string, to: string][];
  /** The settings of the run that it is compared with. */
  run?: GivenRun;
  objective?: GivenObjective;
  scaling?: "none";
  rate?: number;
  /** It is tried only on the small sample, printing every epoch. */
  isSlow?: true;
}

const SCALE = "(X_train - X_train.mean(axis=0)) / X_train.std(axis=0)";
const ONES = "X = np.column_stack([np.ones(len(X)), X])";
const GRADIENT = "g = 2 * X.T @ r / m";
const STEP = "w = w - lr * g";
const LOSS = "loss = np.mean(r ** 2)";
const PRINT = 'print(f"epoch {epoch}: loss {loss:.4f}")';
const FOR = "for epoch in";

/** It is given X_train, y_train, X_val, y_val, lr, epochs and every. */
const LOOP = `
X = ${SCALE}
y = y_train
${ONES}
m, n = X.shape
w = np.zeros(n)
${FOR} range(epochs + 1):
    r = X @ w - y
    ${LOSS}
    if epoch % every == 0:
        ${PRINT}
    ${GRADIENT}
    ${STEP}
`;

export const sourceOf = ({ edits }: Loop): string =>
  edits.reduce((source, [from, to]) => {
    if (!source.includes(from)) throw new Error(`The loop has no ${from}`);
    return source.replace(from, to);
  }, LOOP);

export const edit = (from: string, to: string): Loop => ({ edits: [[from, to]] });

/** Several changes together. */
export const both = (...loops: Partial<Loop>[]): Loop =>
  Object.assign({}, ...loops, { edits: loops.flatMap(({ edits = [] }) => edits) });

export const before = (line: string): Loop => edit(FOR, `${line}\n${FOR}`);
export const step = (...lines: string[]): Loop => edit(STEP, lines.join("\n    "));

const adagrad = (...lines: string[]): Loop =>
  both(before("s = np.zeros(n)"), step(...lines), { run: { optimizer: "adagrad" }, rate: 1 });
const ADAGRAD = adagrad("s += g ** 2", "w -= lr * g / (np.sqrt(s) + 1e-10)");

const adam = (last: string): Loop =>
  both(
    before("v, s = np.zeros(n), np.zeros(n)"),
    step("v = 0.9 * v + 0.1 * g", "s = 0.999 * s + 0.001 * g ** 2", last),
    { run: { optimizer: "adam" }, rate: 0.05 },
  );

const ridge = (weights: string, pull: string): Loop =>
  both(edit(LOSS, `${LOSS} + 0.1 * np.sum(${weights} ** 2)`), edit(GRADIENT, `${GRADIENT} + 0.2 * ${pull}`), {
    objective: { l2: 0.1 },
  });

const halfMean = both(edit(LOSS, `${LOSS} / 2`), edit(GRADIENT, "g = X.T @ r / m"));
const inSinglePrecision = before("X, y, w = (a.astype(np.float32) for a in (X, y, w))");
const onAll = (rows: string): Loop =>
  edit(
    `X = ${SCALE}`,
    `X_all = np.vstack([X_train, X_val])\nX = (${rows} - X_all.mean(axis=0)) / X_all.std(axis=0)`,
  );

/** Mini-batches of 32 in some order, printing something of each epoch. */
export const batches = (order: string, printed = "np.mean(seen)", first = 1): Loop => ({
  edits: [
    [
      LOOP.slice(LOOP.indexOf(FOR)),
      `rng = np.random.default_rng(7)
for epoch in range(${first}, epochs + ${first}):
    order, seen, sizes = ${order}, [], []
    for start in range(0, m, 32):
        rows = order[start : start + 32]
        r = X[rows] @ w - y[rows]
        seen.append(np.mean(r ** 2))
        sizes.append(len(rows))
        g = 2 * X[rows].T @ r / len(rows)
        ${STEP}
    loss = ${printed}
    if epoch % every == 0:
        ${PRINT}`,
    ],
  ],
  run: { batch: 32 },
  rate: 0.001,
  isSlow: true,
});
export const RUNS_ORDER = "np.random.RandomState(seed + epoch).permutation(m)";

export const FLIPPED = step("w = w + lr * g");
export const UNSCALED = edit(SCALE, "X_train");
export const MIN_MAX = edit(SCALE, "(X_train - X_train.min(axis=0)) / np.ptp(X_train, axis=0)");
const NO_BIAS = edit(ONES, "");
export const NEVER_RESET = both(before("total = np.zeros(n)"), step("total += g", "w = w - lr * total"));

const BATCH_PAIRS = edit("X[rows] @ w - y[rows]", "X[rows] @ w[:, None] - y[rows]");

const BROADCAST = both(edit("X @ w - y", "X @ w[:, None] - y"), edit("@ r /", "@ r.mean(axis=1) /"));
const times = (weights: string, bias: string): Loop =>
  step(`w = w - lr * g * ([${bias}] + [${weights}] * (n - 1))`);
const slow = (...loops: Partial<Loop>[]): Loop => both(...loops, { isSlow: true });
const starting = (weights: string, init: GivenRun["init"]): Loop =>
  both(edit("np.zeros(n)", weights), { run: { init } });

/** Each with every finding that it must be given. */
export const SLIPS: [findings: string, Loop][] = [
  ["flipped", both(FLIPPED, { rate: 0.001 })],
  ["flipped bias", times("1", "-1")],
  ["missing2 weights", times("0.5", "1")],
  ["extraM bias", times("1", "1 / m")],
  ["missing2, missingM weights", slow(times("m / 2", "0.5"), { rate: 1e-5 })],
  ["factors 0.3 1.7", slow(times("0.3", "1.7"))],
  ["missing2, rate", edit(GRADIENT, "g = X.T @ r / m")],
  ["missingM, rate", both(edit(GRADIENT, "g = 2 * X.T @ r"), { rate: 1e-6 })],
  ["missing2M, rate", both(edit(GRADIENT, "g = X.T @ r"), { rate: 1e-6 })],
  ["columnsForRows, rate", both(before("m = X.shape[1]"), { rate: 1e-5 })],
  ["rate", before("lr = 0.0137")],
  ["rate", both(ADAGRAD, before("lr = 0.7"))],
  ["frozen", step("w_new = w - lr * g")],
  ["neverReset", NEVER_RESET],
  ["staleError", both(before("first = X @ w - y"), edit("X.T @ r", "X.T @ first"))],
  ["overwritten", step("w = -lr * g")],
  ["pooledGradient", edit(GRADIENT, "g = 2 * np.mean(X.T * r)")],
  ["inTurn", slow(step("for j in range(n):", "    w[j] -= lr * 2 * X[:, j] @ (X @ w - y) / m"))],
  ["frozen bias, noBias, noRate bias", NO_BIAS],
  ["noBias", both(NO_BIAS, starting("np.ones(n)", 1))],
  ["noBias", both(NO_BIAS, starting("np.random.RandomState(seed).uniform(-1, 1, n)", "random"))],
  ["penalisedBias", ridge("w", "w")],
  ["penalisedBias", ridge("w[1:]", "w")],
  ["unscaled", both(UNSCALED, ADAGRAD)],
  ["sampleDeviation", edit("std(axis=0)", "std(axis=0, ddof=1)")],
  ["variance", edit(".std(", ".var(")],
  ["noAxis", edit(SCALE, "(X_train - X_train.mean()) / X_train.std()")],
  ["noBrackets", both(edit(SCALE, SCALE.slice(1).replace("))", ")")), { rate: 1e-6 })],
  ["scaledOnAll", slow(onAll("X_train"), edit(".4f", ".6f"))],
  ["trainedOnAll", slow(onAll("X_all"), edit("y = y_train", "y = np.append(y_train, y_val)"))],
  ["broadcast", slow(edit("np.zeros(n)", "np.zeros((n, 1))"))],
  ["broadcast", slow(edit(LOSS, "loss = np.mean(((X @ w).reshape(-1, 1) - y) ** 2)"))],
  ["broadcast, frozen weights", slow(BROADCAST)],
  ["broadcast", both(batches(RUNS_ORDER), BATCH_PAIRS, edit("@ r /", "@ r.mean(axis=1) /"))],
  ["broadcast", both(batches(RUNS_ORDER), BATCH_PAIRS, edit("@ r /", "@ r.diagonal() /"))],
  ["allRows", both(batches(RUNS_ORDER), edit("r / len(rows)", "r / m"))],
  ["noRoot", adagrad("s += g ** 2", "w -= lr * g / (s + 1e-10)")],
  ["oneAccumulator", adagrad("s += np.sum(g ** 2)", "w -= lr * g / (np.sqrt(s) + 1e-10)")],
  ["memoryReset", adagrad("s = g ** 2", "w -= lr * g / (np.sqrt(s) + 1e-10)")],
  ["uncorrected", adam("w -= lr * v / (np.sqrt(s) + 1e-8)")],
  ["half-mean, minMax", both(MIN_MAX, halfMean)],
  ["minMax, rmse", both(MIN_MAX, edit(LOSS, "loss = np.sqrt(np.mean(r ** 2))"))],
  ["minMax", both(MIN_MAX, edit(PRINT, "print(loss)"))],
  ["minMax", both(MIN_MAX, inSinglePrecision)],
  ["minMax", both(batches(RUNS_ORDER), MIN_MAX)],
];

/** Each with what may be remarked of it. */
export const CORRECT: [style: string, Loop, remarks?: string][] = [
  ["plain", both()],
  ["bare numbers", edit(PRINT, "print(loss)")],
  ["bare, every 30th", both(edit(PRINT, "print(loss)"), before("every, epochs = 30, 150"))],
  ["whole numbers", edit(PRINT, 'print("%d %d" % (epoch, loss))')],
  ["one decimal", edit(PRINT, "print(epoch, round(loss, 1))")],
  ["single precision", both(inSinglePrecision, edit(PRINT, "print(epoch, loss)"))],
  ["unscaled, like its run", both(UNSCALED, { scaling: "none", rate: 1e-6 })],
  ["ridge", ridge("w[1:]", "np.append(0, w[1:])")],
  ["too high a rate, like its run", both({ rate: 5 }, before("epochs = 400"))],
  ["Adagrad", ADAGRAD],
  ["Adagrad with ε under the root", adagrad("s += g ** 2", "w -= lr * g / np.sqrt(s + 1e-8)")],
  [
    "Adam",
    adam("w -= lr * (v / (1 - 0.9 ** (epoch + 1))) / (np.sqrt(s / (1 - 0.999 ** (epoch + 1))) + 1e-8)"),
  ],
  ["mean batch loss", batches(RUNS_ORDER)],
  [
    "mean batch loss, from epoch 0",
    batches("np.random.RandomState(seed + epoch + 1).permutation(m)", "np.mean(seen)", 0),
  ],
  ["batch losses weighted by size", batches(RUNS_ORDER, "np.average(seen, weights=sizes)")],
  ["the last batch's loss", batches(RUNS_ORDER, "seen[-1]")],
  ["batches, with the whole loss", batches(RUNS_ORDER, "np.mean((X @ w - y) ** 2)")],
  ["unshuffled batches", batches("np.arange(m)"), "unshuffled"],
  ["half the mean", halfMean, "half-mean"],
  ["RMSE", edit(LOSS, "loss = np.sqrt(np.mean(r ** 2))"), "rmse"],
  ["a printed sum", edit(LOSS, "loss = r @ r"), "summedLoss"],
  ["counting from 1", edit("{epoch}:", "{epoch + 1}:"), "printedBefore"],
  [
    "ridge, printing the bare error",
    both(edit(GRADIENT, `${GRADIENT} + 0.2 * np.append(0, w[1:])`), { objective: { l2: 0.1 } }),
    "bareLoss",
  ],
  [
    "the validation loss",
    edit(
      LOSS,
      "loss = np.mean(((X_val - X_train.mean(axis=0)) / X_train.std(axis=0) @ w[1:] + w[0] - y_val) ** 2)",
    ),
    "validationLoss",
  ],
];

/** Bugs that are in no table. */
export const STRANGE: [bug: string, Loop][] = [
  ["a clipped gradient", step("w = w - lr * np.clip(g, -1, 1)")],
  ["a decaying rate", step("w = w - lr * g / (1 + 0.1 * epoch)")],
  ["another start", edit("np.zeros(n)", "np.full(n, 0.1)")],
];

export const LOGISTIC: Loop = {
  edits: [
    ["r = X @ w - y", "p = 1 / (1 + np.exp(-X @ w))"],
    [LOSS, "loss = -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))"],
    [GRADIENT, "g = X.T @ (p - y) / m"],
    [".4f", ".6f"],
  ],
  rate: 0.1,
};

/** Four tanh units, with backpropagation by hand. */
export const NETWORK: Loop = {
  edits: [
    [
      "w = np.zeros(n)",
      "w = np.random.RandomState(seed).uniform(-1, 1, 4 * n + 5) / np.sqrt([n - 1] * 4 * n + [4] * 5)\nn = len(w)",
    ],
    [
      "r = X @ w - y",
      "h = np.tanh(X @ w[:-5].reshape(4, -1).T)\n    r = y.mean() + y.std() * (w[-5] + h @ w[-4:]) - y",
    ],
    [
      GRADIENT,
      "d = 2 * y.std() * r / m\n    g = np.concatenate([((np.outer(d, w[-4:]) * (1 - h ** 2)).T @ X).ravel(), [d.sum()], d @ h])",
    ],
  ],
  run: { init: "random" },
  rate: 0.001,
};
