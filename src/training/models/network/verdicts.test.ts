import { expect, test } from "vitest";
import { finish } from "../../../math/work";
import { noise, tableOf } from "../../../problem/testing/datasets";
import { arrivalOf } from "../../arrival";
import { diagnose } from "../../diagnosis/diagnose";
import { at, taskOf, trained } from "../../testing/tasks";

const NETWORK = { kind: "network", hidden: [8] };
const [a, b, error] = [1, 2, 3].map((seed) => noise(400, seed));
const bent = await tableOf({ a, b, y: a.map((value, k) => 4 * Math.abs(value) + 2 * b[k] + error[k] / 2) });
const task = taskOf(bent, { target: "y" }, {}, NETWORK);
const adam = (rate, epochs, rest = {}) => at(rate, epochs, { optimizer: "adam", batch: 32, ...rest });

test.each([
  ["diverged", at(50, 100)],
  ["alike", adam(0.01, 20, { init: 0 })],
  ["alike", adam(0.01, 20, { init: 0.3 })],
  ["dead-units", adam(5, 40)],
  ["stalled", adam(1e-7, 20)],
  ["improving", adam(0.002, 10)],
])("%s, and its remedy lowers the loss", (expected, run) => {
  const trace = trained(task, run);
  const { verdict, sentence, remedy } = finish(diagnose(trace));
  expect(verdict).toBe(expected);
  expect(sentence).not.toMatch(/best|limit|most this|NaN|–/);
  expect(trained(task, { ...run, ...remedy.run }).losses.at(-1)).toBeLessThan(0.9 * trace.losses.at(-1));
});

test("a run that levels off is compared with the linear model, whose loss is the finish line", () => {
  const trace = trained(task, adam(0.02, 600, { batch: 64 }));
  expect(finish(diagnose(trace))).toMatchObject({
    verdict: "level",
    sentence: expect.stringMatching(/validation RMSE is 0\.\d+, against the linear model’s 1\./),
  });
  const { goal, line, epoch } = finish(arrivalOf(trace));
  expect([goal, line]).toEqual(["linear", task.reference.loss]);
  expect(trace.losses[epoch - 1]).toBeGreaterThan(line);
});

test("a wide network on a few examples overfits", () => {
  const few = taskOf(bent, { target: "y", trainingSize: 20 }, {}, { kind: "network", hidden: [64, 64] });
  expect(finish(diagnose(trained(few, adam(0.01, 400)))).verdict).toBe("overfitting");
});

test("a rate that throws a bounded network off is called too high, and one that works is left alone", () => {
  const bounded = taskOf(
    bent,
    { target: "y", positive: { above: 2 } },
    {},
    { ...NETWORK, activation: "tanh" },
  );
  const wild = at(5000, 40, { batch: 8 });
  const { verdict, remedy } = finish(diagnose(trained(bounded, wild)));
  expect(verdict).toBe("bouncing");
  expect(trained(bounded, { ...wild, ...remedy.run }).losses.at(-1)).toBeLessThan(bounded.reference.loss);
  expect(finish(diagnose(trained(bounded, adam(0.05, 4))))).toMatchObject({
    verdict: "improving",
    remedy: { label: "Run 20 epochs" },
  });
});
