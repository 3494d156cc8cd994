import { App, expect, test } from "./app";
import { houses } from "./files";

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
  await app.fromGallery("London PM2.5");
  await expect(app.rate("Adagrad")).toHaveValue("0.4");
  await app.fromGallery("houses.csv");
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
  await expect(second.rate("Batch GD")).toHaveValue("0.0021");
});

test("what is stored can be deleted", async ({ app, page }) => {
  await app.open();
  await app.upload(houses);
  await app.saved("houses.csv");
  await app.dataset().click();
  await app.button("Delete everything").click();
  await app.button("Delete").click();
  await expect.poll(() => app.stored()).toEqual({ projects: [], files: 0 });
  await page.reload();
  await expect(app.dataset()).toHaveText("London PM2.5");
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
  await second.fromGallery("houses.csv");
  await expect(second.problem()).toContainText("Predict price");
  await second.type(second.rate("Adagrad"), "5555");
  await second.saved("5555");
  await second.page.close();
  await page.bringToFront();
  await app.fromGallery("houses.csv");
  await expect(app.rate("Adagrad")).toHaveValue("5555");
});
