import type { GivenObjective, GivenRun } from "../../training/testing/tasks";

/** A student's program, as the changes that turn `LOOP` into it. */
export interface Loop {
  edits: [from: string, to: string][];
  /** The settings of the run that it is compared with. */
  run?: GivenRun;
  objective?: GivenObjective;
  scaling?: "none";
  rate?: number;
  /** It takes NumPy too long on a large sample to print every 50 epochs. */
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

const edit = (from: string, to: string): Loop => ({ edits: [[from, to]] });

/** Several changes together. */
export const both = (...loops: Partial<Loop>[]): Loop =>
  Object.assign({}, ...loops, { edits: loops.flatMap(({ edits = [] }) => edits) });

const before = (line: string): Loop => edit(FOR, `${line}\n${FOR}`);
const step = (...lines: string[]): Loop => edit(STEP, lines.join("\n    "));

const adagrad = (...lines: string[]): Loop =>
  both(before("s = np.zeros(n)"), step(...lines), { run: { optimizer: "adagrad" }, rate: 1 });
export const ADAGRAD = adagrad("s += g ** 2", "w -= lr * g / (np.sqrt(s) + 1e-10)");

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
const allRows = "X_all = np.vstack([X_train, X_val])\n";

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
export const NO_BIAS = edit(ONES, "");
export const NEVER_RESET = both(before("total = np.zeros(n)"), step("total += g", "w = w - lr * total"));

const BATCH_PAIRS = edit("X[rows] @ w - y[rows]", "X[rows] @ w[:, None] - y[rows]");

/** Each with every name that it must be given. */
export const SLIPS: [names: string[], Loop][] = [
  [["A flipped sign"], FLIPPED],
  [["A flipped sign"], edit("X @ w - y", "y - X @ w")],
  [["Another learning rate"], before("lr = 0.003")],
  [["Another learning rate"], before("lr = 0.0137")],
  [["Another learning rate"], both(ADAGRAD, before("lr = 0.7"))],
  [["Weights never updated"], step("w_new = w - lr * g")],
  [["A gradient never reset"], NEVER_RESET],
  [
    ["Weights updated one after another"],
    both(step("for j in range(n):", "    w[j] -= lr * 2 * X[:, j] @ (X @ w - y) / m"), { isSlow: true }),
  ],
  [["No bias column", "A bias never updated"], NO_BIAS],
  [["No bias column"], both(NO_BIAS, edit("np.zeros(n)", "np.ones(n)"), { run: { init: 1 } })],
  [
    ["No bias column"],
    both(NO_BIAS, edit("np.zeros(n)", "np.random.RandomState(seed).uniform(-1, 1, n)"), {
      run: { init: "random" },
    }),
  ],
  [
    ["A bias never updated"],
    both(step("w[1:] -= lr * g[1:]"), edit("np.zeros(n)", "np.ones(n)"), { run: { init: 1 } }),
  ],
  [["A penalised bias"], ridge("w", "w")],
  [["A penalised bias"], ridge("w[1:]", "w")],
  [["Unscaled features"], both(UNSCALED, { rate: 1e-6 })],
  [["Unscaled features"], both(UNSCALED, ADAGRAD)],
  [["The sample deviation"], edit("std(axis=0)", "std(axis=0, ddof=1)")],
  [["Min-max scaling"], MIN_MAX],
  [
    ["Scaling on all rows"],
    edit(`X = ${SCALE}`, `${allRows}X = (X_train - X_all.mean(axis=0)) / X_all.std(axis=0)`),
  ],
  [
    ["Training on all rows"],
    both(
      edit(`X = ${SCALE}`, `${allRows}X = (X_all - X_all.mean(axis=0)) / X_all.std(axis=0)`),
      edit("y = y_train", "y = np.append(y_train, y_val)"),
    ),
  ],
  [["An (m, 1) minus (m,) broadcast"], both(edit("np.zeros(n)", "np.zeros((n, 1))"), { isSlow: true })],
  [
    ["An (m, 1) minus (m,) broadcast"],
    both(edit(LOSS, "loss = np.mean(((X @ w).reshape(-1, 1) - y) ** 2)"), { isSlow: true }),
  ],
  [
    ["An (m, 1) minus (m,) broadcast"],
    both(edit("X @ w - y", "X @ w[:, None] - y"), edit(GRADIENT, "g = 2 * X.T @ r.mean(axis=1) / m"), {
      isSlow: true,
    }),
  ],
  [
    ["An (m, 1) minus (m,) broadcast"],
    both(batches(RUNS_ORDER), BATCH_PAIRS, edit("@ r /", "@ r.mean(axis=1) /")),
  ],
  [
    ["An (m, 1) minus (m,) broadcast"],
    both(batches(RUNS_ORDER), BATCH_PAIRS, edit("@ r /", "@ r.diagonal() /")),
  ],
  [["A missing 2", "Another learning rate"], edit(GRADIENT, "g = X.T @ r / m")],
  [["A missing 1/m", "Another learning rate"], both(edit(GRADIENT, "g = 2 * X.T @ r"), { rate: 1e-6 })],
  [["A missing 2/m", "Another learning rate"], both(edit(GRADIENT, "g = X.T @ r"), { rate: 1e-6 })],
  [["Adagrad without the root"], adagrad("s += g ** 2", "w -= lr * g / (s + 1e-10)")],
  [["One accumulator for all weights"], adagrad("s += np.sum(g ** 2)", "w -= lr * g / (np.sqrt(s) + 1e-10)")],
  [["Adagrad reset each epoch"], adagrad("s = g ** 2", "w -= lr * g / (np.sqrt(s) + 1e-10)")],
  [["Adam without its bias correction"], adam("w -= lr * v / (np.sqrt(s) + 1e-8)")],
  [["Min-max scaling", "Minimising half the mean"], both(MIN_MAX, halfMean)],
  [["Min-max scaling", "RMSE for MSE"], both(MIN_MAX, edit(LOSS, "loss = np.sqrt(np.mean(r ** 2))"))],
  [["Min-max scaling"], both(MIN_MAX, edit(PRINT, "print(loss)"))],
  [["Min-max scaling"], both(MIN_MAX, inSinglePrecision)],
  [["Min-max scaling"], both(batches(RUNS_ORDER), MIN_MAX)],
];

/** Each with what may be remarked of it. */
export const CORRECT: [style: string, Loop, remarks?: string[]][] = [
  ["plain", both()],
  ["Loss at", edit(PRINT, 'print("Loss at %d: %.3f" % (epoch, loss))')],
  ["with its rate", edit(PRINT, 'print(f"Epoch {epoch}: lr={lr} train={loss:.4f}")')],
  ["bare numbers", edit(PRINT, "print(loss)")],
  ["bare, every 30th", both(edit(PRINT, "print(loss)"), before("every, epochs = 30, 150"))],
  ["whole numbers", edit(PRINT, 'print("%d %d" % (epoch, loss))')],
  ["one decimal", edit(PRINT, "print(epoch, round(loss, 1))")],
  [
    "an array",
    both(before("all = []"), edit(PRINT, "all.append(loss)"), edit(STEP, `${STEP}\nprint(np.array(all))`)),
  ],
  ["single precision", both(inSinglePrecision, edit(PRINT, "print(epoch, loss)"))],
  ["the bias last", edit(ONES, "X = np.c_[X, np.ones(len(X))]")],
  [
    "a bias of its own",
    both(
      NO_BIAS,
      before("b = 0.0"),
      edit("X @ w - y", "X.dot(w) + b - y"),
      step(STEP, "b -= lr * 2 * r.mean()"),
    ),
  ],
  [
    "columns",
    both(edit("y = y_train", "y = y_train.reshape(-1, 1)"), edit("np.zeros(n)", "np.zeros((n, 1))")),
  ],
  ["y minus the prediction", both(edit("X @ w - y", "y - X @ w"), edit(GRADIENT, "g = -2 * X.T @ r / m"))],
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
  ["unshuffled batches", batches("np.arange(m)"), ["Batches not shuffled"]],
  ["half the mean", halfMean, ["Minimising half the mean"]],
  ["RMSE", edit(LOSS, "loss = np.sqrt(np.mean(r ** 2))"), ["RMSE for MSE"]],
  ["a printed sum", edit(LOSS, "loss = r @ r"), ["A summed loss"]],
  ["counting from 1", edit("{epoch}:", "{epoch + 1}:"), ["Off by one epoch"]],
  [
    "ridge, printing the bare error",
    both(edit(GRADIENT, `${GRADIENT} + 0.2 * np.append(0, w[1:])`), { objective: { l2: 0.1 } }),
    ["A loss without its penalty"],
  ],
  [
    "the validation loss",
    edit(
      LOSS,
      "loss = np.mean(((X_val - X_train.mean(axis=0)) / X_train.std(axis=0) @ w[1:] + w[0] - y_val) ** 2)",
    ),
    ["The validation loss"],
  ],
];

/** Bugs that are in no table. */
export const STRANGE: [bug: string, Loop][] = [
  ["a clipped gradient", step("w = w - lr * np.clip(g, -1, 1)")],
  ["a decaying rate", step("w = w - lr * g / (1 + 0.1 * epoch)")],
  ["scaling by the variance", edit(".std(", ".var(")],
  ["one mean for all columns", edit(SCALE, "(X_train - X_train.mean()) / X_train.std()")],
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

export { before, edit, step };
