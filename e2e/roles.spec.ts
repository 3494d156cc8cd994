import { zip } from "../src/data/unpack/testing/pack";
import { expect, file, test } from "./app";
import { courseShaped, csv, houseRows } from "./files";

const HEADER = ["Id", "rent", "area", "rooms", "place"];
const rows = houseRows.map(([area, rooms, place, price], k) => [k + 1, price, area, rooms, place]);
const part = (name: string, from: number, to: number, columns = [0, 1, 2, 3, 4]) =>
  file(name, csv([HEADER, ...rows.slice(from, to)].map((row) => columns.map((k) => row[k]))));
const train = part("train.csv", 0, 150);
const valid = part("valid.csv", 150, 180);
const unpriced = part("test.csv", 180, 200, [4, 3, 2, 0]);
const form = part("sample_submission.csv", 180, 200, [0, 1]);

test("a competition opens as one zip, and its files name the target @main", async ({ app }) => {
  await app.openEmpty();
  const files = Object.fromEntries([train, unpriced, form].map(({ name, buffer }) => [name, buffer]));
  await app.pick(file("competition.zip", zip(files)));
  await expect(app.menu("Role of test.csv")).toHaveValue("test");
  await expect(app.dialog()).toContainText("Sample submission");
  await expect(app.dialog()).not.toContainText("only a guess");
  await app.accept();
  await expect(app.problem()).toContainText("Predict rent");
  await expect(app.problem()).toContainText("120 training, 30 validation, 20 test");
});

test("the preview shows each file’s role, changes it or removes the file", async ({ app }) => {
  await app.openEmpty();
  await app.pick(courseShaped.train, courseShaped.test);
  await expect(app.dialog().getByRole("list", { name: "Files" })).toContainText("b.csvTest windows");
  await app.button("Remove b.csv").click();
  await expect(app.dialog()).not.toContainText("12 test windows");
  await app.close("Cancel");

  await app.pick(unpriced);
  await expect(app.dialog()).toContainText("this file may be for testing");
  await app.pick(train);
  await expect(app.menu("Role of train.csv")).toHaveValue("train");
  await app.pick(valid);
  await expect(app.dialog()).toContainText("150 rows of 5 columns; 30 validation rows; 20 test rows");
  await app.menu("Role of valid.csv").selectOption("train");
  await expect(app.dialog()).toContainText("180 rows of 5 columns; 20 test rows");
  await app.menu("Role of valid.csv").selectOption("validation");
  await app.button("Remove test.csv").click();
  await expect(app.menu("Role of test.csv")).toBeHidden();
  await app.accept();
  await expect(app.problem()).toContainText(/150 training, 30 validation(?!, 20)/);
});

test("a later file tests the model as it is, and undo takes it away", async ({ app, page }) => {
  await app.openWith(part("2014.csv", 0, 150));
  await app.type(app.rate("Adagrad"), "0.77");
  await app.pick(part("2015.csv", 150, 200));
  await app.button("Test the current model on it").click();
  await expect(app.problem()).toContainText("120 training, 30 validation, 50 test");
  await expect(app.rate("Adagrad")).toHaveValue("0.77");
  await app.button("Undo").click();
  await expect(app.problem()).not.toContainText("50 test");
  await app.button("Redo").click();
  await expect(app.problem()).toContainText("50 test");
  await app.saved("2015.csv");
  await page.reload();
  await expect(app.table()).toContainText("RMSE test");
});

test("a test file can be opened by itself, and Escape in a number box keeps the preview", async ({
  app,
  page,
}) => {
  await app.openWith(train);
  await app.pick(part("holdout.csv", 150, 200));
  await app.button("Open it as new work instead").click();
  await expect(app.dialog()).toContainText("50 rows of 5 columns");
  await expect(app.menu("Role of holdout.csv")).toBeHidden();
  await page.getByText("How it is read").click();
  await app.box("Header row (0: none)").press("Escape");
  await app.accept();
  await expect(app.dataset()).toContainText("holdout.csv");
  await app.fromGallery("train.csv");
  await expect(app.dataset()).toContainText("train.csv");
});
