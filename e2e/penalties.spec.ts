import { expect, test } from "./app";

test("a tuned L1 is the curve’s best, is kept, and is tuned again for another problem", async ({
  app,
  stranger,
}) => {
  await app.openNineHours();
  await app.button("Edit the problem").click();
  await app.button("Tune L1").click();
  const box = app.box("L1 penalty");
  await expect(box).not.toHaveValue("0");
  const tuned = await box.inputValue();
  await app.tab("Models");
  await expect(app.figure("RMSE against L1")).toContainText(`best: ${tuned}`);
  await expect(app.figure("Weights against L1").locator("[data-series]").first()).toBeAttached();
  await app.tab("Weights");
  await expect(app.page.getByText(/of 81 weights are exactly 0/)).toBeVisible();

  await app.type(app.box("Training examples"), "100");
  await expect(box).not.toHaveValue(tuned);
  const again = await box.inputValue();
  const other = await stranger();
  await other.open(await app.link());
  await other.button("Edit the problem").click();
  await expect(other.box("L1 penalty")).toHaveValue(again);
  await expect(other.button("Tune L1")).toHaveAttribute("aria-pressed", "true");
});
