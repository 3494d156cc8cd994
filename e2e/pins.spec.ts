import { expect, test } from "./app";

test("a pin is compared on the examples that both held out, and can be renamed and exported", async ({
  app,
}) => {
  await app.openNineHours();
  await app.button("Pin least squares").click();
  await app.button("Edit the problem").click();
  await app.type(app.box("Lags"), "24");
  await expect(app.table()).toContainText(
    "On the 1,023 examples that both held out: RMSE 3.836, against 3.860 for least squares now.",
  );
  await app.type(app.box("Pin name"), "Nine hours");
  await expect(app.row("Pinned Nine hours")).toContainText("Exact");
  await app.button("Export").click();
  const { bytes } = await app.download(app.button("Download: Runs table"));
  expect(bytes.toString()).toMatch(/Nine hours.*3\.99.*Exact.*1,023 examples/);
});

test("restoring a pin overwrites no run, and adds its own only once", async ({ app, page }) => {
  await app.openNineHours();
  await app.button("Pin Batch GD").click();
  await app.type(app.rate("Batch GD"), "0.0123");
  for (let click = 0; click < 2; click++) await app.button("Restore Batch GD").click();
  await expect(app.rate("Batch GD")).toHaveValue("0.0123");
  await expect(app.rate("Batch GD 2")).toHaveValue("0.02");
  await expect(page.getByRole("slider", { name: /^Learning rate/ })).toHaveCount(3);
});
