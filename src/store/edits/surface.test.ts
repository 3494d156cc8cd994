import { expect, test, vi } from "vitest";
import { restore, serialise } from "../../experiment/project";
import { sampleProject } from "../../experiment/samples";
import { SURFACES } from "../../experiment/surfaces";
import { testBrowser } from "../testing/browser";

async function open(id) {
  const tab = await testBrowser([3, 0, 1]).openTab();
  await tab.library.openSample(id);
  tab.trainer.start();
  async function settled() {
    await Promise.resolve();
    await vi.waitUntil(tab.trainer.isSettled, { interval: 2, timeout: 20_000 });
  }
  async function change(surface) {
    await tab.problemEdits.enqueue({ setup: (was) => ({ ...was, surface: { ...was.surface, ...surface } }) });
    await settled();
  }
  await settled();
  return { ...tab, settled, change, experiment: () => tab.owner.edition.experiment };
}

test("a new formula keeps a shipped race's runs, and is one step to undo", async () => {
  const tab = await open("wells");
  await tab.change({ formula: "x^2 + y^2 - 7" });
  expect(tab.experiment().runs).toEqual(SURFACES.wells.experiment.runs);
  expect(tab.results.latest("best").loss).toBeCloseTo(-7, 9);
  await tab.problemEdits.undo();
  expect(tab.experiment()).toEqual(SURFACES.wells.experiment);
});

test("suggested rates follow the formula, and starts outlast one that has no value", async () => {
  const tab = await open("own");
  await tab.change({ formula: "sqrt(x - 100)" });
  await tab.change({ formula: "1000 * (x^2 + y^2)" });
  expect(tab.results.latest("curve", 0).diagnosis.kind).toBe("lowest");
  expect(tab.experiment().runs[0].init).toEqual(SURFACES.own.experiment.runs[0].init);
});

test.each(["abs(x) + abs(y)", "abs(x - y) + abs(x + y)"])(
  "the creases of %s do not stall a suggested rate",
  async (formula) => {
    const tab = await open("own");
    await tab.change({ formula });
    expect(tab.results.latest("curve", 0).final).toBeLessThan(0.2);
  },
);

test("a start that a new frame leaves out moves into it", async () => {
  const tab = await open("bowl");
  await tab.change({ frame: { x: [0, 10], y: [0, 10] } });
  expect(tab.experiment().runs.map(({ init }) => init)).toEqual([
    [1.5, 8.5],
    [2.5, 2],
  ]);
});

test("a new run sets out with the first", async () => {
  const tab = await open("saddle");
  tab.runEdits.addRun();
  const [first, , added] = tab.experiment().runs;
  expect(added.init).toEqual(first.init);
});

test("a pin brings its formula back, and all of it survives a visit to data and a reload", async () => {
  const tab = await open("wells");
  tab.pinEdits.pinRun(0);
  await tab.change({ formula: "x * y" });
  await tab.library.openSample("seattle");
  await tab.library.openSample("wells");
  const { owner, pinEdits } = await tab.reload();
  expect(owner.edition.experiment.surface.formula).toBe("x * y");
  await pinEdits.restorePin(owner.edition.pins[0]);
  expect(owner.edition.experiment).toEqual(SURFACES.wells.experiment);
});

test("stored work cannot mix a surface with data", () => {
  const [surface, data] = ["bowl", "seattle"].map(sampleProject);
  expect(restore(serialise(surface), "It")).toEqual(surface);
  for (const mixed of [
    { ...surface, source: data.source },
    { ...data, source: surface.source },
  ])
    expect(() => restore(serialise(mixed), "It")).toThrow("damaged");
});
