import { describe, expect, test } from "vitest";
import type { Dataset } from "../data/dataset";
import { outputsOf, PYTHON } from "../export/testing/python";
import { rowOf } from "../math/matrix";
import { finish } from "../math/work";
import { type GivenProblem, LONDON, range, readPaths, SEATTLE } from "../problem/testing/datasets";
import type { ModelSettings } from "../training/models/model";
import type { Task } from "../training/task";
import { at, taskOf, trained } from "../training/testing/tasks";
import { type CodeCheck, checkLosses } from "./check-code";
import { readColumns } from "./printed/columns";
import { findingsIn } from "./testing/findings";
import * as loops from "./testing/loops";

const { both, before, edit, step, batches } = loops;

interface Sample {
  name: string;
  dataset: Dataset;
  problem: GivenProblem;
  rate: number;
  model?: ModelSettings;
}

const london: Sample = { name: "London", dataset: await readPaths(LONDON), problem: {}, rate: 0.02 };
// With one standardised feature, updating the weights in turn is no different from updating them together.
const features = ["temp_min", "wind", "precipitation"];
const seattle: Sample = {
  name: "Seattle",
  dataset: await readPaths(SEATTLE),
  problem: { target: "temp_max", features, forecast: null },
  rate: 0.005,
};
const warmDays = { ...seattle, name: "warm days", problem: { ...seattle.problem, positive: { above: 20 } } };
const inTime = { ...seattle.problem, target: "wind", features: ["temp_min", "precipitation"], log: ["wind"] };
const logged: Sample = { ...seattle, name: "logged", problem: { ...inTime, split: "time" } };
const network: Sample = { ...seattle, model: { kind: "network", hidden: [4], activation: "tanh" } };

const RUN_EPOCHS = 400;
const known = new Map<string, unknown>();

/** Many loops are compared with the same run. */
function shared<Value>(given: unknown[], make: () => Value): Value {
  const key = JSON.stringify(given);
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

const taskFor = (
  { name, dataset, problem, model }: Sample,
  { scaling, objective }: Partial<loops.Loop>,
): Task =>
  shared([name, model, scaling, objective], () =>
    taskOf(dataset, { ...problem, ...(scaling && { scaling }) }, objective, model),
  );

const programs: { sample: Sample; source: string }[] = [];
let outputs: string[] | undefined;

/** Queues a loop, and gives a way to check what it prints. One Python process runs them all. */
function written(sample: Sample, loop: loops.Loop, every = 1): () => CodeCheck {
  const rate = loop.rate ?? sample.rate;
  const epochs = every > 1 ? 4 * every : loop.isSlow ? 8 : 20;
  const source = `lr, epochs, every = ${rate}, ${epochs}, ${every}\n${loops.sourceOf(loop)}`;
  const index = programs.push({ sample, source }) - 1;
  return () => {
    outputs ??= runAll();
    const run = at(rate, loop.run?.batch ? 20 : RUN_EPOCHS, loop.run);
    const trace = shared([sample.name, sample.model, loop.scaling, loop.objective, run], () =>
      trained(taskFor(sample, loop), run),
    );
    return finish(checkLosses(readColumns(outputs[index])[0], trace));
  };
}

function runAll(): string[] {
  const samples = [london, seattle, warmDays, logged];
  const files = samples.flatMap((sample) =>
    Object.entries(taskFor(sample, { scaling: "none" }).problem.sets).map(([set, { x, y }]) => ({
      name: `${sample.name}-${set}.csv`,
      text: range(x.height)
        .map((k) => [...rowOf(x, k).subarray(1), y[k]].join())
        .join("\n"),
    })),
  );
  const script = `
import functools, json, sys, warnings
from pathlib import Path
import numpy as np
sys.stderr = sys.stdout
here = Path(__file__).parent

@functools.cache
def load(name):
    data = np.loadtxt(here / f"{name}.csv", delimiter=",")
    return np.ascontiguousarray(data[:, :-1]), data[:, -1].copy()

for name, source in json.loads((here / "loops.json").read_text(encoding="utf-8")):
    (X_train, y_train), (X_val, y_val) = load(f"{name}-train"), load(f"{name}-validation")
    (here / "hw1.py").write_text(source, encoding="utf-8")
    exec(compile(source, here / "hw1.py", "exec"), dict(globals(), seed=${taskFor(london, {}).problem.settings.seed}))
    print("-----")`;
  const list = JSON.stringify(programs.map(({ sample, source }) => [sample.name, source]));
  const all = [...files, { name: "loops.json", text: list }, { name: "train.py", text: script }];
  return outputsOf([all])[0].split("-----");
}

function gives(title: string, kind: CodeCheck["kind"], findings: string, check: () => CodeCheck): void {
  test(`${title}: ${kind} ${findings}`, () => {
    const result = check();
    expect([result.kind, findingsIn(result)]).toEqual([kind, findings]);
    if (kind === "slip") expect(result.explaining?.xs.length).toBeGreaterThan(1);
  });
}

describe.skipIf(!PYTHON)("loops written in NumPy", { timeout: 120_000 }, () => {
  for (const [sample, every] of [
    [seattle, 1],
    [london, 50],
  ] as const) {
    const isTried = ({ isSlow }: loops.Loop): boolean => every === 1 || !isSlow;
    const title = `${sample.name}, every ${every}`;
    for (const [findings, loop] of loops.SLIPS)
      if (isTried(loop)) gives(title, "slip", findings, written(sample, loop, every));
    for (const [style, loop, remarks = ""] of loops.CORRECT) {
      const kind = ["unshuffled", "half-mean", "validationLoss"].includes(remarks) ? "otherSetting" : "same";
      if (isTried(loop)) gives(`${title}, ${style}`, kind, remarks, written(sample, loop, every));
    }
    for (const [bug, loop] of loops.STRANGE)
      gives(`${title}, ${bug}`, "unexplained", "", written(sample, loop, every));
  }

  for (const printed of ["np.mean(seen)", "np.mean((X @ w - y) ** 2)"]) {
    const own = both(batches("rng.permutation(m)", printed), before("epochs = 15"));
    gives(`own shuffling, ${printed}`, "shuffled", "batchOrder", written(seattle, own));
    gives(`and a bug, ${printed}`, "unexplained", "batchOrder", written(seattle, both(own, loops.MIN_MAX)));
  }

  const long = both(loops.UNSCALED, before("epochs = 300"), { rate: 0.1 });
  gives("overflowing late", "slip", "unscaled", written(london, long));
  const early = written(london, loops.UNSCALED, 50);
  test("an overflow before the second loss leaves only suspects", () => {
    expect(early()).toMatchObject({ kind: "overflow", figures: { overflowsAt: 50 } });
    expect(findingsIn(early())).toContain("unscaled");
  });

  const common: [string, loops.Loop][] = [
    ["flipped", loops.FLIPPED],
    ["rate", before("lr = 0.0004")],
    ["neverReset", loops.NEVER_RESET],
    ["minMax", loops.MIN_MAX],
  ];
  for (const [title, sample, loop] of [
    ["logistic regression", warmDays, loops.LOGISTIC],
    ["a network", network, loops.NETWORK],
    ["a logged target, split in time", logged, both()],
  ] as const) {
    gives(title, "same", "", written(sample, loop));
    for (const [name, slip] of common) gives(title, "slip", name, written(sample, both(loop, slip)));
  }
  gives("a target left unlogged", "unexplained", "", written(logged, before("y = np.expm1(y)")));
  const frozen = step("g[:-5:4] = g[-5] = 0", "w = w - lr * g");
  gives("a network", "slip", "frozen bias", written(network, both(loops.NETWORK, frozen)));

  const logistic = (slip: Partial<loops.Loop>, every = 1) =>
    written(warmDays, both(loops.LOGISTIC, slip), every);
  const inTurn = step("for j in range(n):", "    w[j] -= lr * X[:, j] @ (1 / (1 + np.exp(-X @ w)) - y) / m");
  const paired = both(edit("-X @ w", "-X @ w[:, None]"), edit("(p - y) / m", "(p - y).mean(axis=1) / m"), {
    isSlow: true,
  });
  const saturating = both(loops.FLIPPED, { rate: 2 });
  gives("logistic", "slip", "extra2, rate", logistic(edit("g = X.T", "g = 2 * X.T")));
  gives("logistic", "slip", "inTurn", logistic(inTurn));
  gives("logistic", "slip", "broadcast, frozen weights", logistic(paired));
  gives("a late logarithm of 0", "slip", "flipped", logistic(saturating));
  gives("an early one", "unexplained", "logOfZero", logistic(saturating, 10));
  gives("one in a correct loop", "unexplained", "logOfZero", logistic({ rate: 200 }));
  const pairs = "z = X[rows] @ w[:, None]\n        r = (1 / (1 + np.exp(-z)) - y[rows]).mean(axis=1) / 2";
  const logPairs = both(
    batches(loops.RUNS_ORDER),
    edit("r = X[rows] @ w - y[rows]", pairs),
    edit("np.mean(r ** 2))", "np.mean(np.logaddexp(0, z) - y[rows] * z))"),
    { rate: 0.1 },
  );
  gives("logistic, in batches", "slip", "broadcast", written(warmDays, logPairs));
});
