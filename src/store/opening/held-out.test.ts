import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../data/input-error";
import { table } from "../../data/testing/read-text";
import { zip } from "../../data/unpack/testing/pack";
import { readDataset } from "../../experiment/read-dataset";
import { finish } from "../../math/work";
import { buildProblem } from "../../problem/building/build";
import { settingsFor } from "../../problem/testing/datasets";

const NAMES =
  `data.csv all.csv 2019.csv train.csv train2.csv train_val.csv val.csv eval.csv holdout.csv test.csv blood_test.csv
  d.tra d.tes train/a.csv test/b.csv train/c.csv test/c.csv solution.csv labels.csv`.split(/\s+/);

/** Stretches of one table, which may overlap. Each row has a target of its own. */
const stretch = fc.record({
  from: fc.constantFrom(0, 0, 20, 60, 100, 160),
  count: fc.constantFrom(5, 20, 40, 60, 200),
});
const textOf = ({ from, count }) =>
  table("a,b,c,y", count, (row) => [37, 53, 71, 89].map((step) => (((from + row) * step) % 1009) / 8).join());

test("no scored row is ever a training row, whatever the files are called", async () => {
  let scoredTests = 0;
  const property = fc.asyncProperty(
    fc.dictionary(fc.constantFrom(...NAMES), stretch.map(textOf), { minKeys: 2, maxKeys: 4 }),
    fc.boolean(),
    async (texts, isZipped) => {
      const files = Object.entries(isZipped ? { "all.zip": zip(texts) } : texts).map(
        ([name, text]) => new File([text], name),
      );
      try {
        const dataset = await readDataset(files, {});
        const { sets } = finish(buildProblem(dataset, settingsFor(dataset, { target: "y", forecast: null })));
        const trained = new Set(sets.train.y);
        const scored = [...(sets.validation?.y ?? []), ...(sets.test?.y ?? [])];
        expect(scored.filter((y) => trained.has(y))).toEqual([]);
        scoredTests += Number(sets.test?.y.some(Number.isFinite) ?? false);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
  expect(scoredTests).toBeGreaterThan(50);
}, 60_000);
