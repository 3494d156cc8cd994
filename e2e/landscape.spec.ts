import { expect, test } from "./app";

test.beforeEach(({ app }) => app.open());

test("the map zooms, slides and tilts, and Start can be moved on the tilted ground", async ({
  app,
  page,
}) => {
  const map = app.figure("Loss landscape");
  const path = app.curve("path 0", "Loss landscape");
  await expect(map).toContainText("Start: loss");
  await map.locator(".map-area").click({ position: { x: 60, y: 10 } });
  await page.mouse.wheel(0, -60);
  await expect(app.button("Reset the view")).toBeVisible();
  await page.mouse.down();
  await page.mouse.move(0, 0);
  await page.mouse.up();
  await expect(map.locator(".start-handle")).toBeHidden();
  await app.button("Reset the view").click();
  await expect(map.locator(".start-handle")).toBeVisible();

  await app.options("Loss landscape");
  await page.getByRole("checkbox", { name: "Tilt into 3D" }).check();
  await expect(map.locator("canvas")).toBeVisible();
  const before = String(await path.getAttribute("d"));
  await app.button("Turn left").press("Enter");
  await expect(path).not.toHaveAttribute("d", before);
  const ground = () => map.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  // The ground is coarse until the turn has come to rest.
  await expect(async () => {
    await page.emulateMedia({ colorScheme: "light" });
    const light = await ground();
    await page.emulateMedia({ colorScheme: "dark" });
    const saved = String((await app.download(app.button("Save as SVG"))).bytes);
    expect({ isSavedLight: saved.includes(light), isShownLight: (await ground()) === light }).toEqual({
      isSavedLight: true,
      isShownLight: false,
    });
  }).toPass();
  await page.keyboard.press("Escape");
  await app.button(/Start point/).press("ArrowUp");
  await expect(map.getByRole("status")).toContainText("pm25 = ");
  await page.reload();
  await expect(map.locator("canvas")).toBeVisible();
});

test("the timeline steps by updates, with arrows, and β moves the unstable zone", async ({ app, page }) => {
  await app.card("Batch GD").getByRole("combobox").first().selectOption("momentum");
  const card = app.card("Momentum");
  await expect(card).toContainText(/unstable above 0\.00[34]/);
  await card.getByRole("slider", { name: /^β/ }).fill("0.1");
  await expect(card).toContainText(/unstable above 0\.002/);

  await app.type(app.rate("Momentum"), "0.0001");
  await app.unfold("Momentum");
  await app.choose("Batch", "Mini-batch");
  await app.button("Playback options").click();
  await app.choose("Step by", "Updates");
  await page.keyboard.press("Escape");
  await page.getByRole("slider", { name: "Update", exact: true }).fill("2");
  await app.button("Step forward").click();
  await expect(page.getByRole("region", { name: "Timeline" })).toContainText("Update 3 of");
  await expect(app.curve("path 0", "Loss landscape")).toHaveAttribute("d", /^M[^L]+(L[^L]+){3}$/);
  await expect(app.figure("Loss landscape").locator("[data-arrow]")).toHaveCount(3);
  await app.button(/^Pin Momentum/).click();
  await expect(page.getByText("in the middle of an epoch")).toBeVisible();
});
