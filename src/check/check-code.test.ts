import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { zeros } from "../math/matrix";
import { finish } from "../math/work";
import { LONDON, plane, readPaths, tableOf } from "../problem/testing/datasets";
import { OPTIMIZER_NAMES } from "../training/optimizers";
import {
  at,
  type GivenObjective,
  LOSSES,
  REDUCTIONS,
  taskOf,
  trained,
  untrained,
} from "../training/testing/tasks";
import type { Trace } from "../training/trace";
import { checkLosses } from "./check-code";
import { rescaled } from "./data-changes";
import { readColumns } from "./printed/columns";
import { programOf } from "./program";
import { AS_IT_IS } from "./readings";
import { Rerun } from "./rerun";
import { slipsFor } from "./slips";

const dataset = await tableOf(plane());
const task = taskOf(dataset);
const lossesOf = (rate: number, objective: GivenObjective = {}): number[] => [
  ...trained(taskOf(dataset, {}, objective), at(rate, 400)).losses,
];
const trace = trained(task, at(0.002, 400));
const own = [...trace.losses];

function check(losses: (number | string)[], against: Trace = trace) {
  const result = finish(checkLosses(readColumns(losses.join("\n"))[0], against));
  return { ...result, names: [...result.either, ...result.findings].map(({ name }) => name) };
}

describe("a correct program matches", () => {
  test.each<[string, (number | string)[], number]>([
    ["in full", own, 1],
    ["rounded to decimals", own.map((loss) => loss.toFixed(1)), 1],
    ["rounded to digits", own.map((loss) => loss.toExponential(2)), 1],
    ["in single precision", own.map(Math.fround), 1],
    ["every 50th epoch", own.filter((_, epoch) => epoch % 50 === 0), 50],
  ])("%s", (_, losses, stride) => {
    const { partsAt, yours, detail, tone, names } = check(losses);
    expect([tone, names, partsAt, yours.xs[1]]).toEqual(["right", [], null, stride]);
    expect(detail).toMatch(/up to epoch 400\.$/);
  });

  test("as far as the run goes", () => {
    expect(check([...own, 1, 1])).toMatchObject({
      partsAt: null,
      detail: expect.stringMatching(/rest are not checked/),
    });
  });

  test("beyond where the run is paused", () => {
    expect(check(own, untrained(task, at(0.002, 400)))).toMatchObject({ tone: "right", names: [] });
  });

  test("but its first loss alone proves nothing", () => {
    expect(check([own[0]])).toMatchObject({ tone: "open", headline: "Only the start can be compared" });
    expect(check(["epoch 500 loss 3.5", "epoch 600 loss 2.5"]).headline).toBe("Nothing to compare");
  });
});

const settings = fc.record({
  optimizer: fc.constantFrom(...OPTIMIZER_NAMES),
  loss: fc.constantFrom(...LOSSES),
  reduction: fc.constantFrom(...REDUCTIONS),
  l2: fc.constantFrom(0, 0.1),
  rate: fc.constantFrom(0.0003, 0.002, 0.005),
  decimals: fc.integer({ min: 0, max: 6 }),
  stride: fc.constantFrom(1, 3, 10),
  count: fc.integer({ min: 2, max: 12 }),
});

test("no run is accused, however it is printed, and however its batches are shuffled", () => {
  const batches = fc.constantFrom("full" as const, 1, 8);
  fc.assert(
    fc.property(
      settings,
      batches,
      fc.nat(1000),
      ({ optimizer, rate, decimals, stride, count, ...objective }, batch, order) => {
        const [ours, run] = [taskOf(dataset, {}, objective), at(rate, 120, { optimizer, batch })];
        const { problem } = ours;
        const theirs = {
          ...ours,
          problem: { ...problem, settings: { ...problem.settings, seed: order * 1000 } },
        };
        const { losses } = trained(theirs, run);
        const lines = [...losses.keys()].filter((epoch) => epoch % stride === 0).slice(0, count);
        const { tone } = check(
          lines.map((epoch) => `epoch ${epoch} loss ${losses[epoch].toFixed(decimals)}`),
          trained(ours, run),
        );
        expect(batch === "full" ? ["right"] : ["right", "open"]).toContain(tone);
      },
    ),
    { seed: 1, numRuns: 80 },
  );
}, 60_000);

test("a rate is told on mini-batches too, where many ways of printing nearly fit", async () => {
  const london = taskOf(await readPaths(LONDON));
  const [ours, ...theirs] = [0.001, 0.0015, 0.000685].map((rate) =>
    trained(london, at(rate, 12, { batch: 32 })),
  );
  const told = theirs.map(({ losses }) => {
    const lines = Array.from(losses, (loss, epoch) => `epoch ${epoch}: loss ${loss.toFixed(4)}`);
    return check(lines.slice(1), ours)
      .findings.map(({ sentence }) => sentence)
      .join();
  });
  expect(told).toEqual([
    expect.stringContaining("rate of 0.0015,"),
    expect.stringContaining("rate of 0.000685,"),
  ]);
});

test("any learning rate is told, to the digits that were typed", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 101, max: 999 }),
      fc.integer({ min: 3, max: 6 }),
      fc.constantFrom(1, 5),
      (digits, places, stride) => {
        const rate = Number(`${digits}e-${places}`);
        const lines = lossesOf(rate)
          .slice(0, 30)
          .flatMap((loss, epoch) => (epoch % stride ? [] : `${epoch} ${loss}`));
        const { either, findings } = check(lines, trained(task, at(0.00123456, 400)));
        const told = [...either, ...findings].at(-1)?.sentence;
        // A high rate may be at the best loss by its second print, as many others would be.
        if (told || rate < 0.1) expect(told).toContain(`rate of ${rate},`);
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});

test.each<[string, (number | string)[], number | null, string[]]>([
  ["a printed sum", own.map((loss) => 48 * loss), 0, ["A summed loss"]],
  ["a sum throughout", lossesOf(0.002, { reduction: "sum" }), 0, ["Minimising the sum"]],
  ["the half-mean cost", lossesOf(0.002, { reduction: "half-mean" }), 0, ["Minimising half the mean"]],
  ["a doubled loss", own.map((loss) => 2 * loss), 0, ["A doubled loss"]],
  ["RMSE", own.map((loss) => Math.sqrt(loss).toFixed(4)), 0, ["RMSE for MSE"]],
  ["RMSE every 100th epoch", own.filter((_, epoch) => epoch % 100 === 0).map(Math.sqrt), 0, ["RMSE for MSE"]],
  ["printing after the update", own.slice(1), null, ["Off by one epoch"]],
  ["counting from 1", own.map((loss, k) => `epoch ${k + 1} loss ${loss}`), null, ["Off by one epoch"]],
])("%s is remarked on, and is no fault", (_, losses, partsAt, names) => {
  expect(check(losses)).toMatchObject({ tone: "right", partsAt, names });
});

test("slips that are the same are given together, and drawn through the losses", () => {
  const losses = lossesOf(0.001).slice(0, 20);
  const { headline, either, slip, partsAt } = check(losses);
  expect([headline, partsAt]).toEqual(["A missing 2, or another learning rate", 1]);
  expect(either.map(({ mend }) => mend)).toEqual(["g = X.T @ (2 * (X @ w - y)) / len(y)", "rate = 0.002"]);
  expect([...(slip?.ys ?? [])]).toEqual(losses.map((loss) => expect.closeTo(loss, 9)));
});

test.each<[string, (number | string)[], number, RegExp]>([
  ["another start", own.map((loss) => loss + 7), 0, /At epoch 0.*no cause/],
  [
    "a late change",
    own.map((loss, epoch) => (epoch < 30 ? loss : 1.1 * loss)),
    30,
    /agree until then.*no cause/,
  ],
  ["a slip that stops matching", lossesOf(0.001).with(30, 1), 1, /no cause/],
  ["an overflow", [own[0], "inf", "nan"], 1, /has overflowed.*no cause/],
])("for %s, it says only where the curves part", (_, losses, partsAt, detail) => {
  const result = check(losses);
  expect(result).toMatchObject({
    tone: "open",
    partsAt,
    names: [],
    slip: null,
    detail: expect.stringMatching(detail),
  });
  expect(result.yours.ys.every(Number.isFinite)).toBe(true);
});

test("losses that are at the best by the second print name no rate", () => {
  const lines = lossesOf(0.3).flatMap((loss, epoch) => (epoch % 50 ? [] : `${epoch} ${loss.toFixed(4)}`));
  expect(check(lines)).toMatchObject({ headline: "Too few digits to tell", names: [] });
});

test("a lone loss that a slip would print is not said to fit none", () => {
  expect(check([`epoch 5 loss ${lossesOf(0.001)[5].toFixed(4)}`])).toMatchObject({
    headline: "Too few digits to tell",
    detail: expect.stringMatching(/a missing 2/),
    names: [],
  });
});

test("a late parting from RMSProp may be no fault at all", () => {
  const bouncy = trained(task, at(0.1, 50, { optimizer: "rmsprop" }));
  expect(check([...bouncy.losses.with(50, 99)], bouncy).detail).toMatch(/epoch 50.*rounding alone/);
});

test.each(["full", 8] as const)("losses passed on the way are the run's own, with %s batches", (batch) => {
  const logistic = taskOf(dataset, { positive: { above: 5 } }, { l2: 0.1 });
  const { run, losses } = trained(logistic, at(0.1, 20, { batch }));
  const rerun = new Rerun(programOf(logistic, run));
  for (const epoch of [...losses.keys()].reverse())
    expect(AS_IT_IS.print(finish(rerun.lossAt(epoch, "whole")))).toBeCloseTo(losses[epoch], 14);
});

test("a matrix too large to copy is rescaled as a small one is", () => {
  const { x } = task.problem.sets.train;
  const large = zeros(300_000, x.width);
  large.data.set(x.data);
  const { model } = rescaled(programOf(task, trace.run), (j) => [j, 1 / j]);
  const [inCopy, inBands] = [x, large].map((matrix) => {
    const rows = { order: Int32Array.of(9, 4, 7, 1), from: 1, to: 4 };
    const [weights, outputs, gradient] = [
      Float64Array.of(1, 2, 3, 4),
      new Float64Array(3),
      new Float64Array(4),
    ];
    model.forward(matrix, rows, weights, outputs);
    model.backward(matrix, rows, weights, outputs, gradient);
    return [outputs, gradient];
  });
  expect(inBands).toEqual(inCopy);
});

test("a slip is absent where it has no meaning", () => {
  const namesFor = (...given: Parameters<typeof taskOf>): string =>
    slipsFor(programOf(taskOf(...given), trace.run))
      .singles.map(([{ name }]) => name)
      .join();
  expect(namesFor(dataset)).not.toMatch(/Ada|accumulator|penalised|reset each|[Bb]atch/);
  expect(namesFor(dataset, { intercept: false, holdout: 0, scaling: "none" })).not.toMatch(
    /bias|all rows|Unscaled|deviation/,
  );
  expect(namesFor(dataset, { positive: { above: 5 } })).not.toMatch(/missing 2/);
  expect(namesFor(dataset, {}, {}, { kind: "network", hidden: [3], activation: "relu" })).not.toMatch(
    /one after another|column/,
  );
});
