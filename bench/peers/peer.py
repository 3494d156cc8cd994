"""Usage: peer.py METHOD WORKLOAD X_FILE Y_FILE. Prints a timing as JSON, or null if a library is missing."""

import json
import statistics
import sys
import time


def rows(X, y, work):
    import numpy as np

    step = 2 * work["rate"] / len(y)

    def train():
        w = np.zeros(X.shape[1])
        for _ in range(work["epochs"]):
            residuals = X @ w - y
            residuals @ residuals  # The epoch's loss.
            w -= step * (X.T @ residuals)
        return w

    return f"NumPy {np.__version__}", train


def gram(X, y, work):
    import numpy as np

    hessian, pull = 2 * X.T @ X / len(y), 2 * X.T @ y / len(y)

    def train():
        w = np.zeros(X.shape[1])
        for _ in range(work["epochs"]):
            gradient = hessian @ w - pull
            w @ (gradient - pull)  # The epoch's loss, but for constants.
            w -= work["rate"] * gradient
        return w

    return f"NumPy {np.__version__}, Gram matrix", train


def sgd(X, y, work):
    import sklearn
    from sklearn.linear_model import SGDRegressor

    # Its loss is half of ours, and X has the intercept's column already.
    model = SGDRegressor(
        penalty=None,
        fit_intercept=False,
        learning_rate="constant",
        eta0=2 * work["rate"],
        max_iter=work["epochs"],
        tol=None,
        shuffle=work["shuffle"],
        random_state=0,
    )
    return f"SGDRegressor {sklearn.__version__}", lambda: model.fit(X, y).coef_


def logistic(X, y, work):
    import sklearn
    from sklearn.linear_model import LogisticRegression

    # The loosest tolerance, and so the quickest, that reaches our loss. So large a C is no penalty.
    for digits in range(2, 13):
        model = LogisticRegression(C=1e30, fit_intercept=False, tol=10.0**-digits, max_iter=1000)
        if log_loss(X @ model.fit(X, y).coef_[0], y) <= work["goal"]:
            break
    return f"LogisticRegression {sklearn.__version__}", lambda: model.fit(X, y).coef_[0]


def lasso(X, y, work):
    import numpy as np
    import sklearn
    from sklearn.linear_model import Lasso

    features = np.asfortranarray(X[:, 1:])
    means = features.mean(axis=0)
    centred = features - means

    def train(model):
        if not work["withGram"]:
            return np.append(model.fit(features, y).intercept_, model.coef_)
        w = model.set_params(fit_intercept=False, copy_X=False).fit(centred, y - y.mean(), check_input=False).coef_
        return np.append(y.mean() - means @ w, w)

    # Its objective is half of ours. With or without the Gram matrix, the quickest setting that reaches our loss.
    timed = []
    for precompute in (centred.T @ centred if work["withGram"] else True, False):
        for digits in range(2, 13):
            model = Lasso(alpha=work["l1"] / 2, precompute=precompute, tol=10.0**-digits, max_iter=100_000)
            start = time.perf_counter()
            w = train(model)
            spent = time.perf_counter() - start
            if squared_loss(X, y, w, work) <= work["goal"]:
                break
        timed.append((spent, model))
    quickest = min(timed, key=lambda pair: pair[0])[1]
    return f"Lasso {sklearn.__version__}", lambda: train(quickest)


def squared_loss(X, y, w, work):
    return ((X @ w - y) ** 2).mean() + work.get("l1", 0) * abs(w[1:]).sum()


def log_loss(outputs, y):
    import numpy as np

    return np.mean(np.logaddexp(0, outputs) - y * outputs)


def measure(method, workload, x_file, y_file):
    import numpy as np

    y = np.fromfile(y_file)
    X = np.fromfile(x_file).reshape(len(y), -1)
    work = json.loads(workload)
    name, train = {"rows": rows, "gram": gram, "sgd": sgd, "logistic": logistic, "lasso": lasso}[method](X, y, work)
    w = train()
    loss = log_loss(X @ w, y) if method == "logistic" else squared_loss(X, y, w, work)
    times = []
    for _ in range(5):
        start = time.perf_counter()
        train()
        times.append(1000 * (time.perf_counter() - start))
    return {"by": name, "ms": statistics.median(times), "loss": float(loss)}


try:
    print(json.dumps(measure(*sys.argv[1:])))
except ModuleNotFoundError:
    print("null")
