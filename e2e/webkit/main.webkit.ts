import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { workbook } from "../../src/data/unpack/testing/pack";
import { houseRows } from "../files";
import { erraticRun } from "../same-numbers";
import { test } from "./driver";

const RATE = "Rate of Adagrad";

/** Waits until the browser has stored every one of the texts. */
const saved = (webkit, ...texts: string[]) =>
  expect(async () => {
    const stored = await webkit.run(`return new Promise((done) => {
      indexedDB.open("downhill").onsuccess = ({ target: { result: db } }) => {
        db.transaction("projects").objectStore("projects").getAll().onsuccess = ({ target }) => {
          db.close();
          done(JSON.stringify(target.result));
        };
      };
    })`);
    for (const text of texts) expect(stored).toContain(text);
  }).toPass({ timeout: 15_000 });

test("the first screen trains, and follows a change of rate", async ({ webkit }) => {
  await webkit.open();
  await webkit.expect("Runs").toContain("Epoch 673");
  await webkit.type("Rate of Batch GD", "0.1");
  await webkit.expect("Runs").toContain("Diverged");
});

test("a link gives the numbers that fit does", async ({ webkit }) => {
  const { address, scores } = await erraticRun();
  await webkit.open(address);
  for (const score of scores) await webkit.expect("Runs").toContain(score);
});

test("own data is back after a reload in a private window", async ({ webkit }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(
    `${outputDir}/houses.xlsx`,
    workbook({ Sales: [["area", "rooms", "place", "price"], ...houseRows] }),
  );
  await webkit.open();
  await webkit.expect("Runs").toContain("Epoch 673");
  await webkit.keys("Open CSV files", `${outputDir}/houses.xlsx`);
  await webkit.click("Use this data");
  await webkit.expect("Problem").toContain("Predict price");
  await webkit.type(RATE, "12345");
  await saved(webkit, "12345");
  await webkit.send("refresh", {});
  await webkit.expect("Problem").toContain("Predict price");
  await webkit.expect(RATE).toBe("12345");
});

test("after Back, two tabs do not overwrite each other", async ({ webkit }) => {
  await webkit.open();
  await webkit.type(RATE, "0.111");
  await saved(webkit, "0.111");
  const first = await webkit.send("window");
  await webkit.open("icon.svg");
  await webkit.send("back", {});
  await webkit.expect(RATE).toBe("0.111");
  const { handle } = await webkit.send("window/new", { type: "tab" });
  await webkit.send("window", { handle });
  await webkit.open();
  await webkit.expect(RATE).toBe("0.111");
  await webkit.type(RATE, "0.222");
  await saved(webkit, "0.222");
  await webkit.send("window", { handle: first });
  await webkit.type(RATE, "0.333");
  await saved(webkit, "0.222", "0.333");
});
