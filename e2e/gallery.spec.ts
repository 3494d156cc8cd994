import { expect, test } from "./app";

test("the opening race has a winner, and the nine-hour forecast is one click away @main @cold", async ({
  app,
}) => {
  await app.open();
  await expect(app.row("Batch GD")).toContainText("Epoch 673");
  await expect(app.row("Adagrad")).toContainText("Epoch 18");
  const fuller = app.button("Use 9 hours of 9 measurements");
  await expect(fuller).toBeInViewport({ ratio: 1 });
  await fuller.click();
  await expect(app.row("Batch GD")).toContainText(/Converged15\.443\.9303\.993/);
  await expect(app.row("Adagrad")).toContainText(/15\.443\.9303\.994/);
  await expect(fuller).toBeHidden();
  await app.button("Undo").first().click();
  await expect(app.row("Adagrad")).toContainText("Epoch 18");
});

test("the gallery is used by keyboard, and the spiral opens with its network on the stage @cold", async ({
  app,
  page,
}) => {
  await app.open();
  await app.dataset().press("Enter");
  await expect(app.button("London PM2.5")).toBeFocused();
  await expect(app.dialog().locator(".thumbnail:not(:has(path))")).toHaveCount(0);
  for (let k = 0; k < 6; k++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(app.dataset()).toHaveText("Spiral");
  await expect(app.dataset()).toBeFocused();
  await expect(app.row("Adam, batch 8")).toContainText(/100(\.0)?%/);
  await expect(app.figure("Network")).toBeInViewport({ ratio: 1 });
  await app.figure("Network").locator('[data-unit="1.3"]').click();
  await expect(app.figure("What unit 1.3 gives")).toBeVisible();
  await expect(app.figure("Network")).toHaveCount(1);
  await app.tab("Landscape");
  await expect(app.figure("Loss landscape").locator(".layers")).toBeVisible();
});
