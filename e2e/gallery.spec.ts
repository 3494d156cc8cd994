import { expect, test } from "./app";

test.beforeEach(({ app }) => app.open());

test("the opening race has a winner, and the nine-hour forecast is one click away @main", async ({ app }) => {
  await expect(app.row("Batch GD")).toContainText("Epoch 706");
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
