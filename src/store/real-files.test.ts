import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test, vi } from "vitest";
import { setupOf } from "../experiment/schema";
import { DATA } from "../problem/testing/datasets";
import { withRole } from "./opening/joining";
import { testBrowser } from "./testing/browser";

const fileAt = (path) => new File([readFileSync(join(DATA, path))], basename(path));
const filesAt = (path) =>
  path.includes(".")
    ? [fileAt(path)]
    : readdirSync(join(DATA, path)).map((name) => fileAt(`${path}/${name}`));

/** Accepts the preview, and waits for all that the first screen shows. */
async function trainedIn({ previewer, trainer, results, owner }) {
  await previewer.accept();
  trainer.start();
  await vi.waitUntil(trainer.isSettled, { interval: 5, timeout: 50_000 });
  expect(Object.values(results.useResults.getState()).flatMap(({ error }) => error ?? [])).toEqual([]);
  for (const { id } of owner.edition.experiment.runs) {
    const { status, start, final } = results.latest("curve", id);
    expect([status, final < start]).toEqual(["finished", true]);
  }
  return results.latest("overview");
}

async function previewing(path) {
  const tab = await testBrowser().openTab();
  await tab.previewer.open(filesAt(path));
  return tab;
}

describe.skipIf(!DATA)("real files, opened as in the page", () => {
  // One of each kind. The tests of fit go through them all.
  test.each([
    "uci-energy-efficiency.xlsx",
    "defra-aurn-status-columns.csv",
    "taiwan-epa-hsinchu-2019.csv",
    "nist-filip.csv",
  ])("%s trains with no setting changed", async (name) => {
    const tab = await previewing(`wild/${name}`);
    await trainedIn(tab);
    expect(await tab.names()).toEqual([name]);
  });

  test("House Prices, with no settings, gives 1,459 predictions, none below the cheapest sale", async () => {
    const tab = await previewing("wild/house-prices");
    await trainedIn(tab);
    const { experiment } = tab.owner.edition;
    const runs = experiment.runs.map((run) => ({ ...tab.trainer.refOf(run), name: `Run ${run.id}` }));
    const params = { kind: "submission", setup: setupOf(experiment), runs };
    const file = await tab.owner.dataShown.engine.job("exported", params);
    const [header, ...rows] = Papa.parse(await file.text(), { skipEmptyLines: true }).data;
    expect([header, rows.length, rows[0][0]]).toEqual([["Id", "SalePrice"], 1459, "1461"]);
    expect(rows.filter(([, price]) => !(Number(price) >= 34_900))).toEqual([]);
  });

  test("a later year of weather can be made the test set", async () => {
    const tab = await previewing("cases/seattle-2012-2014.csv");
    expect(tab.preview().data.summary.rowCount).toBe(1096);
    await tab.previewer.open(filesAt("cases/seattle-2015.csv"));
    await tab.previewer.rearrange((open) => withRole(open, "seattle-2015.csv", "test"));
    expect((await trainedIn(tab)).counts.test).toBe(365);
  });
});
