import { expect, test } from "vitest";
import { finish } from "../../math/work";
import { noise, tableOf } from "../../problem/testing/datasets";
import { arrivalOf } from "../arrival";
import { at, finalLoss } from "../testing/tasks";
import { after, cardOf, experimentOn, remedied, verdictOf } from "./testing/advice";

const NETWORK = { kind: "network", hidden: [8] };
const [a, b, error] = [1, 2, 3].map((seed) => noise(400, seed));
const bent = await tableOf({ a, b, y: a.map((value, k) => 4 * Math.abs(value) + 2 * b[k] + error[k] / 2) });
const trained = (run, { problem, ...rest } = {}) =>
  experimentOn(bent, { problem: { target: "y", ...problem }, model: NETWORK, runs: [run], ...rest });
const lossOf = ({ runs }) => finalLoss(runs[0].trace);
const adam = (rate, epochs, rest = {}) => at(rate, epochs, { optimizer: "adam", batch: 32, ...rest });

test.each([
  ["diverged", at(50, 100)],
  ["alike", adam(0.01, 20, { init: 0 })],
  ["alike", adam(0.01, 20, { init: 0.3 })],
  ["dead-units", adam(5, 40)],
  ["stalled", adam(1e-7, 20)],
  ["improving", adam(0.002, 10)],
])("%s, and its remedy lowers the loss", (expected, run) => {
  const experiment = trained(run);
  const { kind, sentence } = cardOf(experiment);
  expect(kind).toBe(expected);
  expect(sentence).not.toMatch(/best|limit|most this|NaN|–/);
  expect(lossOf(remedied(experiment))).toBeLessThan(0.9 * lossOf(experiment));
});

test("a run may level off, and the linear model's loss is its finish line", () => {
  const experiment = trained(adam(0.02, 600, { batch: 64 }));
  const [{ trace }] = experiment.runs;
  expect(cardOf(experiment)).toMatchObject({ kind: "level", remedy: null });
  const { goal, line, epoch } = finish(arrivalOf(trace));
  expect([goal, line]).toEqual(["linear", trace.task.reference.loss]);
  expect(trace.losses[epoch - 1]).toBeGreaterThan(line);
});

test("the verdict is on the run that validates best, and there is none if all diverge", () => {
  const runs = [at(50, 100), adam(0.02, 50), adam(1e-5, 5)];
  expect(verdictOf(trained({}, { runs }))).toMatchObject({ kind: "better", run: 1 });
  expect(verdictOf(trained(runs[0]))).toBeNull();
});

test("a wide network on a few noisy examples overfits, and is not then told to run longer", async () => {
  const few = experimentOn(await tableOf({ a, b, y: a.map((value, k) => value + error[k]) }), {
    problem: { target: "y", trainingSize: 30 },
    model: { ...NETWORK, hidden: [32, 32] },
    runs: [adam(0.01, 400)],
  });
  const { kind, remedy } = verdictOf(few);
  expect(kind).toBe("overfitting");
  expect(cardOf(after(few, remedy)).remedy?.kind).not.toBe("longer");
});

test("a network flattened by L2 is told so, and is offered the value that Tune finds", () => {
  const flat = trained(adam(0.01, 40), { objective: { l2: 100 } });
  const { l2 } = after(flat, { change: { objective: { l2: "auto" } } }).setup.objective;
  expect(verdictOf(flat)).toMatchObject({ kind: "penalty", remedy: { kind: "l2", value: l2 } });
});

test("a rate that throws a bounded network off is called too high, and one that works is left alone", () => {
  const bounded = { problem: { positive: { above: 2 } }, model: { ...NETWORK, activation: "tanh" } };
  const wild = trained(at(5000, 40, { batch: 8 }), bounded);
  expect(cardOf(wild).kind).toBe("bouncing");
  expect(lossOf(remedied(wild))).toBeLessThan(wild.task.reference.loss);
  expect(cardOf(trained(adam(0.05, 4), bounded))).toMatchObject({
    kind: "improving",
    remedy: { kind: "longer", value: 20 },
  });
});
