import { type App, expect, test } from "./app";

/** London's first losses from NumPy loops at a rate of 0.02: a correct one, and one that scales from 0 to 1. */
const CORRECT = [473.77505, 391.29611, 353.26277, 323.11282];
const MIN_MAX = [473.77505, 291.04373, 198.21099, 150.67586, 125.9766];

const lines = (losses: number[], line: (epoch: number, loss: string) => string) =>
  losses.map((loss, epoch) => line(epoch, loss.toFixed(4))).join("\n");

async function compare(app: App, text: string) {
  await app.box("Your program’s output").fill(text);
  await app.button("Compare").click();
}

const answer = (app: App) =>
  app
    .dialog()
    .getByRole("status")
    .filter({ has: app.page.getByRole("heading") });

test.beforeEach(async ({ app }) => {
  await app.openNineHours();
  await app.button("Export").click();
  await app.button("Open: Check my code").click();
});

test("a slip is named, mended and drawn, in the dialog and on the loss chart", async ({ app }) => {
  await compare(
    app,
    lines(MIN_MAX, (epoch, loss) => `Loss at ${epoch}: ${loss}`),
  );
  await expect(answer(app).getByRole("heading", { name: "Min-max scaling" })).toBeVisible();
  await expect(answer(app).locator("code")).toContainText("X_train.std(axis=0)");
  for (const name of ["Min-max scaling", "Batch GD"])
    await expect(app.curve(name, "Your losses and the run’s")).toBeAttached();

  await app.button("Show on the loss chart").click();
  for (const name of ["Your code", "Min-max scaling"]) await expect(app.curve(name)).toBeAttached();
  await expect(app.figure("Loss")).toContainText("Parts at epoch 1");
  await app.button("Check again").click();
  await expect(app.box("Your program’s output")).toHaveValue(/^Loss at 0/);

  // Losses with epochs missing between them are not joined.
  await compare(app, "epoch 0 loss 473.7751\nepoch 50 loss 62.4954\nepoch 100 loss 47.1689");
  await app.button("Show on the loss chart").click();
  await expect(app.curve("Min-max scaling")).toBeAttached();
  await expect(app.curve("Your code")).toHaveCount(0);
});

test("text without numbers is refused, strange losses are given no cause, and another column can be chosen", async ({
  app,
  page,
}) => {
  await app.box("Your program’s output").fill("Traceback");
  await expect(app.dialog().getByRole("alert")).toContainText("no numbers");
  await expect(app.button("Compare")).toBeDisabled();
  await compare(app, "473.775\n400\n390.5\nnan");
  await expect(answer(app)).toContainText(/The curves part at epoch 1.*no cause/);

  const taken = page.getByRole("region", { name: "Numbers taken" });
  await compare(
    app,
    lines(CORRECT, (epoch, loss) => `Epoch ${epoch}: lr=0.02 train=${Math.sqrt(Number(loss))} full=${loss}`),
  );
  await expect(taken).toContainText("21.766");
  await expect(answer(app)).toContainText("RMSE");

  await app.menu("Column of losses").selectOption("full");
  await expect(taken).toContainText("391.2961");
  await expect(answer(app)).not.toContainText("RMSE");
  await app.button("Compare").click();
  await expect(answer(app)).toContainText("Your losses match this run’s");
});
