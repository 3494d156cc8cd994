import { expect, test } from "./app";

test("a link opens on its finished race; a drag redraws its own curve before release, and undoes as one step @main", async ({
  app,
  page,
}) => {
  await app.openNineHours();
  await expect(app.problem()).toContainText(
    "Predict PM2.5 one hour ahead from the last 9 hours of 9 measurements",
  );
  await expect(app.problem()).toContainText("5,139 training, 1,285 validation examples");
  await expect(app.row("Batch GD")).toContainText(/Converged15\.443\.9303\.993/);
  await expect(app.row("Adagrad")).toContainText(/15\.443\.9303\.994/);
  await expect(app.row("Least squares")).toContainText(/3\.9153\.991/);
  await expect(app.row("Naive guess")).toContainText("4.482");
  for (const part of [
    app.slider("Batch GD"),
    app.slider("Adagrad"),
    app.figure("Loss"),
    app.figure("Predicted vs actual"),
    app.figure("Loss landscape"),
  ]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }

  const [before, other] = [
    await app.curve("Batch GD").getAttribute("d"),
    await app.curve("Adagrad").getAttribute("d"),
  ];
  await app.grab(app.slider("Batch GD"), -60);
  await expect(app.curve("Batch GD")).not.toHaveAttribute("d", String(before));
  await expect(app.row("Batch GD")).toContainText("Not there yet");
  await expect(app.curve("Adagrad")).toHaveAttribute("d", String(other));
  await page.mouse.up();
  const dragged = await app.rate("Batch GD").inputValue();
  await app.button("Undo").click();
  await expect(app.rate("Batch GD")).toHaveValue("0.02");
  await expect(app.button("Undo")).toBeDisabled();
  await page.keyboard.press("Control+Shift+Z");
  await expect(app.rate("Batch GD")).toHaveValue(dragged);
});

test("runs can be added up to eight, renamed, hidden and removed @main", async ({ app, page }) => {
  await app.openSeattle();
  await app.options("Adagrad");
  await app.box("Run name").fill("Given up");
  await page.keyboard.press("Escape");
  await expect(app.button("Options for Adagrad")).toBeFocused();
  await app.button("Add run").click();
  await expect(app.row("Momentum")).toContainText("Converged");
  await app.rename("Momentum", "<b>Mine</b>");
  await app.onRun("Duplicate", "<b>Mine</b>");
  await expect(app.row("<b>Mine</b> copy")).toContainText("Converged");
  await app.button("Hide Adagrad").click();
  await expect(app.curve("Adagrad")).toHaveCount(0);
  for (let added = 0; added < 4; added++) await app.button("Add run").click();
  await expect(app.button("8 runs at most")).toBeDisabled();
  await app.settled();
  await expect(app.table()).not.toContainText("Diverg");
  await app.onRun("Remove", "<b>Mine</b>");
  await expect(app.row("<b>Mine</b>")).toHaveCount(0);
});

test("with no runs left, the references stay and a run can be added", async ({ app, page }) => {
  await app.openNineHours();
  for (const run of ["Batch GD", "Adagrad"]) await app.onRun("Remove", run);
  for (const tab of ["Weights", "Errors", "Rate sweep"]) await app.tab(tab);
  await expect(page.getByRole("tabpanel")).toContainText("Add or show a run");
  await expect(app.row("Least squares")).toContainText("3.991");
  await app.button("Add run").click();
  await expect(app.row("Batch GD")).toContainText("3.993");
});

test("a mistyped number changes nothing; a diverged run says so, spares the others' axis, and recovers @main", async ({
  app,
  page,
}) => {
  await app.openNineHours();
  await app.type(app.rate("Adagrad"), "fast");
  await expect(page.getByRole("alert")).toContainText("Type a number");
  await app.rate("Adagrad").blur();
  await expect(app.rate("Adagrad")).toHaveValue("1");

  await app.type(app.rate("Batch GD"), "0.1");
  await expect(app.row("Batch GD")).toContainText("Diverged at epoch 8");
  await expect(app.card("Batch GD")).toContainText("3 times the most this data allows (0.0337)");
  await expect(app.figure("Loss")).toContainText("Batch GD leaves the top");
  const height = await app.curve("Adagrad").evaluate((path) => path.getBoundingClientRect().height);
  expect(height).toBeGreaterThan(100);
  await app.type(app.rate("Batch GD"), "1e300");
  await expect(app.row("Batch GD")).toContainText("Diverged at epoch 1");
  await app.type(app.rate("Batch GD"), "1e-13");
  await expect(app.slider("Batch GD")).toHaveAttribute("aria-valuetext", "1e-13");
  await app.type(app.rate("Batch GD"), "0,02");
  await expect(app.row("Batch GD")).toContainText("Converged");
});

test("a long run draws as it goes, can be paused, and lets other runs be dragged", async ({ app }) => {
  await app.openNineHours();
  await app.unfold("Adagrad");
  await app.menu("Batch").selectOption("one");
  await app.box("Epochs").fill("1,000,000");
  await app.box("Epochs").press("Enter");
  const card = app.card("Adagrad, batch 1");
  await expect(card).toContainText(/Epoch [\d,]+ of 1,000,000/);
  await app.rate("Batch GD").fill("0.1");
  await expect(app.row("Batch GD")).toContainText("Diverged");
  await app.button("Pause training").click();
  await app.settled();
  const paused = await card.locator(".run-status").innerText();
  expect(paused).toMatch(/Paused at epoch [1-9]/);
  await app.type(app.rate("Batch GD"), "0.02");
  expect(await card.locator(".run-status").innerText()).toBe(paused);
  await app.button("Resume training").click();
  await expect(app.row("Adagrad, batch 1")).toContainText("Training");
});

test("the loss chart gives values on hover and zooms; predictions leave gaps open, and show for each set", async ({
  app,
  page,
}) => {
  await app.openNineHours();
  await app.options("Loss");
  await page.getByRole("checkbox", { name: "Log x" }).uncheck();
  await page.keyboard.press("Escape");
  await app.settled();
  const area = await app.figure("Loss").locator(".zoom-area").boundingBox();
  if (!area) throw new Error("No plot");
  await page.mouse.move(area.x + 1, area.y + 50);
  await page.mouse.move(area.x + 0.3, area.y + 60);
  await expect(app.figure("Loss").locator(".hover")).toContainText(
    /Epoch 0.*Batch GD473\.78.*Adagrad473\.78/,
  );
  await page.mouse.move(area.x + 1, area.y + 60);
  await page.mouse.down();
  await page.mouse.move(area.x + area.width / 10, area.y + 60, { steps: 3 });
  await page.mouse.up();
  await expect(app.figure("Loss").locator(".recharts-xAxis-tick-labels")).toHaveText(/20406080100$/);
  await app.options("Loss");
  await app.choose("Vertical axis", "Linear scale");
  await app.figure("Loss").getByRole("button", { name: "Zoom out" }).click();
  await expect(app.figure("Loss").locator(".recharts-xAxis-tick-labels")).toContainText("200");

  const figure = app.figure("Predicted vs actual");
  expect((await app.curve("Actual", "Predicted vs actual").getAttribute("d"))?.match(/M/g)).toHaveLength(2);
  await app.chooseIn("Predicted vs actual", "Examples shown", "Training");
  await expect(figure).toContainText("of 5,139 shown");
  await app.button("Show all").click();
  await expect(figure).toContainText("Too many points");
  await app.chooseIn("Predicted vs actual", "Kind of plot", "Scatter");
  await expect(figure.locator("canvas")).toHaveCount(2);
});

test("Seattle shows each run's fitted line @main", async ({ app }) => {
  await app.openSeattle();
  await expect(app.problem()).toContainText("1,168 training, 293 validation");
  await app.options("Predicted vs actual");
  await expect(app.menu("Kind of plot")).toHaveValue("line");
  await expect(app.curve("Adagrad", "Predicted vs actual")).toBeVisible();
  for (const run of ["Batch GD", "Adagrad"]) await expect(app.row(run)).toContainText("Converged");
});

test("the editor changes the problem, and explains one that cannot be trained", async ({ app, page }) => {
  await app.openNineHours();
  await app.button("Edit the problem").click();
  await app.type(app.box("Lags"), "3");
  await app.type(app.box("Horizon"), "6");
  await app.button("only pm25").click();
  await expect(app.problem()).toContainText("six hours ahead from the last 3 hours of PM2.5");
  await app.button("pm25").click();
  await expect(page.getByRole("alert")).toHaveText("Choose at least one feature.");
  await expect(page.getByRole("tabpanel")).toHaveText("Waiting for a problem that can be trained.");
  await app.button("all").click();
  await app.type(app.box("Lags"), "500");
  await expect(page.getByRole("alert")).toContainText("4,500 features; the limit is 1,000");
  await app.choose("Predict from", "The same row");
  await expect(app.problem()).toContainText("Predict PM2.5 from 8 columns");
  await app.button("Reset all settings").click();
  await expect(app.row("Batch GD")).toContainText("Epoch 673");
});

test("a worker that dies is replaced, with the work intact", async ({ app, page }) => {
  await app.open();
  await app.type(app.rate("Batch GD"), "0.01");
  await page.workers()[0].evaluate(() => void setTimeout(() => self.close()));
  await expect(page.getByText("was restarted")).toBeVisible();
  await expect(app.rate("Batch GD")).toHaveValue("0.01");
  await app.type(app.rate("Batch GD"), "0.1");
  await expect(app.row("Batch GD")).toContainText("Diverged");
});

test("a slider stays held while its slow run reports progress, and when it ends", async ({ app, page }) => {
  await app.openSeattle();
  await app.unfold("Batch GD");
  await app.menu("Batch").selectOption("one");
  await app.type(app.rate("Stochastic GD"), "10");
  await app.type(app.box("Epochs"), "1,000,000");
  const [card, slider] = [app.card("Stochastic GD"), app.slider("Stochastic GD")];
  const { x, y, width } = await slider.boundingBox();
  await app.grab(slider, -width / 2);
  await expect(card).toContainText("of 1,000,000");
  await page.mouse.move(x + width, y);
  await expect(app.row("Stochastic GD")).toContainText("Diverged");
  await page.mouse.move(x - 5, y);
  await expect(slider).toHaveValue(String(await slider.getAttribute("min")));
});
