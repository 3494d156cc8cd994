import { sampleProject } from "../src/experiment/samples";
import { expect, test } from "./app";
import { linkTo } from "./links";

const WELLS = linkTo(sampleProject("wells"));

test("a typed formula is followed, its mistakes are pointed at, and it is kept", async ({
  app,
  page,
  stranger,
}) => {
  await app.open(WELLS);
  await expect(app.card("Plain GD")).toContainText("local minimum");
  await expect(app.figure("Predicted vs actual")).toHaveCount(0);
  await app.button("Add momentum").click();
  await expect(app.row("Momentum 2")).toContainText("Converged");
  await app.button("Undo").first().click();

  await app.box("Formula").fill("x^2 + 2y");
  await expect(page.locator("mark")).toHaveText("y");
  await expect(app.card("Plain GD")).toContainText("local minimum");
  await app.box("Formula").fill("x^2 + 2 * y^2 - 5");
  await expect(app.card("Plain GD")).toContainText("height -5");
  await expect(page.locator("mark")).toHaveCount(0);

  await app.saved("y^2 - 5");
  await page.reload();
  await expect(app.box("Formula")).toHaveValue("x^2 + 2 * y^2 - 5");
  const other = await stranger();
  await other.open(await app.link());
  await expect(other.card("Plain GD")).toContainText("height -5");

  await app.button("Export").click();
  const { bytes } = await app.download(app.button("Download: NumPy script"));
  expect(String(bytes)).toContain("return x ** 2.0 + 2.0 * y ** 2.0 - 5.0");
});

test("the map of endings follows the selected run's rate", async ({ app, page }) => {
  await app.open(WELLS);
  await page.getByRole("checkbox", { name: "Where would it end?" }).check();
  const key = page.getByRole("region", { name: "Surface" });
  await expect(key).toContainText("(-1.036, 0)");
  await expect(key).not.toContainText("diverges");
  await app.type(app.rate("Plain GD"), "0.2");
  await expect(key).toContainText("diverges");
});
