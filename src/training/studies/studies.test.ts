import { describe, expect, test } from "vitest";
import { expectClose } from "../../math/testing/close";
import { indices } from "../../math/vector";
import { finish } from "../../math/work";
import { predictOne } from "../../problem/model";
import {
  COURSE,
  DATA,
  hour,
  LONDON,
  noise,
  plane,
  range,
  readPaths,
  settingsFor,
  tableOf,
} from "../../problem/testing/datasets";
import { OPTIMIZER_NAMES } from "../optimizers";
import { scoresOf } from "../predict";
import { at, bestOf, taskOf, trained } from "../testing/tasks";
import { CrossValidation, FOLDS } from "./cross-validation";
import { suggestFeatures } from "./suggest";
import { workStep } from "./worked-step";

const { a, b, c, y } = plane(120);
const dataset = await tableOf({ a, b, c, y });
const _awkward = await tableOf({ a, far: a.map((value) => 300 + 50 * value), twin: a, y });

test.each(OPTIMIZER_NAMES)("the worked step of %s adds up, and is the step that was taken", (optimizer) => {
  const trace = trained(taskOf(dataset), at(0.05, 6, { optimizer }));
  const { epoch, lines, effectiveRate } = finish(workStep(trace, 3, 2));
  expect([epoch, lines.at(-1)?.result]).toEqual([4, trace.marks[4].state[2]]);
  expect(effectiveRate === null).toBe(["gd", "momentum", "nesterov"].includes(optimizer));
  const asCode: Record<string, string> = { "−": "-", "·": "*", "²": "**2", "^": "**" };
  for (const { numbers, result } of lines) {
    const code = numbers
      .replace(/[−·²^]/g, (sign) => asCode[sign])
      .replace(/√([\d.]+)/g, "√($1)")
      .replaceAll("√", "Math.sqrt");
    expectClose(new Function(`return ${code}`)(), result, 2e-3);
  }
});

test("cross-validation from moments equals refitting without each block", async () => {
  const settings = { holdout: 0, scaling: "none" } as const;
  let squares = 0;
  for (const fold of range(FOLDS)) {
    const rest = (values: number[]): number[] => values.toSpliced(10 * fold, 10);
    const [intercept, ...weights] = taskOf(await tableOf({ a: rest(a), c: rest(c), y: rest(y) }), settings)
      .reference.weights;
    for (let k = 10 * fold; k < 10 * fold + 10; k++)
      squares += (predictOne({ intercept, weights }, [a[k], c[k]]) - y[k]) ** 2;
  }
  const folds = range(12).map((fold) => indices(120).subarray(10 * fold, 10 * fold + 10));
  const fit = finish(CrossValidation.of(taskOf(dataset, settings).problem.sets.train, folds, true));
  expectClose(finish(fit.rmsesWith([[1, 3]]))[0], Math.sqrt(squares / 120), 1e-8);
  finish(fit.use([3]));
  expectClose(finish(fit.rmsesWith([[1]]))[0], Math.sqrt(squares / 120), 1e-8);
});

describe("suggesting features", () => {
  const junk = noise(120, 50);

  test("takes the useful ones, strongest first", async () => {
    const data = await tableOf({ junk, c, b, a, y });
    const { choice, steps, none } = finish(suggestFeatures(data, settingsFor(data, { features: ["junk"] })));
    expect(choice.features).toEqual(["a", "b", "c"]);
    expect(steps[2].rmse).toBeLessThan(none / 3);
  });

  test.each([null, { lags: 4 }])("never sees a validation answer (forecast %j)", async (forecast) => {
    const holed = b.map((value, k) => (k % 40 === 7 ? "" : value));
    const withAnswers = (answers: number[]) =>
      tableOf({ time: range(120).map(hour), junk, a, holed, y: answers });
    const data = await withAnswers(y);
    const settings = settingsFor(data, { target: "y", features: ["junk"], forecast });
    const suggestion = finish(suggestFeatures(data, settings));
    const held = [settings, { ...settings, ...suggestion.choice }].flatMap((each) => [
      ...(taskOf(data, each).problem.sets.validation?.rows ?? []),
    ]);
    const tampered = await withAnswers(y.map((value, row) => (held.includes(row) ? 1e6 * junk[row] : value)));
    expect(finish(suggestFeatures(tampered, settings))).toEqual(suggestion);
  });

  test("tells of each choice as it is made, and takes the first of two alike", async () => {
    const data = await tableOf({ c, b, a, twin: b, y });
    const told: string[] = [];
    const settings = settingsFor(data, { target: "y", features: ["c", "b", "a", "twin"] });
    finish(
      suggestFeatures(data, settings, ({ steps }) => told.push(steps.map((step) => step.feature).join())),
    );
    expect(told).toEqual(["a", "a,b", "a,b,c"]);
  });

  test.each([null, { lags: 4 }])(
    "with most rows held out, sees none of them (forecast %j)",
    async (forecast) => {
      const long = plane(1000);
      const holed = long.b.map((value, k) => (k % 9 === 7 ? "" : value));
      const withAnswers = (answers: number[]) =>
        tableOf({ time: range(1000).map(hour), a: long.a, holed, y: answers });
      const data = await withAnswers(long.y);
      const settings = settingsFor(data, {
        target: "y",
        features: ["a", "holed"],
        missing: "drop",
        holdout: 0.9,
        forecast,
      });
      const held = new Set(
        [["a"], ["holed"], ["a", "holed"]].flatMap((features) =>
          (forecast ? [1, 2, 4].map((lags) => ({ lags })) : [null]).flatMap((each) => [
            ...(taskOf(data, { ...settings, features, forecast: each }).problem.sets.validation?.rows ?? []),
          ]),
        ),
      );
      const tampered = await withAnswers(
        long.y.map((value, row) => (held.has(row) ? value + 5 * long.c[row] : value)),
      );
      expect(finish(suggestFeatures(tampered, settings))).toEqual(finish(suggestFeatures(data, settings)));
    },
  );

  test("answers on London with a day of lags and 95% held out", async () => {
    const london = await readPaths(LONDON);
    const { steps } = finish(
      suggestFeatures(london, settingsFor(london, { holdout: 0.95, forecast: { lags: 24 } })),
    );
    expect(steps[0].feature).toBe("pm25");
  });

  test("needs enough rows", async () => {
    const data = await tableOf(plane(20));
    expect(() => finish(suggestFeatures(data, settingsFor(data)))).toThrow(/at least 24/);
  });

  test.skipIf(!DATA)("beats all 162 features on the course's test set, which it never sees", async () => {
    const course = await readPaths(...COURSE);
    const settings = settingsFor(course, { holdout: 0 });
    const suggestion = finish(suggestFeatures(course, settings));
    expect(finish(suggestFeatures({ ...course, test: null }, settings))).toEqual(suggestion);
    const task = taskOf(course, { ...settings, ...suggestion.choice }, { loss: "huber" });
    expect(scoresOf(task, task.reference.weights).test?.rmse).toBeLessThan(6.57);
    expect(scoresOf(task, bestOf(task).weights).test?.rmse).toBeLessThan(6.4);
  });
});
