import { expect, test, vi } from "vitest";
import { testBrowser } from "../testing/browser";

/** Seattle, in a tab whose worker's replies overtake each other. */
async function seattle() {
  const tab = await testBrowser([5, 0, 2]).openTab();
  await tab.library.openSample("seattle");
  tab.trainer.start();
  const settled = () => vi.waitUntil(tab.trainer.isSettled, { interval: 2, timeout: 20_000 });
  const experiment = () => tab.owner.edition.experiment;
  await settled();
  return {
    ...tab,
    ...tab.problemEdits,
    ...tab.runEdits,
    ...tab.pinEdits,
    experiment,
    steps: () => tab.owner.useProject.getState().history.at,
    async settled() {
      // New settings are asked for in a microtask.
      await Promise.resolve();
      await settled();
    },
  };
}

const changes = [{ scaling: "none" }, { degree: 2 }];

test.each([[changes], [changes.toReversed()]])("two quick changes lose neither (%#)", async (quick) => {
  const tab = await seattle();
  await Promise.all(quick.map((change) => tab.editProblem(change)));
  expect(tab.experiment().problem).toMatchObject({ degree: 2, scaling: "none" });
});

test("a remedy for one run and a change of model that is under way are both made", async () => {
  const tab = await seattle();
  await Promise.all([tab.editProblem({ degree: 2 }), tab.applyChange({ run: { batch: 8 } }, 0, "Applied.")]);
  expect(tab.experiment()).toMatchObject({ problem: { degree: 2 }, runs: [{ batch: 8 }, { batch: "full" }] });
});

test("a rate that is typed while a change is under way is kept", async () => {
  const tab = await seattle();
  const changing = tab.editProblem({ scaling: "none" });
  tab.setRate(0, 0.0123);
  await changing;
  expect(tab.experiment()).toMatchObject({
    problem: { scaling: "none" },
    runs: [{ stages: [{ rate: 0.0123 }] }, {}],
  });
});

test("a run that is added just after a change suits the new task, not the one still on screen", async () => {
  const tab = await seattle();
  await tab.editObjective({ l2: 1e4 });
  tab.addRun();
  await vi.waitUntil(() => tab.experiment().runs.length === 3);
  expect(tab.experiment().runs[2].stages[0].rate).toBeLessThan(1e-4);
});

test("a double click on Standardise changes nothing", async () => {
  const tab = await seattle();
  await Promise.all([tab.editProblem({ scaling: "none" }), tab.editProblem({ scaling: "standard" })]);
  expect(tab.steps()).toBe(0);
});

test("a drag of L2 is one step to undo, even if its end comes after the pointer lets go", async () => {
  const tab = await seattle();
  tab.owner.beginDrag();
  await tab.editObjective({ l2: 1 });
  const last = tab.editObjective({ l2: 100 });
  tab.owner.endDrag();
  await last;
  expect([tab.steps(), tab.experiment().objective.l2]).toEqual([1, 100]);
  expect(tab.rate()).toBeLessThan(0.01);
});

test("undo calls off a change that is under way, and only that", async () => {
  const tab = await seattle();
  await tab.editObjective({ l2: 1 });
  await Promise.all([tab.editProblem({ degree: 2 }), tab.undo(), tab.editProblem({ seed: 5 })]);
  expect(tab.experiment()).toMatchObject({ objective: { l2: 1 }, problem: { degree: 1, seed: 5 } });
});

test("a change that is under way is not made on other work", async () => {
  const tab = await seattle();
  await tab.editObjective({ l2: 1 });
  await Promise.all([tab.editProblem({ degree: 2 }), tab.owner.undo()]);
  expect(tab.experiment()).toMatchObject({ objective: { l2: 0 }, problem: { degree: 1 } });
});

test("a tuned rate is stored without a step to undo, and is tuned again on another problem", async () => {
  const tab = await seattle();
  tab.setRate(0, "auto");
  await tab.settled();
  const { tunedRate } = tab.experiment().runs[0];
  expect([tunedRate, tab.steps()]).toEqual([expect.any(Number), 1]);
  await tab.editObjective({ reduction: "sum" });
  await tab.settled();
  expect(tab.experiment().runs[0].tunedRate).toBeLessThan(tunedRate / 10);
  await tab.owner.undo();
  expect(tab.experiment().runs[0].tunedRate).toBe(tunedRate);
});

test.each(["auto", 0.01234])("restoring a pin at rate %s adds no run, however often", async (rate) => {
  const tab = await seattle();
  tab.setRate(0, rate);
  await tab.settled();
  tab.pinRun(0);
  const { runs } = tab.experiment();
  for (const change of [{ scaling: "none" }, { degree: 3 }, { trainingSize: 9 }, {}]) {
    await tab.editProblem(change);
    await tab.settled();
    await tab.restorePin(tab.owner.edition.pins[0]);
    expect(tab.experiment().runs).toMatchObject([runs[0], { optimizer: "adagrad" }]);
  }
});

test("a pin's run comes back beside one whose rate was changed by hand", async () => {
  const tab = await seattle();
  tab.pinRun(0);
  tab.setRate(0, 0.01);
  await tab.restorePin(tab.owner.edition.pins[0]);
  expect(tab.experiment().runs.map(({ stages }) => stages[0].rate)).toEqual([0.01, 1, 0.005]);
});

test("a result is pinned once, even after a reload", async () => {
  const tab = await seattle();
  await tab.editProblem({ leaveOut: [{ from: 1, to: 2 }] });
  await tab.settled();
  for (const pin of [() => tab.pinRun(0), tab.pinOptimum, () => tab.pinRun(0), tab.pinOptimum]) pin();
  await tab.autosaver.whenSaved();
  const again = await tab.reload();
  again.pinEdits.pinSolution(tab.results.latest("overview").optimum, "Baseline");
  expect(again.owner.edition.pins.map(({ label }) => label)).toEqual(["Batch GD", "Least squares"]);
});
