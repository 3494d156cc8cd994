import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { type App, expect, file, test } from "./app";
import { linkOfText } from "./links";

test("a damaged, oversized or newer link is explained and overwrites nothing", async ({ app, page }) => {
  await app.open();
  await app.type(app.rate("Adagrad"), "0.333");
  await app.saved("0.333");
  const stored = await app.stored();
  for (const [address, message] of [
    [(await app.link()).slice(0, -12), "damaged"],
    [linkOfText(" ".repeat(9e6)), "too large"],
    [linkOfText('{"format":"downhill","version":4}'), "newer version"],
  ]) {
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(app.rate("Adagrad")).toHaveValue("0.333");
  }
  expect(await app.stored()).toEqual(stored);
});

const plant = (app: App, record: object, data?: string) =>
  app.page.evaluate(
    ([saved, text]) =>
      new Promise((done) => {
        const opening = indexedDB.open("downhill");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction(["projects", "files"], "readwrite");
          transaction.objectStore("projects").put(saved);
          if (text) transaction.objectStore("files").put(new Blob([text]), saved.needs[0]);
          transaction.oncomplete = done;
        };
      }),
    [record, data] as [{ needs: string[] }, string | undefined],
  );

test("saved work from a newer version is explained and left as it is @cold", async ({ app, page }) => {
  await app.open();
  const json = '{"format":"downhill","version":99}';
  await plant(app, { id: "future", savedAt: 1, title: "London PM2.5", sample: "london", needs: [], json });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("newer version");
  await app.type(app.rate("Adagrad"), "0.321");
  await app.saved("0.321");
  expect((await app.stored()).projects).toContain(json);
});

const fixture = (path: string) => readFileSync(new URL(`fixtures/${path}`, import.meta.url));
const textOf = (path: string) => fixture(path).toString().trim();

async function expectTable(app: App, folder: string) {
  await expect(app.row("Every setting")).toBeVisible();
  await app.settled();
  const cells = await app.table().locator("td:not(.words)").allTextContents();
  expect(cells.join(" ").trim()).toBe(textOf(`${folder}/table.txt`));
}

// Each version comes in by another way. src/experiment/formats.test.ts shows that all ways give the same work.

test("version 1 opens with the same table, as saved work @cold", async ({ app, page }) => {
  await app.open();
  await plant(app, JSON.parse(textOf("v1/saved.json")), fixture("v1/river.csv").toString());
  await page.reload();
  await expectTable(app, "v1");
});

test("version 2 opens with the same table, as an experiment file", async ({ app }) => {
  await app.openEmpty();
  await app.pick(file("river.downhill", fixture("v2/river.downhill")));
  await expectTable(app, "v2");
});

test("version 3 opens with the same table, as a link", async ({ app, page }) => {
  await app.open(`./${textOf("v3/link.txt")}`);
  await page
    .getByLabel("Choose the files for this link")
    .setInputFiles(file("river.csv", fixture("v3/river.csv")));
  await expectTable(app, "v3");
});

test("a surface of version 3 opens with the same table", async ({ app }) => {
  await app.open(`./${textOf("v3/surface/link.txt")}`);
  await expectTable(app, "v3/surface");
});

test("version 1 opens on a file whose decimal mark would be asked about if it were new", async ({
  app,
  page,
}) => {
  const doubtful = file("doubtful.csv", "x;y\n0,5;3\n1,5;1,250\n2,5;12\n3,5;7\n");
  const sha256 = createHash("sha256").update(doubtful.buffer).digest("hex");
  const source = { kind: "files", files: [{ name: doubtful.name, size: doubtful.buffer.length, sha256 }] };
  const experiment = { problem: { target: "y", features: ["x"], forecast: null, holdout: 0 }, runs: [] };
  await app.open(linkOfText(JSON.stringify({ format: "downhill", version: 1, source, experiment })));
  await page.getByLabel("Choose the files for this link").setInputFiles(doubtful);
  await expect(app.problem()).toContainText("could have a decimal mark");
  await expect(app.row("Least squares")).toContainText("10.64");
  await app.pick(doubtful);
  await expect(app.dialog()).toContainText("could have a decimal mark");
  await expect(app.button("Use this data")).toBeDisabled();
});
