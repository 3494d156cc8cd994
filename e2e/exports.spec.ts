import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { type App, expect, file, test } from "./app";
import { courseShaped, csv, houseRows } from "./files";

const rowsOf = async (app: App, name: string) =>
  Papa.parse<string[]>((await app.download(app.button(`Download: ${name}`))).bytes.toString(), {
    skipEmptyLines: true,
  }).data;

test("the tables, model and script hold the numbers on screen", async ({ app }) => {
  await app.openNineHours();
  await app.rename("Adagrad", "=1+1");
  await app.button("Export").click();

  const losses = await rowsOf(app, "Loss histories");
  expect(losses).toHaveLength(1002);
  expect(Number(losses[1001][1])).toBeCloseTo(15.442513645740574, 9);

  const runs = await rowsOf(app, "Runs table");
  expect(runs.slice(1).map(([name]) => name)).toEqual(["Batch GD", "'=1+1", "Least squares", "Naive guess"]);
  expect(runs[1].some((cell) => cell.startsWith("3.99302016"))).toBe(true);

  const predictions = await rowsOf(app, "Predictions");
  expect(predictions).toHaveLength(1 + 5139 + 1285);
  const [actual, predicted] = [/^actual/i, /^Batch GD/].map((name) =>
    predictions[0].findIndex((heading) => name.test(heading)),
  );
  const squares = predictions
    .slice(-1285)
    .reduce((sum, row) => sum + (Number(row[predicted]) - Number(row[actual])) ** 2, 0);
  expect(Math.sqrt(squares / 1285)).toBeCloseTo(3.9930201647940393, 9);

  await app.dialog().getByLabel("Model to export").selectOption({ label: "Batch GD" });
  const model = JSON.parse((await app.download(app.button("Download: Model"))).bytes.toString());
  expect(model.intercept).toBeCloseTo(1.9707, 4);

  const script = unzipSync((await app.download(app.button("Download: NumPy script"))).bytes);
  expect(strFromU8(script["train.py"])).toContain("import numpy");
  expect(Object.keys(script).length).toBeGreaterThan(1);
});

test("the tab and Export give one submission, wherever the timeline is and whichever run diverged", async ({
  app,
  page,
}) => {
  await app.openWith(courseShaped.train, courseShaped.test);
  await app.button("Export").click();
  const submission = await rowsOf(app, "Submission");
  expect(submission.map(([id]) => id)).toEqual(["id", ...Array.from({ length: 12 }, (_, k) => `id_${k}`)]);
  const answers = Papa.parse<string[]>(courseShaped.answers.buffer.toString()).data;
  for (let k = 1; k <= 12; k++)
    expect(Math.abs(Number(submission[k][1]) - Number(answers[k][1]))).toBeLessThan(4);
  await app.close();
  await app.type(app.rate("Batch GD"), "100");
  await page.getByRole("slider", { name: "Epoch", exact: true }).press("Home");
  await app.tab("Predict");
  const fromTab = await app.download(app.button("Download submission"));
  await app.button("Export").click();
  expect(Papa.parse(String(fromTab.bytes), { skipEmptyLines: true }).data).toEqual(
    await rowsOf(app, "Submission"),
  );
  await app.close();
  await app.choose("Model to predict with", "Batch GD");
  await expect(page.getByRole("region", { name: "Test predictions" })).toContainText("“Batch GD” diverged");
  await expect(app.button("Download submission")).toBeHidden();
});

test("every chart saves as a self-contained SVG and as a PNG", async ({ app, page }) => {
  await app.openWith(file("odd.csv", csv([["<script>a</script>", "b & c", "d", "price"], ...houseRows])));
  await page.emulateMedia({ colorScheme: "dark" });
  const counts = { "": 3, Weights: 1, Errors: 3, "Rate sweep": 2, "Better models": 1, Data: 1 };
  for (const [tab, count] of Object.entries(counts)) {
    if (tab) await app.tab(tab);
    const figures = tab ? page.getByRole("tabpanel").getByRole("figure") : page.locator(".main-chart");
    await expect(figures).toHaveCount(count);
    for (const figure of await figures.all()) {
      await expect(figure.locator(".layers")).toBeVisible();
      await figure.getByRole("button", { name: /^Options for/ }).click();
      const markup = (
        await app.download(figure.getByRole("button", { name: "Save as SVG" }))
      ).bytes.toString();
      const parsed = await page.evaluate((text) => {
        const svg = new DOMParser().parseFromString(text, "image/svg+xml");
        return {
          words: svg.documentElement.textContent,
          strays: svg.querySelectorAll("parsererror, script, foreignObject").length,
        };
      }, markup);
      expect(parsed.strays).toBe(0);
      expect(markup).not.toContain("var(--");
      const labels = await figure
        .locator("h2, .figure-subtitle, .legend li, .recharts-label")
        .allTextContents();
      expect(labels.length).toBeGreaterThan(2);
      for (const label of labels) expect(parsed.words).toContain(label);

      const png = (await app.download(figure.getByRole("button", { name: "Save as PNG" }))).bytes;
      expect(png.toString("latin1", 1, 4)).toBe("PNG");
      expect(png.readUInt32BE(16)).toBe(3 * Number(/<svg[^>]* width="(\d+)/.exec(markup)?.[1]));
      await page.keyboard.press("Escape");
    }
  }
});
