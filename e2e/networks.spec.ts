import { expect, test } from "./app";
import { linkOfText } from "./links";

function seattle(tab: string, problem: object, rest: object) {
  const experiment = { problem: { target: "temp_max", forecast: null, ...problem }, ...rest };
  const source = { kind: "sample", id: "seattle" };
  const json = JSON.stringify({ format: "downhill", version: 2, source, experiment, display: { tab } });
  return linkOfText(json);
}

const ADAM = {
  id: 0,
  name: "A",
  optimizer: "adam",
  batch: 32,
  init: "random",
  stages: [{ rate: 0.01, epochs: 20 }],
};
const DESCENT = { id: 0, name: "A", stages: [{ rate: 0.1 }] };

test("a network is drawn, follows the timeline, and claims no best", async ({ app, page }) => {
  const model = { kind: "network", hidden: [4] };
  await app.open(seattle("weights", { features: ["temp_min", "wind"] }, { model, runs: [ADAM] }));
  const drawing = app.figure("Network");
  await expect(drawing).toContainText("A at epoch 20");
  await expect(drawing.locator("canvas")).toHaveCount(2 + 4 + 1);

  await app.tab("Landscape");
  const landscape = app.figure("Loss landscape");
  await expect(landscape).toContainText("A flat cut through the end of A");
  await expect(landscape.locator(".band")).toHaveCount(12);
  await expect(landscape).not.toContainText("Best");
  await expect(app.figure("Loss")).toContainText("The linear model’s loss");
  await expect(app.figure("Loss")).not.toContainText(/best/i);
  await expect(app.card("A")).not.toContainText(/best|unstable/);

  await drawing.locator('[data-unit="1.3"]').click();
  await expect(app.figure("What unit 1.3 gives")).toBeVisible();
  const update = page.locator("[data-guide=update]");
  await expect(update).toContainText("w is the weight, g");
  await app.choose("Weight to follow", "the weight from wind");
  await expect(update).toContainText("on the standardised feature");

  await app.options("Network");
  const { bytes } = await app.download(app.button("Save as SVG"));
  expect(bytes.toString().match(/<image/g)).toHaveLength(7);
  await page.keyboard.press("Escape");

  await page.getByRole("slider", { name: "Epoch", exact: true }).press("Home");
  await expect(drawing).toContainText("A at epoch 0");
});

test("a logistic model's equation is of the log-odds, and separable classes have a map", async ({
  app,
  page,
}) => {
  const problem = {
    features: ["temp_min", "wind", "precipitation"],
    positive: { above: 18 },
    trainingSize: 6,
  };
  await app.open(seattle("weights", problem, { runs: [DESCENT] }));
  await expect(page.locator("[data-guide=equation] .formula")).toHaveText([
    /^log-odds\(temp_max is above 18\) = /,
  ]);
  await expect(app.figure("Loss")).toContainText("Mean log loss");
  await expect(app.figure("Loss landscape")).toContainText("No lowest point");
  await expect(app.figure("Loss landscape").locator(".band")).toHaveCount(12);
});

test("a click on an error curve uses its degree or its number of examples", async ({ app }) => {
  await app.open(seattle("models", { features: ["temp_min"] }, { runs: [DESCENT] }));
  const pointOf = (setting: string, at: string) =>
    app
      .figure(`RMSE against ${setting}`)
      .locator("circle.clickable", { hasText: `${setting} ${at}: validation` });
  await app.button("Degree").click();
  await expect(pointOf("degree", "12")).toBeAttached();
  await pointOf("degree", "8").click();
  await expect(app.problem()).toContainText("degree 8");
  await app.settled();
  await expect(app.card("A")).not.toContainText("Diverg");
  await app.button("Training examples").click();
  await expect(pointOf("training examples", "1,168")).toBeAttached();
  await pointOf("training examples", "12").click();
  await expect(app.problem()).toContainText("12 training");
  await pointOf("training examples", "1,168").click();
  await expect(app.problem()).not.toContainText("at most");
});
