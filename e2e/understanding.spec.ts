import { expect, test } from "./app";
import { houses } from "./files";

test("the stability limit follows the optimizer, scaling, reduction and L2", async ({ app, page }) => {
  await app.openNineHours();
  const card = app.card("Batch GD");
  await expect(card).toContainText("unstable above 0.0337");
  await expect(app.card("Adagrad")).not.toContainText("unstable");
  await app.button("Add run").click();
  await expect(app.card("Momentum")).toContainText("unstable above 0.064");
  await app.button("Edit the problem").click();
  await app.choose("Combine losses by", "Half the mean");
  await expect(card).toContainText("unstable above 0.0674");
  await app.type(app.box("L2 penalty"), "10");
  await expect(card).toContainText("unstable above 0.0403");
  await page.getByRole("checkbox", { name: "Standardise" }).uncheck();
  await expect(card).toContainText("unstable above 3.27e-6");
  await app.choose("Loss function", "Huber");
  await expect(card).not.toContainText("unstable");
});

test("a diagnosis comes with a remedy that works and can be undone", async ({ app, page }) => {
  await app.openNineHours();
  await app.type(app.rate("Batch GD"), "0.001");
  await expect(app.card("Batch GD")).toContainText("it needs 16,555 epochs");
  await app.button("Use rate 0.02").click();
  await expect(app.row("Batch GD")).toContainText("Converged");
  await page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await expect(app.rate("Batch GD")).toHaveValue("0.001");

  await page.getByRole("checkbox", { name: "Standardise", exact: true }).uncheck();
  await expect(app.card("Batch GD")).toContainText("unstable above 1.63e-6");
  await app.type(app.rate("Batch GD"), "1e-6");
  await expect(app.card("Batch GD")).toContainText("60,000,000, and would be 4,000");
  await app.card("Batch GD").getByRole("button", { name: "Standardise" }).click();
  for (const run of ["Batch GD", "Adagrad"]) await expect(app.row(run)).toContainText("Converged");
  await app.chooseIn("Loss", "Vertical axis", "Gap to best");
  await app.chooseIn("Loss", "Horizontal axis", "Updates");
  await expect(app.figure("Loss")).toContainText(/Updates.*Loss above the best/);
});

test("the model's verdict follows an edit, and its remedy works", async ({ app }) => {
  await app.openNineHours();
  const verdict = app.verdict();
  await expect(verdict).toHaveAttribute("data-kind", "better");
  await expect(verdict).toContainText("11%");
  await app.button("Edit the problem").click();
  await app.type(app.box("L2 penalty"), "100");
  await expect(verdict).toHaveAttribute("data-kind", "penalty");
  await verdict.getByRole("button", { name: /L2/ }).click();
  await expect(verdict).toHaveAttribute("data-kind", "better");
  await expect(verdict).toContainText("11%");
});

test("the timeline moves the table and the charts together @main", async ({ app, page }) => {
  await app.openNineHours();
  const predicted = await app.curve("Batch GD", "Predicted vs actual").getAttribute("d");
  await app.page.getByRole("slider", { name: "Epoch" }).press("Home");
  await expect(app.row("Batch GD")).toContainText("At epoch 0473.8");
  await app.button("Step forward").click();
  await expect(app.row("Batch GD")).toContainText("391.3");
  await page.getByRole("slider", { name: "Epoch" }).fill("370");
  await expect(app.row("Adagrad")).toContainText("At epoch 37015.92");
  await expect(app.curve("Batch GD", "Predicted vs actual")).not.toHaveAttribute("d", String(predicted));
  await app.button("Playback options").click();
  await app.choose("Playback speed", "1,000 epochs a second");
  await app.button("Play").click();
  await expect(app.row("Batch GD")).toContainText("Converged15.44");
  await expect(app.button("Play")).toBeVisible();
});

test("a run can go on at another rate from the cursor, branch, and decay", async ({ app, page }) => {
  await app.openNineHours();
  const epoch = page.getByRole("slider", { name: "Epoch" });
  await epoch.fill("30");
  await app.fork("Continue at another rate");
  await expect(app.card("Batch GD")).toContainText("Rate, stage 2");
  await app.type(app.rate("Batch GD"), "0");
  await expect(app.row("Batch GD")).toContainText("51.76");
  await expect(app.figure("Loss").locator(".layers circle")).toHaveCount(1);
  await epoch.fill("10");
  await app.fork("Branch into a new run");
  // The branch keeps the later stage, so the cursor moves to the end of its new one.
  await expect(app.row("Batch GD branch")).toContainText("At epoch 29");
  await epoch.fill("1000");
  await app.unfold("Batch GD");
  await app.button("Remove stage 2").click();
  await app.choose("Decay", "Exponential");
  await app.type(app.box("Multiply by"), "0");
  await expect(app.row("Batch GD")).toContainText("391.3");
});

test("the sweep's points can be adopted, and Tune finds the best rate", async ({ app }) => {
  await app.openNineHours();
  await app.tab("Rate sweep");
  const points = app.figure("Final loss against learning rate").locator("circle.clickable");
  await expect(points).toHaveCount(50);
  const label = String(await points.nth(10).textContent());
  await points.nth(10).click();
  const [, rate, loss] = /rate (\S+): loss (\S+)/.exec(label) ?? [];
  await expect(app.rate("Batch GD")).toHaveValue(rate);
  await expect(app.row("Batch GD")).toContainText(loss);
  await app.card("Batch GD").getByRole("button", { name: "Tune", exact: true }).click();
  await expect(app.rate("Batch GD")).toHaveValue(/^0\.033\d*$/);
  await expect(app.row("Batch GD")).toContainText("15.38");
});

test("edits made in quick succession during playback are all kept", async ({ app }) => {
  await app.open();
  await app.unfold("Batch GD");
  await app.button("Playback options").click();
  await app.choose("Playback speed", "10 epochs a second");
  await app.button("Play").click();
  await expect(app.card("Batch GD")).toContainText(/From epoch [1-9]\d?:/);
  const epochs = app.card("Batch GD").getByRole("textbox", { name: "Epochs" });
  await epochs.fill("700");
  await app.fork("Continue at another rate");
  await expect(app.card("Batch GD")).toContainText(/Stage 2 rate/);
  await expect(app.card("Batch GD")).toContainText("700 epochs");
});

test("the landscape is a slice, or with one feature has a start point to drag", async ({ app, page }) => {
  await app.openNineHours();
  const figure = app.figure("Loss landscape");
  await expect(figure).toContainText("a slice of 82 weights");
  await app.chooseIn("Loss landscape", "Slice", "Two weights");
  await expect(figure.locator("svg.recharts-surface")).toContainText("Weight of standardised pm25 (t−1)");
  await app.seattle();
  await expect(figure).toContainText("Best: temp_max");
  const handle = page.getByRole("button", { name: /Start point/ });
  await handle.hover();
  const before = await app.curve("Batch GD").getAttribute("d");
  const box = await handle.boundingBox();
  await page.mouse.down();
  await page.mouse.move((box?.x ?? 0) + 200, (box?.y ?? 0) - 100, { steps: 5 });
  await expect(app.curve("Batch GD")).not.toHaveAttribute("d", String(before));
  await page.mouse.up();
  await page.getByRole("checkbox", { name: "Standardise", exact: true }).uncheck();
  await app.options("Loss landscape");
  await expect(figure).toContainText("Condition number 340.");
  await page.keyboard.press("Escape");
  // A start placed for two weights cannot outlive a third.
  await app.button("Edit the problem").click();
  await app.button("wind").click();
  await app.settled();
  await expect(app.card("Adagrad")).not.toContainText("The start lists");
});

test("weights show as a heat map or bars, with the equation and one update worked out", async ({
  app,
  page,
}) => {
  await app.openNineHours();
  await app.tab("Weights");
  await expect(app.figure("Weights of Batch GD at epoch 1,000").locator("rect.clickable")).toHaveCount(81);
  await app.choose("Selected run", "Adagrad");
  await app.page.getByRole("slider", { name: "Epoch" }).press("Home");
  const update = page.locator('[data-guide="update"]');
  await expect(update).toContainText(/update of epoch 1,.*s ← s \+ g².*= 0 − 1 · .* = 1w is/);
  const effective = async () => Number(/effective rate is ([\d.e-]+\d)/.exec(await update.innerText())?.[1]);
  const first = await effective();
  await app.button("Step forward").click();
  await expect.poll(effective).toBeLessThan(first);

  await app.seattle();
  await app.button("Edit the problem").click();
  await app.type(app.box("Validation %"), "0");
  await app.tab("Weights");
  await app.choose("Units of the weights", "Original units");
  await expect(app.figure("Weights").locator("rect.clickable").last()).toHaveText(
    "temp_min, Least squares: 1.281",
  );
  await expect(page.locator('[data-guide="equation"]')).toContainText(
    "temp_max = 5.8877 + 1.2813 × temp_min",
  );
});

test("errors are charted and sortable", async ({ app, page }) => {
  await app.openWith(houses);
  await app.tab("Errors");
  for (const name of ["Residuals against prediction", "Residuals in order", "Histogram of residuals"])
    await expect(app.figure(name).locator(".layers")).toBeVisible();
  await app.button("Miss").click();
  const misses = (
    await page
      .getByRole("table", { name: "Actual and predicted values" })
      .locator("td:last-child")
      .allInnerTexts()
  ).map((text) => Number(text.replace(/,/g, "")));
  expect(misses).toHaveLength(10);
  expect(misses).toEqual(misses.toSorted((a, b) => b - a));
});

test("other losses, derived features and suggested features", async ({ app, page }) => {
  await app.openNineHours();
  await app.tab("Better models");
  await app.button("Suggest features").click();
  await expect(page.getByRole("table", { name: "Suggested features" })).toContainText(
    /No feature10\.49\+ pm254\.19/,
  );
  // With every measurement in use the suggestion does not help, and it outlasts leaving its tab.
  await app.tab("Weights");
  await app.tab("Better models");
  await expect(page.getByRole("tabpanel")).toContainText("Keep the features that you have");
  await app.button("Edit the problem").click();
  await app.button("pm25").click();
  await expect(app.verdict()).toHaveAttribute("data-kind", "worse");
  await app.button(/^Use \d features over/).click();
  await expect(app.problem()).toContainText("of 4 measurements");
  await page.getByRole("group", { name: "From the time" }).getByText("daily wave").click();
  await app.button("wd").click();
  await app.button("Transform wd").click();
  await page.getByRole("checkbox", { name: "Add its sine and cosine" }).click();
  await expect(app.problem()).toContainText("the daily wave and 1 derived feature");
  await app.choose("Loss function", "Absolute");
  await expect(app.figure("Loss")).toContainText("Mean absolute error");
  await app.tab("Weights");
  await expect(app.figure("Least-squares weights")).toContainText("cos wd");
});

test("a pinned result outlives a change of problem and restores it; RMSE is plotted against L2", async ({
  app,
}) => {
  await app.openNineHours();
  await app.button("Pin Batch GD").click();
  await app.tab("Better models");
  const strong = app.figure("RMSE against L2").locator("circle.clickable", { hasText: "L2 10: cross" });
  await strong.click();
  await app.settled();
  await expect(app.row("Batch GD")).not.toContainText("3.993");
  await expect(app.table().locator(".pinned")).toContainText(/3\.993.*9 features · 9 hours/);
  await app.button("Restore Batch GD").click();
  await expect(app.row("Batch GD")).toContainText("3.993");

  await app.button("Edit the problem").click();
  await app.type(app.box("Lags"), "3");
  await app.type(app.rate("Batch GD"), "5");
  await expect(app.table().locator(".pinned")).toContainText("for least squares now");
  await app.choose("Loss function", "Huber");
  await expect(app.row("Pinned Batch GD")).not.toContainText("15.44");
});

test("old scores are neither shown as current nor pinned under new settings", async ({ app, page }) => {
  await app.openNineHours();
  await app.button("Edit the problem").click();
  await app.type(app.box("Lags"), "500");
  await expect(app.row("Batch GD")).toContainText("Cannot be trained–");
  await app.button("Pin least squares").click();
  await expect(app.table().locator(".pinned")).toHaveCount(0);

  await app.type(app.box("Lags"), "9");
  await app.tab("Weights");
  await expect(page.locator("[data-guide=update]")).toContainText("its gradient");
  await expect(app.card("Adagrad")).toContainText("a tie");
  await app.unfold("Batch GD");
  await app.menu("Batch").selectOption("one");
  await app.box("Epochs").fill("100000");
  await app.card("Stochastic GD").getByRole("button", { name: "Tune", exact: true }).click();
  await expect(app.row("Stochastic GD")).toContainText("Working…");
  await expect(app.card("Adagrad").locator(".standing")).toBeHidden();
  await expect(page.locator("[data-guide=update]")).not.toContainText("its gradient");
  await expect(app.card("Stochastic GD")).toContainText("still being tuned");
  await app.menu("Target").selectOption("nox");
  await expect(page.locator("[data-guide=equation]")).toContainText("nox =");
  await expect(page.locator("[data-guide=equation]")).not.toContainText("Stochastic GD");
  await app.button("Stop tuning").click();
  await expect(app.row("Stochastic GD")).toContainText("Training");
});
