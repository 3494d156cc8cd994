import { describe, expect, test } from "vitest";
import type { Dataset } from "../../data/dataset";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import {
  type GivenProblem,
  LONDON,
  plane,
  readPaths,
  SEATTLE,
  tableOf,
} from "../../problem/testing/datasets";
import { at, type GivenObjective, type GivenRun, SEATTLE_LINE, taskOf } from "../testing/tasks";
import { cardOf, experimentOn, remedied } from "./testing/advice";

interface Case {
  data: Dataset;
  problem?: GivenProblem;
  objective?: GivenObjective;
  run: GivenRun;
}

const trained = ({ data, run, ...setup }: Case) => experimentOn(data, { ...setup, runs: [run] });
const cardFor = (given: Case) => cardOf(trained(given));

const { a, b, c, y } = plane(200);
const [london, seattle, even, uneven, exact] = await Promise.all([
  readPaths(LONDON),
  readPaths(SEATTLE),
  tableOf({ a, b, c, y }),
  tableOf({ a: a.map((value) => 1000 * value), b, c, y }),
  tableOf({ a, y: a.map((value) => 1 + 2 * value) }),
]);
const raw = { scaling: "none" } as const;
const fading: GivenRun = {
  batch: 8,
  stages: [{ rate: 0.01, epochs: 60, decay: { kind: "exponential", factor: 0.5 } }],
};

describe("each cause is named, and its remedy brings the run to the best loss", () => {
  test.each<[string, string, RegExp, Case]>([
    [
      "a rate far past the limit",
      "diverged",
      /^Diverged at epoch \d+: the rate is 3 times .*0\.0337/,
      { data: london, run: at(0.1, 1000) },
    ],
    [
      "a rate just past it, with validation rising too",
      "diverged",
      /^Diverging: .*just over/,
      { data: london, run: at(0.0338, 1000) },
    ],
    [
      "a last stage past it, before the loss shows it",
      "diverged",
      /^Bound to diverge/,
      {
        data: london,
        run: {
          stages: [
            { rate: 0.02, epochs: 1000 },
            { rate: 0.1, epochs: 2 },
          ],
        },
      },
    ],
    [
      "a start that overflows",
      "diverged",
      /starting weights/,
      { data: even, run: at(0.1, 100, { init: 1e200 }) },
    ],
    ["too few epochs", "slow", /needs [\d,]+ epochs/, { data: london, run: at(0.02, 100) }],
    [
      "a tiny rate, still behind the naive guess",
      "slow",
      /^Not there yet/,
      { data: even, run: at(1e-6, 100) },
    ],
    [
      "a tiny rate on mini-batches",
      "slow",
      /^Not there yet/,
      { data: even, run: at(1e-6, 100, { batch: 40 }) },
    ],
    ["raw features of like size", "slow", /needs/, { data: even, problem: raw, run: at(0.5, 3) }],
    [
      "momentum's ripples",
      "slow",
      /^Not there yet/,
      { data: even, run: at(0.3, 30, { optimizer: "momentum" }) },
    ],
    ["a rate that decays too soon", "slow", /^Not there yet/, { data: even, run: fading }],
    [
      "Adagrad at too low a rate",
      "slow",
      /^Not there yet/,
      { data: even, run: at(0.01, 1000, { optimizer: "adagrad" }) },
    ],
    [
      "features of unlike size",
      "crawling",
      /condition number is [\d,]{7,}, and would be 1\.\d/,
      { data: uneven, problem: raw, run: at(2e-6, 500) },
    ],
    [
      "features of unlike size, on mini-batches",
      "crawling",
      /scales differ/,
      { data: uneven, problem: raw, run: at(2e-7, 200, { batch: 40 }) },
    ],
    [
      "large stochastic steps",
      "bouncing",
      /mini-batch noise/,
      { data: even, run: at(0.1, 60, { batch: 1 }) },
    ],
    [
      "the same, unshuffled",
      "bouncing",
      /mini-batch noise/,
      { data: even, run: at(0.1, 60, { batch: 1, shuffle: false }) },
    ],
    [
      "RMSProp's fixed stride",
      "bouncing",
      /overshoots/,
      { data: even, run: at(0.5, 500, { optimizer: "rmsprop" }) },
    ],
    [
      "a huge rate on the absolute loss",
      "bouncing",
      /overshoots/,
      { data: even, objective: { loss: "absolute" }, run: at(50, 500) },
    ],
  ])("%s: %s", (_, kind, sentence, given) => {
    expect(cardFor(given)).toMatchObject({ kind, sentence: expect.stringMatching(sentence) });
    expect(cardOf(remedied(trained(given))).kind).toBe("converged");
  });
});

test.each<[string, Case]>([
  ["the first screen's gradient descent", { data: london, run: {} }],
  ["the first screen's Adagrad", { data: london, run: { optimizer: "adagrad" } }],
  ["a perfect fit", { data: exact, run: {} }],
  ["Huber loss, judged by its own best", { data: even, objective: { loss: "huber" }, run: at(0.5, 500) }],
  [
    "raw features, given long enough",
    { data: seattle, problem: { ...SEATTLE_LINE, ...raw }, run: at(0.005, 3000) },
  ],
  ["Adagrad after a spike", { data: even, run: at(1000, 200, { optimizer: "adagrad" }) }],
])("%s has converged", (_, given) => {
  expect(cardFor(given)).toMatchObject({ kind: "converged", remedy: null });
});

test("a loss of exactly 0 is called a perfect fit, not a share of 0", async () => {
  const data = await tableOf({ x: [-1, 1, -1, 1], y: [1, 3, 1, 3] });
  const { sentence } = cardFor({
    data,
    problem: { target: "y", positive: null, holdout: 0 },
    run: at(0.5, 5),
  });
  expect(sentence).toBe("Converged: loss 0, as good as a perfect fit.");
});

test("single rows at a full batch's rate diverge; a lower rate leaves only their noise", () => {
  const given = { data: even, run: at(0.5, 50, { batch: 1 }) };
  const calmed = remedied(trained(given));
  const kinds = [trained(given), calmed, remedied(calmed)].map((each) => cardOf(each).kind);
  expect(kinds).toEqual(["diverged", "bouncing", "converged"]);
});

test("the epochs needed are exact", () => {
  const kindAfter = (epochs: number) => cardFor({ data: london, run: at(0.02, epochs) }).kind;
  const { needed } = cardFor({ data: london, run: at(0.02, 100) }).figures;
  expect([kindAfter(needed - 1), kindAfter(needed)]).toEqual(["slow", "converged"]);
});

test("a tiny rate is blamed before the scales are", () => {
  expect(cardFor({ data: uneven, problem: raw, run: at(1e-12, 100) }).kind).toBe("slow");
});

test.each([true, false])("what standardising would give is what it does give (intercept %s)", (intercept) => {
  const [before, after] = [raw, {}].map((scaling) => taskOf(uneven, { ...scaling, intercept }, { l2: 0.1 }));
  expectClose(finish(before.curvature.conditions()).ifStandardised, after.curvature.condition);
});
