import { App, expect, test } from "./app";
import { houses } from "./files";

test("an upload is back after a reload and in a new tab, and two tabs each keep their own work @main @cold", async ({
  app,
  page,
  context,
}) => {
  await app.openWith(houses);
  await app.type(app.rate("Adagrad"), "12345");
  await app.saved("12345");
  const [table, untouched] = [await app.table().innerText(), await app.rate("Batch GD").inputValue()];
  await page.reload();
  await app.settled();
  expect(await app.table().innerText()).toBe(table);
  const second = new App(await context.newPage());
  await second.open();
  expect(await second.table().innerText()).toBe(table);

  await second.type(second.rate("Adagrad"), "22222");
  await second.saved("22222");
  await page.bringToFront();
  await app.type(app.rate("Batch GD"), "0.0123");
  await app.saved("0.0123");
  await page.reload();
  await expect(app.rate("Adagrad")).toHaveValue("12345");
  await second.page.reload();
  await expect(second.rate("Adagrad")).toHaveValue("22222");
  await expect(second.rate("Batch GD")).toHaveValue(untouched);
});

test("what is stored can be deleted", async ({ app, page }) => {
  await app.openWith(houses);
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
  test(`a store that is ${state} is reported, and the app goes on @cold`, async ({ app, page }) => {
    await page.addInitScript(sabotage);
    await app.openWith(houses);
    await expect(page.getByRole("alert")).toContainText(`storage is ${state}`);
    await app.type(app.rate("Batch GD"), "50");
    await expect(app.row("Batch GD")).toContainText("Diverged");
  });
}
