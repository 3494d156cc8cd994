import fc from "fast-check";
import { expect, test } from "vitest";
import { zeros } from "../math/matrix";
import { finish } from "../math/work";
import { LONDON, plane, readPaths, SEATTLE, tableOf } from "../problem/testing/datasets";
import { OPTIMIZER_NAMES } from "../training/optimizers";
import {
  at,
  type GivenObjective,
  LOSSES,
  REDUCTIONS,
  SEATTLE_LINE,
  taskOf,
  trained,
  untrained,
} from "../training/testing/tasks";
import { Trace } from "../training/trace";
import { checkLosses } from "./check-code";
import { rescaled } from "./data-changes";
import { readColumns } from "./printed/columns";
import { AS_IT_IS } from "./printings";
import { programOf } from "./program";
import { Rerun } from "./rerun";
import { slipsFor } from "./slips";
import { findingsIn } from "./testing/findings";
import { wordCheck } from "./wording/answer";

const dataset = await tableOf(plane());
const task = taskOf(dataset);
const lossesOf = (rate: number, objective: GivenObjective = {}): number[] => [
  ...trained(taskOf(dataset, {}, objective), at(rate, 400)).losses,
];
const trace = trained(task, at(0.002, 400));
const own = [...trace.losses];

function check(losses: (number | string)[], against: Trace = trace) {
  const result = finish(checkLosses(readColumns(losses.join("\n"))[0], against));
  return { ...result, ...result.figures, found: findingsIn(result) };
}

const printed = (losses: ArrayLike<number>, every: number, decimals: number): string[] =>
  Array.from(losses).flatMap((loss, epoch) =>
    epoch % every ? [] : `epoch ${epoch} loss ${loss.toFixed(decimals)}`,
  );
const halved = lossesOf(0.001);

test.each<[string, (number | string)[], object]>([
  ["in full", own, { kind: "same", found: "", agreedTo: 400, yours: { isSparse: false } }],
  ["rounded", own.map((loss) => loss.toExponential(2)), { kind: "same", parting: null }],
  ["every 50th", own.filter((_, k) => k % 50 === 0), { kind: "same", stride: 50, yours: { isSparse: true } }],
  ["past the run", [...own, 1, 1], { kind: "same", ending: "runEnds" }],
  ["the start alone", [own[0]], { kind: "coarse" }],
  ["after the run", ["epoch 500 loss 3.5", "epoch 600 loss 2.5"], { kind: "afterTheRun" }],
  ["doubled", own.map((loss) => 2 * loss), { kind: "same", found: "doubledLoss" }],
  ["after the update", own.slice(1), { kind: "same", found: "printedAfter" }],
  ["a sum throughout", lossesOf(0.002, { reduction: "sum" }), { kind: "otherSetting", found: "sum" }],
  ["a lone loss", [`epoch 5 loss ${halved[5].toFixed(4)}`], { kind: "fewDigits" }],
  ["the best by the second print", printed(lossesOf(0.3), 50, 4), { kind: "fewDigits" }],
  ["another start", own.map((loss) => loss + 7), { kind: "unexplained", parting: { epoch: 0 } }],
  ["a late change", own.with(30, 1), { kind: "unexplained", parting: { epoch: 30 } }],
  ["a slip that stops matching", halved.with(30, 1), { kind: "unexplained", explaining: null }],
  ["an overflow", [own[0], "inf", "nan"], { kind: "unexplained", overflowsAt: 1 }],
])("losses: %s", (_, losses, facts) => {
  const result = check(losses);
  expect(result).toMatchObject(facts);
  expect(JSON.stringify(wordCheck(result))).not.toMatch(/undefined|NaN/);
});

test("a run is compared beyond where it is paused", () => {
  expect(check(own, untrained(task, at(0.002, 400))).kind).toBe("same");
});

test("a missing 2 is never called right, however it is printed", () => {
  const [rates, strides] = [fc.constantFrom(0.002, 0.05, 0.2), fc.constantFrom(1, 10, 100)];
  fc.assert(
    fc.property(
      rates,
      strides,
      fc.nat(4),
      fc.nat(1),
      fc.boolean(),
      (rate, every, decimals, shift, isBare) => {
        const lines = printed(lossesOf(rate / 2).slice(shift), every, decimals).slice(0, 8);
        const pasted = isBare ? lines.map((line) => line.split(" ")[3]) : lines;
        expect(["same", "otherSetting"]).not.toContain(check(pasted, trained(task, at(rate, 400))).kind);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test("a few digits from another split are not put down to the validation rows", async () => {
  const days = await readPaths(SEATTLE);
  const [ours, ...others] = [0, 115, 138].map((seed) =>
    trained(taskOf(days, { ...SEATTLE_LINE, split: "random", seed }), at(0.1, 600)),
  );
  for (const { losses } of others) {
    const { kind, found } = check(printed(losses, 100, 2).slice(1), ours);
    expect(["unexplained", "fewDigits"], found).toContain(kind);
  }
});

test("an objective that cannot be repeated is refused", () => {
  const settings = { ...task.settings, l1: 0.1 };
  expect(() => check(own, new Trace({ ...task, settings }, trace.run))).toThrow(/does not cover.*L1/);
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
        const lines = printed(trained(theirs, run).losses, stride, decimals).slice(0, count);
        const { kind } = check(lines, trained(ours, run));
        if (batch === "full") expect(["same", "coarse"]).toContain(kind);
        else expect(kind).not.toBe("slip");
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
  const told = theirs.map(({ losses }) => check(printed(losses, 1, 4).slice(1), ours).causes);
  expect(told).toEqual([0.0015, 0.000685].map((rate) => [[{ kind: "rate", figures: [rate] }]]));
});

test("any learning rate is told, to the digits that were typed", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 101, max: 999 }),
      fc.integer({ min: 3, max: 6 }),
      fc.constantFrom(1, 5),
      (digits, places, stride) => {
        const rate = Number(`${digits}e-${places}`);
        const lines = printed(lossesOf(rate).slice(0, 30), stride, 14);
        const { kind, causes } = check(lines, trained(task, at(0.00123456, 400)));
        // A high rate may be at the best loss by its second print, as many others would be.
        if (kind === "slip" || rate < 0.1) expect(causes).toEqual([[{ kind: "rate", figures: [rate] }]]);
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});

test("slips that are the same are given together, and drawn through the losses", () => {
  const result = check(halved.slice(0, 20));
  const { headline, either } = wordCheck(result);
  expect(headline).toBe("A missing 2, or another learning rate");
  expect(either.map(({ mend }) => mend)).toEqual(["g *= 2", "rate = 0.002"]);
  expect([...(result.explaining?.ys ?? [])]).toEqual(
    halved.slice(0, 20).map((loss) => expect.closeTo(loss, 9)),
  );
});

test("a late parting from RMSProp may be no fault at all", () => {
  const bouncy = trained(task, at(0.1, 50, { optimizer: "rmsprop" }));
  expect(check([...bouncy.losses.with(50, 99)], bouncy).kind).toBe("drifted");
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
      .singles.map(([{ finding }]) => `${finding.kind} ${finding.part}`)
      .join();
  expect(namesFor(dataset)).not.toMatch(/noRoot|Accumulator|penalised|memoryReset|allRows|unshuffled/);
  expect(namesFor(dataset, { intercept: false, holdout: 0, scaling: "none" })).not.toMatch(
    /bias|OnAll|unscaled|Deviation/i,
  );
  expect(namesFor(dataset, { positive: { above: 5 } })).not.toMatch(/missing2/);
  expect(namesFor(dataset, {}, {}, { kind: "network", hidden: [3], activation: "relu" })).not.toMatch(
    /inTurn|pooled/,
  );
});
