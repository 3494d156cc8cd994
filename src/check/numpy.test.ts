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
  const epochs = every > 1 ? 4 * every : loop.isSlow ? 4 : 20;
  const source = `lr, epochs, every = ${rate}, ${epochs}, ${every}\n${loops.sourceOf(loop)}`;
  const index = programs.push({ sample, source }) - 1;
  return () => {
    outputs ??= runAll();
    const run = at(rate, loop.run?.batch ? 4 * every + 20 : RUN_EPOCHS, loop.run);
    const trace = shared([sample.name, sample.model, loop.scaling, loop.objective, run], () =>
      trained(taskFor(sample, loop), run),
    );
    return finish(checkLosses(readColumns(outputs[index])[0], trace));
  };
}

function runAll(): string[] {
  const samples = [london, seattle, warmDays];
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

const namesIn = ({ either, findings }: CodeCheck): string[] =>
  [...either, ...findings].map(({ name }) => name).sort();

function isNamed(title: string, names: string[], check: () => CodeCheck): void {
  test(`${title}: ${names.join(", ")}`, () => {
    const result = check();
    expect(namesIn(result), result.detail).toEqual(names.toSorted());
    expect(result.tone).toBe("slip");
    expect(result.slip?.xs.length).toBeGreaterThan(1);
  });
}

describe.skipIf(!PYTHON)("loops written in NumPy", { timeout: 120_000 }, () => {
  for (const sample of [london, seattle]) {
    for (const every of [1, 50]) {
      const isQuick = ({ isSlow }: loops.Loop): boolean => every === 1 || !isSlow || sample === seattle;
      const title = `${sample.name}, every ${every}`;
      for (const [names, loop] of loops.SLIPS.filter(([, loop]) => isQuick(loop)))
        isNamed(title, names, written(sample, loop, every));

      for (const [style, loop, remarks = []] of loops.CORRECT.filter(([, loop]) => isQuick(loop))) {
        const check = written(sample, loop, every);
        test(`${title}: a correct loop is not accused: ${style}`, () => {
          const result = check();
          expect([result.tone, namesIn(result)], result.detail).toEqual(["right", remarks]);
        });
      }

      for (const [bug, loop] of loops.STRANGE) {
        const check = written(sample, loop, every);
        test(`${title}: no cause is claimed for ${bug}`, () => {
          expect(check()).toMatchObject({
            tone: "open",
            headline: expect.stringMatching(/part at/),
            findings: [],
            slip: null,
          });
        });
      }
    }

    for (const [k, printed] of ["np.mean(seen)", "np.mean((X @ w - y) ** 2)"].entries()) {
      const own = both(
        batches("rng.permutation(m)", printed),
        before("epochs = 15"),
        edit(".4f", `.${2 + 2 * k}f`),
      );
      const [correct, wrong] = [written(sample, own), written(sample, both(own, loops.MIN_MAX))];
      test(`${sample.name}: a student's own shuffling is told from a bug, and neither is given a cause: ${printed}`, () => {
        const findings = [{ mend: expect.stringContaining("permutation") }];
        expect(correct()).toMatchObject({
          tone: "open",
          headline: expect.stringMatching(/another order/),
          findings,
        });
        expect(wrong()).toMatchObject({ tone: "open", headline: expect.stringMatching(/part at/), findings });
      });
    }

    const long = before("epochs = 300");
    isNamed(
      `${sample.name}, overflowing`,
      ["Unscaled features"],
      written(sample, both(loops.UNSCALED, long, { rate: 0.1 })),
    );
    const summed = both(edit("r / m", "r"), long, { rate: 0.02 });
    isNamed(
      `${sample.name}, overflowing`,
      ["A missing 1/m", "Another learning rate"],
      written(sample, summed),
    );
  }

  const overflowed = written(london, loops.UNSCALED, 50);
  test("an overflow before the second loss leaves only suspects", () => {
    expect(overflowed()).toMatchObject({
      tone: "open",
      detail: expect.stringMatching(/overflowed.*missing 1\/m.*unscaled features.*every epoch/),
      overflowsAt: 50,
    });
  });

  const inFirstEpoch = written(london, both(batches(loops.RUNS_ORDER), loops.UNSCALED));
  test("an overflow within the first epoch asks for a lower rate", () => {
    expect(inFirstEpoch()).toMatchObject({
      tone: "open",
      headline: "Your losses overflow too soon to tell",
      detail: expect.stringMatching(/unscaled features.*Lower the rate/),
    });
  });

  const rate = before("lr = 0.0004");
  const common: [string, loops.Loop][] = [
    ["A flipped sign", loops.FLIPPED],
    ["Another learning rate", rate],
    ["Weights never updated", step("pass")],
    ["A gradient never reset", loops.NEVER_RESET],
    ["Min-max scaling", loops.MIN_MAX],
  ];
  for (const [title, sample, loop] of [
    ["logistic regression", warmDays, loops.LOGISTIC],
    ["a network", network, loops.NETWORK],
  ] as const) {
    const correct = written(sample, loop);
    test(`${title} is not accused`, () => expect(correct()).toMatchObject({ tone: "right", findings: [] }));
    for (const [name, slip] of common) isNamed(title, [name], written(sample, both(loop, slip)));
  }
  const logistic = (names: string[], slip: loops.Loop): void =>
    isNamed("logistic regression", names, written(warmDays, both(loops.LOGISTIC, slip)));
  logistic(["No bias column", "A bias never updated"], loops.NO_BIAS);
  logistic(["An extra 2", "Another learning rate"], edit("g = X.T", "g = 2 * X.T"));
  logistic(
    ["Weights updated one after another"],
    step("for j in range(n):", "    w[j] -= lr * X[:, j] @ (1 / (1 + np.exp(-X @ w)) - y) / m"),
  );
  logistic(
    ["An (m, 1) minus (m,) broadcast"],
    both(edit("-X @ w", "-X @ w[:, None]"), edit("(p - y) / m", "(p - y).mean(axis=1) / m"), {
      isSlow: true,
    }),
  );
  const pairs = "z = X[rows] @ w[:, None]\n        r = (1 / (1 + np.exp(-z)) - y[rows]).mean(axis=1) / 2";
  const logPairs = both(
    batches(loops.RUNS_ORDER),
    edit("r = X[rows] @ w - y[rows]", pairs),
    edit("np.mean(r ** 2))", "np.mean(np.logaddexp(0, z) - y[rows] * z))"),
    { rate: 0.1 },
  );
  isNamed("logistic regression in batches", ["An (m, 1) minus (m,) broadcast"], written(warmDays, logPairs));

  const saturating = (slip: Partial<loops.Loop>, every = 1) =>
    written(warmDays, both(loops.LOGISTIC, slip), every);
  const [late, early] = [1, 10].map((every) => saturating(both(loops.FLIPPED, { rate: 2 }), every));
  const correct = saturating({ rate: 200 });
  test("a logarithm of 0 ends the comparison, and is no slip", () => {
    expect(late()).toMatchObject({
      headline: "A flipped sign",
      detail: expect.stringMatching(/rounds to 0 or 1/),
    });
    for (const result of [early(), correct()])
      expect([result.tone, namesIn(result)]).toEqual(["open", ["A logarithm of 0"]]);
  });

  const frozen = step("g[:-5:4] = g[-5] = 0", "w = w - lr * g");
  isNamed("a network", ["A bias never updated"], written(network, both(loops.NETWORK, frozen)));
});
