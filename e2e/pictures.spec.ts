import type { Locator } from "@playwright/test";
import { expect, test } from "./app";

const PICTURES = ["Loss", "Loss landscape", "Predicted vs actual"];

const labelsOf = (figure: Locator) => figure.locator(".direct-label");

async function boxOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error("It is not on screen.");
  return box;
}

/** The corners of a path, in pixels. */
const cornersOf = async (path: Locator) =>
  ((await path.getAttribute("d")) ?? "")
    .split(/[ML]/)
    .slice(1)
    .map((pair) => pair.split(" ").map(Number));

test("the loss chart names its curves, draws the finish line and calls a tie a tie", async ({
  app,
  page,
}) => {
  await app.openNineHours();
  const loss = app.figure("Loss");
  await expect(labelsOf(loss)).toHaveText([
    "Within 1% of the best loss",
    "Tie: epochs 828 and 838",
    "Batch GD",
    "Adagrad",
  ]);
  await expect(loss.locator("[data-flag]")).toHaveCount(2);
  await expect(loss.locator(".plot")).toHaveAttribute("translate", "no");
  await page.getByRole("slider", { name: "Epoch" }).fill("500");
  await expect(loss.locator("[data-flag]")).toHaveCount(0);
  await expect(loss).not.toContainText("Tie");
  await page.getByRole("slider", { name: "Epoch" }).fill("1000");
  await app.type(app.rate("Batch GD"), "0.002");
  await expect(labelsOf(loss)).toContainText(["epoch 838", "12% above"]);
});

test("simple data does not give an L, and a line is fitted by hand by dragging the start", async ({
  app,
  page,
}) => {
  await app.openSeattle();
  const corners = await cornersOf(app.curve("Batch GD"));
  const [[left, top], [right, bottom]] = [corners[0], corners[corners.length - 1]];
  const halfway = corners.find(([, y]) => y > (top + bottom) / 2) ?? [left];
  expect((halfway[0] - left) / (right - left)).toBeGreaterThan(0.3);

  const [map, fit] = [app.figure("Loss landscape"), app.figure("Predicted vs actual")];
  await expect(map).toContainText(/Intercept.*Slope of standardised temp_min/);
  await expect(map).toContainText("temp_max = 6.01 + 1.27 × temp_min");
  await expect(map).toContainText("Start: loss 324");
  await expect(fit).toContainText("Dots: training set. Rings: validation set.");
  await expect(fit.locator("canvas")).toHaveCount(2);

  const best = await boxOf(map.locator(".band").last());
  await page.getByRole("button", { name: /Start point/ }).hover();
  await page.mouse.down();
  await page.mouse.move(best.x + best.width / 2, best.y + best.height / 2, { steps: 5 });
  await expect(map).toContainText(/Start: loss 12\.\d/);
  await expect(map.getByRole("status")).toHaveText(/^temp_max = [56]\.?\d* \+ 1\.[23]\d* × temp_min$/);
  const [start, exact] = await Promise.all(
    ["Start", "Least squares"].map((name) => cornersOf(app.curve(name, "Predicted vs actual"))),
  );
  for (const k of [0, exact.length - 1]) expect(Math.abs(start[k][1] - exact[k][1])).toBeLessThan(3);
  await page.mouse.up();
});

test("with five runs the leaders are named, and with eight every picture names them all and no labels touch", async ({
  app,
  page,
}) => {
  await app.openNineHours();
  for (let added = 0; added < 3; added++) await app.button("Add run").click();
  const leaders = page.getByLabel("Leaders");
  await expect(leaders).toContainText(/FirstMomentumepoch 86LowestMomentum, Nesterov15\.33/);
  await expect(leaders).toBeInViewport({ ratio: 1 });
  for (let added = 3; added < 6; added++) await app.button("Add run").click();
  await app.settled();
  for (const name of PICTURES) {
    const labels = labelsOf(app.figure(name));
    await expect.poll(() => labels.count()).toBeGreaterThan(8);
    const touching = await labels.evaluateAll((all) => {
      const boxes = all.map((label) => (label as SVGTextElement).getBBox());
      const touch = (a: DOMRect, b: DOMRect) =>
        a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < 13;
      return boxes.filter((box, k) => boxes.slice(0, k).some((other) => touch(box, other))).length;
    });
    expect(touching).toBe(0);
  }
});

test("in mid-drag past the limit, the zigzag grows on a map that holds still", async ({ app, page }) => {
  await app.openNineHours();
  const figure = app.figure("Loss landscape");
  const path = app.curve("path 0", "Loss landscape");
  await expect(figure).toContainText("a converged run may stop short of Best");
  await expect(path).toBeAttached();
  const map = await figure.locator(".band").first().getAttribute("d");
  await app.grab(app.slider("Batch GD"), 1);
  const { x, y, width, height } = await boxOf(app.slider("Batch GD"));
  const rate = async () => Number(await app.rate("Batch GD").inputValue());
  for (let along = 0.6 * width; (await rate()) < 0.035; along += 2) {
    await page.mouse.move(x + along, y + height / 2);
    await app.settled();
  }
  const swings = async () => {
    const rows = (await cornersOf(path)).slice(0, 5).map(([, row]) => row);
    const steps = rows.slice(1).map((row, k) => row - rows[k]);
    return steps.slice(1).map((step, k) => Math.abs(step) > 15 && step / steps[k] < -1);
  };
  await expect.poll(swings).toEqual([true, true, true]);
  await expect(figure).toContainText("Batch GD, partly off the map");
  await expect(figure.locator(".band").first()).toHaveAttribute("d", String(map));
  await page.mouse.up();
});

test("a saved picture has every label and no loose ends, and a scatter gives each run a panel", async ({
  app,
  page,
}) => {
  await app.openNineHours();
  await page.emulateMedia({ colorScheme: "dark" });
  for (const name of PICTURES) {
    await expect(labelsOf(app.figure(name)).first()).toBeVisible();
    await app.options(name);
    const markup = (await app.download(app.button("Save as SVG"))).bytes.toString();
    await page.keyboard.press("Escape");
    for (const label of await labelsOf(app.figure(name)).allTextContents()) expect(markup).toContain(label);
    expect(markup).not.toMatch(/light-dark|var\(| \. /);
    if (name === "Predicted vs actual") expect(markup).toContain("Validation set");
  }

  await app.options("Predicted vs actual");
  await app.choose("Kind of plot", "Scatter");
  await expect(app.menu("Kind of plot")).toBeVisible();
  const clouds = app.figure("Predicted vs actual").locator("foreignObject");
  const [first, second] = [await boxOf(clouds.first()), await boxOf(clouds.last())];
  expect(first.x + first.width).toBeLessThan(second.x);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a tooltip stands clear of the curves, and closes on a second tap or a tap elsewhere @cold", async ({
    app,
  }) => {
    await app.openNineHours();
    const loss = app.figure("Loss");
    const [area, tooltip] = [loss.locator(".zoom-area"), loss.locator(".hover")];
    await area.tap();
    await expect(tooltip).toContainText(/Batch GD\d/);
    const plot = await boxOf(area);
    expect((await boxOf(tooltip)).y).toBeGreaterThanOrEqual(plot.y + plot.height);
    await area.tap();
    await expect(tooltip).toBeHidden();
    await area.tap({ position: { x: 30, y: 30 } });
    await expect(tooltip).toBeVisible();
    await loss.getByRole("heading").tap();
    await expect(tooltip).toBeHidden();
  });
});
