import { expect, test } from "./app";
import { linkOfText } from "./links";

const SETUPS = {
  "a network": { problem: {}, model: { kind: "network", hidden: [3] }, hasBest: false },
  "logistic regression": { problem: { positive: { above: 15 } }, model: { kind: "linear" }, hasBest: true },
};

for (const [name, { problem, model, hasBest }] of Object.entries(SETUPS)) {
  test(`${name} has a sweep, whose best rate can be adopted`, async ({ app, page }) => {
    const runs = [{ id: 0, name: "A", batch: 64, init: "random", stages: [{ rate: 0.001, epochs: 10 }] }];
    const experiment = {
      problem: { target: "temp_max", features: ["temp_min"], forecast: null, ...problem },
      model,
      runs,
    };
    const source = { kind: "sample", id: "seattle" };
    const json = JSON.stringify({
      format: "downhill",
      version: 2,
      source,
      experiment,
      display: { tab: "sweep" },
    });
    await app.open(linkOfText(json));
    const figure = app.figure("Final loss against learning rate");
    await expect(figure.locator("circle.clickable")).toHaveCount(25);
    await expect(figure.getByText("Best possible")).toHaveCount(Number(hasBest));
    const adopt = page.getByRole("button", { name: /^Use .* for A/ });
    const [, rate, loss] = /Use (\S+) for A \(loss ([\d.]+)/.exec(await adopt.innerText()) ?? [];
    await adopt.click();
    await expect(app.rate("A")).toHaveValue(rate);
    await expect(app.row("A")).toContainText(loss);
  });
}
