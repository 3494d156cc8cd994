import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectClose, QUICK } from "../math/testing/close";
import { finish } from "../math/work";
import { LONDON, plane, range, readPaths, tableOf } from "../problem/testing/datasets";
import { OPTIMIZER_NAMES } from "./optimizers";
import { limitFor } from "./run-settings";
import type { Stage } from "./schedule";
import { rateAfter, stagesUpTo } from "./schedule";
import { stabilityLimit } from "./task";
import { TaskDescent } from "./task-descent";
import { at, finalLoss, requestOf, taskOf, trained, untrained } from "./testing/tasks";
import { Trace } from "./trace";

const dataset = await tableOf(plane(30));
const small = taskOf(dataset);
const london = taskOf(await readPaths(LONDON));

describe("schedules are PyTorch's", () => {
  const rates = (stages: Stage[], count: number): number[] =>
    range(count).map((done) => rateAfter(stages, done));

  test.each<[Stage["decay"], number[]]>([
    [{ kind: "step", every: 2, factor: 0.1 }, [1, 1, 0.1, 0.1]],
    [{ kind: "exponential", factor: 0.5 }, [1, 0.5, 0.25, 0.125]],
    [{ kind: "cosine", floor: 0.2 }, [1, 0.6 + 0.2 * Math.SQRT2, 0.6, 0.6 - 0.2 * Math.SQRT2]],
    [{ kind: "cosine", floor: 0, period: 2 }, [1, 0.5, 0, 0.5]],
  ])("%j, counted from the start of its stage", (decay, expected) => {
    const stages = [
      { rate: 7, epochs: 3 },
      { rate: 9, epochs: 0 },
      { rate: 1, epochs: 4, decay },
    ];
    expectClose(rates(stages, 7), [7, 7, 7, ...expected]);
  });
});

describe.each(["gd", "momentum", "nesterov"] as const)("the stability limit of %s", (optimizer) => {
  test.each([
    ["London", london],
    ["a raw, summed, penalised table", taskOf(dataset, { scaling: "none" }, { reduction: "sum", l2: 3 })],
  ])("divides converging from diverging on %s", (_, task) => {
    const limit =
      limitFor(requestOf(task, { optimizer }), stabilityLimit(task), task.moments.train.count) ?? NaN;
    const [below, above] = [0.99, 1.01].map((share) => trained(task, at(share * limit, 4000, { optimizer })));
    expectClose(finalLoss(below), task.train.evaluate(task.reference.weights), 1e-3);
    expect([below.status, above.status]).toEqual(["finished", "diverged"]);
  });
});

test("no limit is claimed for mini-batches, adaptive optimizers or other losses", () => {
  expect(limitFor(requestOf(small, { batch: 5 }), 1, 24)).toBeNull();
  expect(limitFor(requestOf(small, { optimizer: "adam" }), 1, 24)).toBeNull();
  expect(stabilityLimit(taskOf(dataset, {}, { loss: "huber" }))).toBeNull();
});

test("an adaptive run may spike a billionfold and recover", () => {
  const { status, losses } = trained(small, at(1e6, 200, { optimizer: "adagrad" }));
  expect([status, losses[1] > 1e9 * losses[0], losses[200] < losses[0]]).toEqual(["finished", true, true]);
});

test("replaying to an epoch gives exactly a fresh run of that many epochs", () => {
  const stages = [
    { rate: 0.01, epochs: 1050, decay: { kind: "exponential" as const, factor: 0.999 } },
    { rate: 0.02, epochs: 250, decay: { kind: "cosine" as const } },
  ];
  const runs = fc.record({
    optimizer: fc.constantFrom(...OPTIMIZER_NAMES),
    batch: fc.constantFrom("full" as const, 7, 1),
    shuffle: fc.boolean(),
  });
  const property = fc.property(runs, fc.integer({ min: 990, max: 1300 }), (run, epoch) => {
    const whole = trained(small, { ...run, init: "random", stages });
    const fresh = new TaskDescent(small, { ...whole.run, stages: stagesUpTo(whole.run.stages, epoch) });
    finish(fresh.until(epoch));
    expect(finish(whole.replayTo(epoch)).checkpoint()).toEqual(fresh.checkpoint());
    expect(whole.losses[epoch]).toBe(fresh.loss);
  });
  fc.assert(property, { ...QUICK, numRuns: 20 });
});

test("stopping mid-epoch, while another run uses the task, changes nothing", () => {
  const whole = trained(london, at(0.001, 3, { optimizer: "adam", batch: 10 }));
  const [sliced, other] = [new Trace(london, whole.run), untrained(london, at(1e-4, 100, { batch: 3 }))];
  let slices = 0;
  for (; sliced.status === "training"; slices++) {
    sliced.train().next();
    other.train().next();
  }
  expect(slices).toBeGreaterThan(5);
  expect([sliced.losses, sliced.latest]).toEqual([whole.losses, whole.latest]);
});

test("strides of stochastic descent equal single steps, which momentum 0 takes", () => {
  const strides = trained(london, at(1e-4, 2, { batch: 1 }));
  const steps = trained(
    london,
    at(1e-4, 2, { batch: 1, optimizer: "momentum", parameters: { momentum: 0 } }),
  );
  expectClose(strides.losses, steps.losses, 1e-10);
});

test("optimizer memory carries across stages", () => {
  const stages = [
    { rate: 0.1, epochs: 4 },
    { rate: 0.1, epochs: 6 },
  ];
  expect(trained(small, { optimizer: "adam", stages }).losses).toEqual(
    trained(small, at(0.1, 10, { optimizer: "adam" })).losses,
  );
});

test("a million epochs keep every loss and a bounded number of marks", () => {
  const { losses, marks, latest } = trained(small, at(1e-6, 1_000_000));
  expect([losses.length, latest.epoch]).toEqual([1_000_001, 1_000_000]);
  expect(marks.length).toBeLessThan(1500);
});

test("a start must list every weight", () => {
  expect(() => trained(small, { init: [1, 2] })).toThrow(/lists 2 weights, but the model has 4/);
  expect(() => trained(small, { init: [1] })).toThrow(/lists 1 weight, but/);
});

test("a trace that starts from an earlier one equals a fresh one, bit for bit", () => {
  const cases = fc.record({
    optimizer: fc.constantFrom(...OPTIMIZER_NAMES),
    where: fc.constantFrom([small, "full"] as const, [small, 7] as const, [london, "full"] as const),
    paused: fc.integer({ min: 1, max: 1400 }),
    split: fc.integer({ min: 1, max: 1300 }),
    more: fc.nat(300),
  });
  const property = fc.property(cases, ({ optimizer, where: [task, batch], paused, split, more }) => {
    const stages = [{ rate: 0.01, epochs: 1300, decay: { kind: "cosine" as const } }];
    const earlier = untrained(task, { optimizer, batch, stages });
    finish(earlier.train(paused));
    const later = [...stagesUpTo(earlier.run.stages, split), { rate: 0.02, epochs: more }];
    const [resumed, fresh] = [earlier, undefined].map(
      (from) => new Trace(task, { ...earlier.run, stages: later }, from),
    );
    expect(resumed.inherited).toBe(Math.min(split, paused));
    expect(resumed.epoch).toBeGreaterThanOrEqual(0.97 * resumed.inherited);
    for (const trace of [resumed, fresh]) finish(trace.train());
    expect([resumed.losses, resumed.marks]).toEqual([fresh.losses, fresh.marks]);
  });
  fc.assert(property, { ...QUICK, numRuns: 20 });
});

test("nothing is inherited from another task, start or optimizer", () => {
  const earlier = trained(small, at(0.01, 50));
  const { run } = earlier;
  const others = [
    new Trace(taskOf(dataset, {}, { l2: 1 }), run, earlier),
    new Trace(small, { ...run, init: 1 }, earlier),
    new Trace(small, { ...run, optimizer: "adam" }, earlier),
  ];
  expect(others.map(({ epoch }) => epoch)).toEqual([0, 0, 0]);
});
