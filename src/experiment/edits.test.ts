import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { totalEpochs } from "../training/run-settings";
import { rateAfter } from "../training/schedule";
import { describePin } from "./describe-pin";
import { changeProblem } from "./edit-problem";
import { splitAt } from "./edit-runs";
import { SAMPLES } from "./samples";
import { unlike } from "./unlike";

const { problem: london, objective } = SAMPLES.london.experiment;
const table = { ...london, forecast: null, target: "y", features: ["a", "b", "c"] };

describe("another target, and back", () => {
  test("swaps places in a table", () => {
    const there = changeProblem(table, { target: "b" });
    expect(there.features).toEqual(["a", "y", "c"]);
    expect(changeProblem(there, { target: "y" })).toEqual(table);
  });

  test.each([
    [{ ...table, derived: [{ kind: "square", column: "b" }] }, "b"],
    [{ ...london, features: ["pm25"] }, "no2"],
  ])("brings back what the first had (%#)", (first, target) => {
    const there = changeProblem(first, { target });
    expect(changeProblem(there, { target: first.target }, [first])).toEqual(first);
  });
});

test("a new stage changes no rate of the run, before or after it", () => {
  const stage = fc.record({ rate: fc.constantFrom(0.1, 0.02, 3), epochs: fc.integer({ min: 1, max: 9 }) });
  const property = fc.property(fc.array(stage, { minLength: 1, maxLength: 4 }), fc.nat(), (stages, at) => {
    const total = totalEpochs(stages);
    const { stages: split, index } = splitAt(stages, at % total);
    const rates = (all) => Array.from({ length: totalEpochs(all) }, (_, epoch) => rateAfter(all, epoch));
    expect(rates(split)).toEqual(rates(stages));
    expect(totalEpochs(split.slice(0, index))).toBe(at % total);
  });
  fc.assert(property, { seed: 3 });
});

test("pins that differ are described differently", () => {
  const without = (name) => ({ ...london, features: london.features.filter((each) => each !== name) });
  const problems = [london, without("so2"), without("nox")];
  const described = (problem, change = {}) =>
    describePin({ setup: { problem, objective: { ...objective, ...change } }, run: null }, problems, null);
  expect(described(problems[1])).toContain("8 features, without so2");
  expect(described(problems[2])).toContain("8 features, without nox");
  expect(described(london, { loss: "huber", delta: 5 })).toContain("Huber δ 5");
  expect(described({ ...london, seed: 4 })).toContain("seed 4");
});

test("a name that is taken gets the lowest free number, within the length allowed", () => {
  expect(unlike("GD branch", ["GD"], 60)).toBe("GD branch");
  expect(unlike("GD branch", ["GD branch", "GD branch 2"], 60)).toBe("GD branch 3");
  expect(unlike("abcde", ["abcde"], 5)).toBe("abc 2");
});

test("a new stage carries on its parent's decay", () => {
  const exponential = [{ rate: 1, epochs: 20, decay: { kind: "exponential", factor: 0.9 } }];
  expect(rateAfter(splitAt(exponential, 5).stages, 19)).toBeCloseTo(rateAfter(exponential, 19), 4);
  const cosine = [{ rate: 1, epochs: 20, decay: { kind: "cosine", floor: 0.1, period: 20 } }];
  expect(rateAfter(splitAt(cosine, 5).stages, 20)).toBeCloseTo(0.1, 9);
});

test("step decay drops at the same epochs, wherever and however often its stage is split", () => {
  const whole = [{ rate: 1, epochs: 20, decay: { kind: "step", every: 6, factor: 0.5 } }];
  const ratesOf = (stages) => Array.from({ length: 20 }, (_, done) => rateAfter(stages, done));
  for (let at = 1; at < 19; at++)
    for (let again = at; again < 20; again++)
      expect(ratesOf(splitAt(splitAt(whole, at).stages, again).stages)).toEqual(ratesOf(whole));
});
