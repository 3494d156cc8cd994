import { openingProject, sampleProject } from "../src/experiment/samples";
import { type App, expect, file, test } from "./app";
import { linkTo } from "./links";

const PICTURE = "Predicted vs actual";

async function penguins(app: App) {
  await app.open(linkTo(sampleProject("penguins")));
  await expect(app.problem()).toContainText("whether species is Chinstrap");
  await app.settled();
}

test("the penguins' boundary follows a drag, and a threshold trades misses for false alarms", async ({
  app,
  page,
  stranger,
}) => {
  await penguins(app);
  await expect(app.row("Best linear model")).toContainText("97.1%");
  await expect(app.row("Naive guess")).toContainText("84.1%");
  const boundary = app.curve("Batch GD", PICTURE);
  const before = await boundary.getAttribute("d");
  await app.grab(app.slider("Batch GD"), -50);
  await expect(boundary).not.toHaveAttribute("d", String(before));
  await page.mouse.up();
  await app.button("Undo").click();
  await expect(boundary).toHaveAttribute("d", String(before));

  await app.tab("Errors");
  const outcomes = page.getByRole("table", { name: "Hits, misses and false alarms" }).locator("strong");
  await expect(outcomes).toHaveText(["10", "1", "1", "57"]);
  await page.getByRole("slider", { name: "Threshold" }).press("Home");
  await expect(outcomes).toHaveText(["11", "0", "58", "0"]);
  await expect(app.figure("ROC curve")).toContainText("0.994");
  await expect(app.figure("ROC curve")).toContainText("Naive guess");
  await expect(page.getByRole("tabpanel")).toContainText("The naive guess catches 0 of the 11");
  await app.options("ROC curve");
  expect(String((await app.download(app.button("Save as SVG"))).bytes)).toContain("Area 0.994");
  await page.keyboard.press("Escape");
  await expect(app.row("Best linear model")).toContainText("15.9%");
  await expect(app.row("Batch GD")).toContainText("15.9%");
  await app.button("Undo").click();
  await expect(outcomes).toHaveText(["10", "1", "1", "57"]);
  await app.type(app.box("Threshold"), "0.2");
  const other = await stranger();
  await other.open(await app.link());
  await expect(other.box("Threshold")).toHaveValue("0.2");
  await app.button("Edit the problem").click();
  await app.choose("Question", "Is it Adelie?");
  await expect(app.box("Threshold")).toHaveValue("0.5");
  await app.tab("Data");
  await expect(page.getByRole("table", { name: "Columns" }).getByRole("columnheader").last()).toHaveText(
    "Histogram",
  );
});

test("all three species have their regions, confusion matrix and weights, and a link keeps the question", async ({
  app,
  page,
  stranger,
}) => {
  await app.open(linkTo(openingProject("penguins")));
  await app.button("Edit the problem").click();
  await expect(app.row("Best linear model")).toContainText("98.6%");
  await expect(app.figure(PICTURE).locator('[data-region="Gentoo"]').first()).toHaveAttribute("d", /L/);
  await expect(page.getByRole("region", { name: "Predict from typed inputs" })).toContainText("Chinstrap (");
  await app.tab("Errors");
  await expect(page.getByRole("table", { name: "Confusion matrix" }).locator(".right")).toHaveCount(3);
  await app.tab("Weights");
  await expect(app.figure("Weights of the optimum")).toContainText("Gentoo");
  const other = await stranger();
  await other.open(await app.link());
  await expect(other.problem()).toContainText("Predict which species");
  await app.button("Pin Batch GD").click();
  await app.choose("Question", "Is it Adelie?");
  await expect(app.table()).toContainText("it answers another question");
});

test("a network is one step that the runs follow, and a link and a pin keep it", async ({
  app,
  page,
  stranger,
}) => {
  await penguins(app);
  await app.button("Edit the problem").click();
  await app.choose("Model", "Network");
  await expect(app.card("Mini-batch GD")).toContainText("Batches of 8");
  await expect(app.card("Mini-batch GD")).toContainText("the linear model’s loss");
  await expect(app.curve("Mini-batch GD", PICTURE)).toHaveAttribute("d", /L/);
  await expect(page.getByRole("region", { name: "Predict from typed inputs" })).toContainText(
    "Mini-batch GD Chinstrap",
  );
  const other = await stranger();
  await other.open(await app.link());
  await expect(other.row("Mini-batch GD")).toHaveText((await app.row("Mini-batch GD").textContent()) ?? "");

  await app.button("Pin Mini-batch GD").click();
  await app.choose("Model", "Line");
  await expect(app.rate("Batch GD")).toHaveValue("2");
  await app.choose("Question", "Is it Adelie?");
  await expect(app.table()).toContainText("it answers another question");
  await app.button("Restore Mini-batch GD").click();
  await expect(app.card("Adagrad, batch 8")).toContainText("the linear model’s loss");
  await page.keyboard.press("Control+z");
  await expect(app.menu("Model")).toHaveValue("line");
  await expect(app.card("Batch GD")).toBeVisible();
});

test("a curve is drawn through few examples, and too many columns are refused", async ({ app, page }) => {
  await app.openNineHours();
  await app.button("Edit the problem").click();
  await app.choose("Model", "Curve");
  await expect(page.getByText("the limit is 1,000")).toBeVisible();
  await expect(app.menu("Model")).toHaveValue("line");

  await app.seattle();
  await app.type(app.rate("Batch GD"), "0.5");
  await app.button("Edit the problem").click();
  await app.choose("Model", "Curve");
  await app.choose("Degree", "9");
  await app.type(app.box("Training examples"), "15");
  await expect(app.problem()).toContainText("15 training");
  await expect(app.table()).not.toContainText("Diverged");
  await expect(app.curve("Batch GD", PICTURE)).toHaveAttribute("d", /L/);
});

test("a file of labels is classified, separable classes are explained, and the submission has labels", async ({
  app,
}) => {
  const rows = Array.from({ length: 40 }, (_, k) => `${(k * 7) % 40},${(k * 7) % 40 < 20 ? "fail" : "pass"}`);
  await app.openWith(
    file("train.csv", `hours,result\n${rows.join("\n")}`),
    file("test.csv", "hours\n2\n35\n"),
  );
  await expect(app.problem()).toContainText("whether result is pass");
  await expect(app.problem()).toContainText("The classes can be separated");
  await expect(app.row("Best linear model")).not.toContainText(/\d/);
  await expect(app.figure(PICTURE)).toContainText("P(pass)");
  const { bytes } = await app.download(app.button("Download submission"));
  expect(String(bytes)).toMatch(/fail\r?\n.*pass/);
  await app.problem().getByRole("button", { name: /L2/ }).click();
  await expect(app.row("Best linear model")).toContainText("Exact");
});
