import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { App, expect, file, test } from "./app";
import { csv, houseRows, houses, OPEN_TO_ALL } from "./files";

const fragmentOf = (json: string) => `./#s=${deflateSync(json).toString("base64url")}`;

test("an upload and its settings are back after a reload, and in a new tab @main", async ({
  app,
  page,
  context,
}) => {
  await app.open();
  await app.upload(houses);
  await app.type(app.rate("Adagrad"), "12345");
  await app.saved("12345");
  const table = await app.table().innerText();
  await page.reload();
  await app.settled();
  expect(await app.table().innerText()).toBe(table);
  const later = new App(await context.newPage());
  await later.open();
  expect(await later.table().innerText()).toBe(table);
});

test("switching dataset loses neither", async ({ app }) => {
  await app.open();
  await app.type(app.rate("Adagrad"), "0.4");
  await app.upload(houses);
  await app.type(app.rate("Adagrad"), "777");
  await app.menu("Dataset").selectOption("london");
  await expect(app.rate("Adagrad")).toHaveValue("0.4");
  await app.menu("Dataset").selectOption({ label: "houses.csv" });
  await expect(app.rate("Adagrad")).toHaveValue("777");
});

test("two tabs each keep their own work", async ({ app, page, context }) => {
  await app.open();
  await app.type(app.rate("Adagrad"), "0.111");
  await app.saved("0.111");
  const second = new App(await context.newPage());
  await second.open();
  await second.type(second.rate("Adagrad"), "0.222");
  await second.saved("0.222");
  await page.bringToFront();
  await app.type(app.rate("Batch GD"), "0.0123");
  await app.saved("0.0123");
  await page.reload();
  await expect(app.rate("Adagrad")).toHaveValue("0.111");
  await second.page.reload();
  await expect(second.rate("Adagrad")).toHaveValue("0.222");
  await expect(second.rate("Batch GD")).toHaveValue("0.02");
});

test("what is stored can be deleted", async ({ app, page }) => {
  await app.open();
  await app.upload(houses);
  await app.saved("houses.csv");
  await app.menu("Dataset").selectOption("saved");
  await app.button("Delete everything").click();
  await app.button("Delete").click();
  await expect.poll(() => app.stored()).toEqual({ projects: [], files: 0 });
  await page.reload();
  await expect(app.menu("Dataset")).toHaveValue("london");
});

for (const [state, sabotage] of [
  ["unavailable", `indexedDB.open = () => { throw new DOMException("", "SecurityError") }`],
  ["full", `IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") }`],
]) {
  test(`a store that is ${state} is reported, and the app goes on`, async ({ app, page }) => {
    await page.addInitScript(sabotage);
    await app.open();
    await app.upload(houses);
    await expect(page.getByRole("alert")).toContainText(`storage is ${state}`);
    await app.type(app.rate("Batch GD"), "50");
    await expect(app.row("Batch GD")).toContainText("Diverged");
  });
}

test("a copied link gives the same table in a fresh profile", async ({ app, page, context, stranger }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open();
  await app.button("Pin Adagrad").click();
  await app.unfold("Adagrad");
  await app.choose("Start", "Random");
  await app.type(app.box("Epochs"), "7");
  await app.choose("Batch", "Mini-batch");
  await app.button("Share").click();
  await app.button("Copy link").click();
  await expect(app.dialog()).toContainText("Copied");
  const other = await stranger();
  await other.open(await page.evaluate(() => navigator.clipboard.readText()));
  expect(await other.table().innerText()).toBe(await page.locator("table[aria-label=Runs]").innerText());
});

test("a link leaves the recipient's own work alone, even once they change it @main", async ({
  app,
  page,
}) => {
  await app.open();
  await app.type(app.rate("Adagrad"), "0.3");
  const link = await app.link();
  await app.upload(houses);
  await app.saved("houses.csv");
  await page.goto(link);
  await expect(app.rate("Adagrad")).toHaveValue("0.3");
  await app.type(app.rate("Adagrad"), "0.456");
  await app.saved("0.456");
  await app.button("Back to my work").click();
  await expect(app.problem()).toContainText("Predict price");
});

test("a link names the file that it needs, and tells a different one apart", async ({ app, stranger }) => {
  await app.open();
  await app.upload(houses);
  const other = await stranger();
  await other.open(await app.link());
  await expect(other.dialog()).toContainText("houses.csv");
  const chooser = other.page.getByLabel("Choose the files for this link");
  await chooser.setInputFiles(
    file("houses.csv", csv([["area", "rooms", "place", "price"], ...houseRows.slice(1)])),
  );
  await expect(other.dialog()).toContainText("Your houses.csv differs");
  await chooser.setInputFiles({ ...houses, name: "renamed.csv" });
  await expect(other.problem()).toContainText("Predict price");
  await other.settled();
  expect(await other.table().innerText()).toBe(await app.table().innerText());
});

test.describe("a link to downloaded data", () => {
  test.use({ allowed: /data\.example/ });

  test("fetches nothing until the recipient clicks", async ({ app, page, stranger }) => {
    const other = await stranger();
    let requests = 0;
    for (const each of [page, other.page]) {
      await each.route("https://data.example/**", (route) =>
        route.fulfill({ headers: { ...OPEN_TO_ALL, count: String(++requests) }, body: houses.buffer }),
      );
    }
    await app.open();
    await app.menu("Dataset").selectOption("link");
    await app.type(app.box("Address of a CSV file"), "https://data.example/houses.csv");
    await app.accept();
    await other.open(await app.link());
    await expect(other.button("Download from data.example")).toBeVisible();
    expect(requests).toBe(1);
    await other.button("Download from data.example").click();
    await expect(other.problem()).toContainText("Predict price");
  });
});

test("an embed shows only its chosen parts, and saves nothing", async ({ app, page, stranger }) => {
  await app.open();
  await app.button("Share").click();
  await page.getByText("Embed in a course page").click();
  await page.getByLabel("Predictions chart").uncheck();
  const other = await stranger();
  await other.page.route("**/course.html", async (route) =>
    route.fulfill({ contentType: "text/html", body: await app.box("Embed code").inputValue() }),
  );
  await other.page.goto(new URL("course.html", page.url()).href);
  const frame = other.page.frameLocator("iframe");
  await frame.getByLabel("Rate of Batch GD").fill("0.1");
  await expect(frame.getByRole("figure", { name: "Loss" })).toContainText("it diverged");
  await expect(frame.getByRole("figure")).toHaveCount(1);
  await expect(frame.getByRole("button", { name: "Share" })).toHaveCount(0);
  await other.open(page.url());
  await expect(other.rate("Batch GD")).toHaveValue("0.02");
});

test("an experiment file carries settings and data to another profile", async ({ app, stranger }) => {
  await app.open();
  await app.upload(houses);
  await app.type(app.rate("Adagrad"), "4321");
  const table = await app.table().innerText();
  await app.button("Export").click();
  const { name, bytes } = await app.download(app.button("Download: Experiment file"));
  expect(name).toBe("houses.downhill");
  const other = await stranger();
  await other.open(app.page.url());
  await other.pick(file(name, bytes.subarray(0, -40)));
  await expect(other.page.getByRole("alert")).toContainText("damaged");
  await other.pick(file(name, bytes));
  await expect(other.rate("Adagrad")).toHaveValue("4321");
  await other.settled();
  expect(await other.table().innerText()).toBe(table);
});

test("a damaged, oversized or newer link is explained and overwrites nothing", async ({ app, page }) => {
  await app.open();
  await app.type(app.rate("Adagrad"), "0.333");
  await app.saved("0.333");
  const stored = await app.stored();
  for (const [address, message] of [
    [(await app.link()).slice(0, -12), "damaged"],
    [fragmentOf(" ".repeat(9e6)), "too large"],
    [fragmentOf('{"format":"downhill","version":2}'), "newer version"],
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

test("saved work from a newer version is explained and left as it is", async ({ app, page }) => {
  await app.open();
  const json = '{"format":"downhill","version":99}';
  await plant(app, { id: "future", savedAt: 1, title: "London PM2.5", sample: "london", needs: [], json });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("newer version");
  await app.type(app.rate("Adagrad"), "0.321");
  await app.saved("0.321");
  expect((await app.stored()).projects).toContain(json);
});

test.describe("version 1 still opens", () => {
  const fixture = (name: string) => readFileSync(new URL(`fixtures/v1/${name}`, import.meta.url));
  const expectTable = async (app: App) => {
    await expect(app.row("Every setting")).toBeVisible();
    await app.settled();
    expect((await app.table().locator("td:not(.words)").allTextContents()).join(" ").trim()).toBe(
      fixture("table.txt").toString().trim(),
    );
  };

  test("as a link", async ({ app, page }) => {
    await app.open(`./${fixture("link.txt").toString().trim()}`);
    await page
      .getByLabel("Choose the files for this link")
      .setInputFiles(file("river.csv", fixture("river.csv")));
    await expectTable(app);
  });

  test("as an experiment file", async ({ app }) => {
    await app.open();
    await app.pick(file("river.downhill", fixture("river.downhill")));
    await expectTable(app);
  });

  test("on a file whose decimal mark would be asked about if it were new", async ({ app, page }) => {
    const doubtful = file("doubtful.csv", "x;y\n0,5;3\n1,5;1,250\n2,5;12\n3,5;7\n");
    const sha256 = createHash("sha256").update(doubtful.buffer).digest("hex");
    const source = { kind: "files", files: [{ name: doubtful.name, size: doubtful.buffer.length, sha256 }] };
    const experiment = { problem: { target: "y", features: ["x"], forecast: null, holdout: 0 }, runs: [] };
    await app.open(fragmentOf(JSON.stringify({ format: "downhill", version: 1, source, experiment })));
    await page.getByLabel("Choose the files for this link").setInputFiles(doubtful);
    await expect(app.problem()).toContainText("could have a decimal mark");
    await expect(app.row("Least squares")).toContainText("10.64");
    await app.pick(doubtful);
    await expect(app.dialog()).toContainText("could have a decimal mark");
    await expect(app.button("Use this data")).toBeDisabled();
  });

  test("as saved work", async ({ app, page }) => {
    await app.open();
    await plant(app, JSON.parse(fixture("saved.json").toString()), fixture("river.csv").toString());
    await page.reload();
    await expectTable(app);
  });
});

test("work that another tab has changed since it was listed opens as it now is", async ({
  app,
  page,
  context,
}) => {
  await app.open();
  await app.upload(houses);
  await app.seattle();
  const second = new App(await context.newPage());
  await second.open();
  await second.menu("Dataset").selectOption({ label: "houses.csv" });
  await expect(second.problem()).toContainText("Predict price");
  await second.type(second.rate("Adagrad"), "5555");
  await second.saved("5555");
  await second.page.close();
  await page.bringToFront();
  await app.menu("Dataset").selectOption({ label: "houses.csv" });
  await expect(app.rate("Adagrad")).toHaveValue("5555");
});

test("looking round a link does not make it the recipient's work", async ({ app, page }) => {
  await app.open();
  const link = await app.link();
  await app.type(app.rate("Adagrad"), "0.789");
  await app.saved("0.789");
  await page.goto(link);
  await expect(app.rate("Adagrad")).toHaveValue("1");
  await app.tab("Weights");
  await app.open();
  await expect(app.rate("Adagrad")).toHaveValue("0.789");
});
