import fc from "fast-check";
import { expect, test } from "vitest";
import { countOutcomes, rocOf } from "./outcomes";

test("a probability at the threshold is a yes, and an unknown answer is not counted", () => {
  const probabilities = Float64Array.of(0.9, 0.5, 0.2, 0.7, 0.1, 0.3, 0.8);
  const actual = Float64Array.of(1, 1, 1, 0, 0, 0, NaN);
  expect(countOutcomes(probabilities, actual, 0.5)).toMatchObject({
    hits: 2,
    misses: 1,
    falseAlarms: 1,
    rejections: 2,
  });
  expect(countOutcomes(probabilities, actual, 0.8)).toMatchObject({
    precision: 1,
    recall: 1 / 3,
    accuracy: 4 / 6,
  });
  expect(countOutcomes(probabilities, actual, 1).precision).toBeNaN();
});

test("the area under the ROC curve is the chance that a yes outranks a no, with ties as halves", () => {
  const example = fc.tuple(fc.integer({ min: 0, max: 8 }), fc.constantFrom(0, 1, NaN));
  const property = fc.property(fc.array(example, { maxLength: 40 }), (examples) => {
    const [noes, yeses] = [0, 1].map((answer) => examples.filter(([, y]) => y === answer).map(([p]) => p));
    const wins = yeses.flatMap((yes) => noes.map((no) => (1 + Math.sign(yes - no)) / 2));
    const roc = rocOf(
      Float64Array.from(examples, ([p]) => p / 8),
      Float64Array.from(examples, ([, y]) => y),
    );
    if (wins.length === 0) expect(roc).toBeNull();
    else expect(roc?.area).toBeCloseTo(wins.reduce((a, b) => a + b) / wins.length, 12);
  });
  fc.assert(property, { seed: 5 });
});
