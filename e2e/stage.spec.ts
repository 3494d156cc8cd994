import type { Locator } from "@playwright/test";
import { sampleProject } from "../src/experiment/samples";
import { type App, expect, test } from "./app";
import { linkOfText } from "./links";

const PICTURES = ["Loss", "Loss landscape", "Predicted vs actual"];
const PHONE = { width: 390, height: 844 };
const PROJECTOR = { width: 1920, height: 1080 };

const epoch = (app: App) => app.page.getByRole("slider", { name: "Epoch" });
const standardise = (app: App) => app.page.getByRole("checkbox", { name: "Standardise" });
const drawing = (app: App, picture: string) => app.figure(picture).locator(".layers");
const area = (part: Locator) => part.evaluate((element) => element.clientWidth * element.clientHeight);

async function expectWholeStage(app: App) {
  for (const picture of PICTURES) {
    await expect(drawing(app, picture)).toBeVisible();
    await expect(app.figure(picture)).toBeInViewport({ ratio: 1 });
    const share = (await area(app.figure(picture).locator(".plot"))) / (await area(app.figure(picture)));
    expect(share, picture).toBeGreaterThanOrEqual(0.7);
  }
  for (const part of [app.slider("Batch GD"), epoch(app), app.button("Play")])
    await expect(part).toBeInViewport({ ratio: 1 });
}

for (const viewport of [{ width: 1280, height: 720 }, PROJECTOR]) {
  test(`at ${viewport.width} wide the stage fills the window, and one drag moves three pictures`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize(viewport);
    await app.open();
    await expectWholeStage(app);
    await expect(app.slider("Adagrad")).toBeInViewport({ ratio: 1 });
    const areas = await Promise.all(PICTURES.map((picture) => area(app.figure(picture))));
    expect(areas[0] + areas[1] + areas[2]).toBeGreaterThan(0.55 * viewport.width * viewport.height);

    const before = await Promise.all(PICTURES.map((picture) => drawing(app, picture).innerHTML()));
    await app.grab(app.slider("Batch GD"), -60);
    for (const [k, picture] of PICTURES.entries())
      await expect.poll(() => drawing(app, picture).innerHTML()).not.toBe(before[k]);
    await page.mouse.up();
    await app.seattle();
    await expectWholeStage(app);
  });
}

test("a lesson sits in the left column, and leaves the pictures their room", async ({ app, page }) => {
  await app.open("./#lesson=rates");
  await expect(page.locator(".lesson-task")).toBeInViewport({ ratio: 1 });
  await expectWholeStage(app);
  const [lesson, loss] = await Promise.all(
    [page.locator(".lesson"), app.figure("Loss")].map((part) => part.boundingBox()),
  );
  expect(lesson.x + lesson.width).toBeLessThan(loss.x);
  expect(loss.width).toBeGreaterThan(420);
});

test("on nine hours the runs tie, and on raw features Adagrad is far ahead", async ({ app }) => {
  await app.openNineHours();
  await expect(app.card("Batch GD")).toContainText(/Within 1% at epoch 828\s*a tie/);
  await expect(app.row("Adagrad")).toContainText("Epoch 838, a tie");
  for (const goBack of [() => app.button("Undo").first().click(), () => standardise(app).check()]) {
    await standardise(app).uncheck();
    await expect(app.row("Batch GD")).toContainText(/73% above.*26\.52/);
    await expect(app.row("Adagrad")).toContainText(/36% above.*20\.78/);
    await expect(app.card("Adagrad")).toContainText("ahead");
    await goBack();
    await expect(app.rate("Batch GD")).toHaveValue("0.02");
    await expect(app.rate("Adagrad")).toHaveValue("1");
    await expect(standardise(app)).toBeChecked();
  }
  await standardise(app).dblclick();
  await app.settled();
  await expect(standardise(app)).toBeChecked();
  await expect(app.row("Adagrad")).toContainText("Epoch 838, a tie");
});

test("the optimizer is on the card, updates are given when batches differ, and a remedy keeps the focus", async ({
  app,
}) => {
  await app.openNineHours();
  await app.card("Adagrad").getByLabel("Optimizer").selectOption({ label: "Adam" });
  await app.unfold("Adam");
  await app.choose("Batch", "Mini-batch");
  await expect(app.row("Batch GD")).toContainText("Epoch 828, 828 updates");
  await app.type(app.rate("Batch GD"), "0.1");
  await app.button("Use rate 0.02").press("Enter");
  await expect(app.row("Batch GD")).toContainText("Converged");
  await expect(app.card("Batch GD").locator(":focus")).toHaveCount(1);
  await app.type(app.rate("Batch GD"), "0.0004475");
  expect(await app.rate("Batch GD").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test.describe("a first visit", () => {
  test.use({ reducedMotion: "no-preference" });

  test("plays the race once, points at a slider, and saves nothing @cold", async ({ app, page }) => {
    await page.goto("./");
    await expect(app.button("Pause")).toBeVisible();
    await app.settled();
    await expect(epoch(app)).toHaveValue("1000");
    await expect(app.card("Batch GD").getByText("Drag me")).toBeVisible();
    await expect(app.button("Undo")).toBeDisabled();
    expect((await app.stored()).projects).toEqual([]);
    await app.open();
    await expect(page.getByText("Drag me")).toHaveCount(0);
  });

  test("ends at any input @cold", async ({ app, page }) => {
    await page.goto("./");
    await expect(page.getByText("Drag me")).toBeVisible();
    await page.keyboard.press("Shift");
    expect(await epoch(app).inputValue()).toBe("1000");
    await expect(page.getByText("Drag me")).toHaveCount(0);
    await app.type(app.rate("Adagrad"), "0.5");
    await app.saved('"cursor":null');
  });

  test("is not what a link, an embed, a lesson or reduced motion gets @cold", async ({
    app,
    page,
    stranger,
  }) => {
    const other = await stranger();
    await other.page.emulateMedia({ reducedMotion: "reduce" });
    await other.open(test.info().project.use.baseURL);
    await expect(other.page.getByText("Drag me")).toHaveCount(0);
    for (const address of [await other.link(), "./#embed=runs,loss", "./#lesson=rates"]) {
      await page.goto("about:blank");
      await app.open(address);
      await expect(app.slider("Batch GD")).toBeVisible();
      await expect(page.getByText("Drag me")).toHaveCount(0);
    }
  });
});

test("any figure can be enlarged, with the sliders at hand", async ({ app, page }) => {
  await app.openNineHours();
  await app.tab("Weights");
  for (const name of ["Least-squares weights", "Loss landscape"]) {
    const small = await area(app.figure(name));
    await app.button(`Enlarge ${name}`).click();
    await expect(page.getByRole("figure")).toHaveCount(1);
    expect(await area(app.figure(name))).toBeGreaterThan(2.5 * small);
    for (const part of [app.figure(name), app.slider("Batch GD"), app.slider("Adagrad"), app.button("Play")])
      await expect(part).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("Escape");
    await expect(app.button(`Enlarge ${name}`)).toBeInViewport();
  }
});

test("presenting gives the stage alone in large type, and space plays and the arrows step", async ({
  app,
  page,
}) => {
  await page.setViewportSize(PROJECTOR);
  await app.open();
  await app.button("Present").click();
  await expect(app.table()).toBeHidden();
  await expectWholeStage(app);
  const smallestType = () =>
    page.evaluate(() => {
      const hasText = (element: Element) =>
        [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
      const shown = [...document.querySelectorAll("body *")].filter(
        (each) => hasText(each) && each.checkVisibility(),
      );
      return Math.min(...shown.map((each) => parseFloat(getComputedStyle(each).fontSize)));
    });
  await expect.poll(smallestType).toBeGreaterThanOrEqual(18);
  expect(Number(await app.curve("Adagrad").getAttribute("stroke-width"))).toBeGreaterThanOrEqual(3);

  // The keys belong to the stage even after a drag.
  await app.grab(app.slider("Adagrad"), 10);
  await page.mouse.up();
  await app.settled();
  for (const [key, value] of [
    ["ArrowLeft", "999"],
    ["Home", "0"],
    ["ArrowRight", "1"],
  ]) {
    await page.keyboard.press(key);
    await expect(epoch(app)).toHaveValue(value);
  }
  await page.keyboard.press("Space");
  await expect(app.button("Pause")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(app.button("Play")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(app.table()).toBeVisible();
});

test("presenting enlarges the type on an old projector, and keeps the keyboard's place", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await app.open();
  const type = () => app.rate("Adagrad").evaluate((box) => parseFloat(getComputedStyle(box).fontSize));
  const usual = await type();
  await app.button("Present").press("Enter");
  await expect(app.button("Play")).toBeFocused();
  expect(await type()).toBeGreaterThan(usual);
  await page.keyboard.press("Escape");
  await expect(app.button("Present")).toBeFocused();
});

test.describe("a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("shows a slider with its chart, closes a term on a tap, and has every score in view @cold", async ({
    app,
    page,
  }) => {
    await app.open();
    for (const [k, label] of ["Loss", "Landscape", "Predictions"].entries()) {
      await app.page.getByRole("group", { name: "Picture" }).getByText(label).tap();
      await expect(drawing(app, PICTURES[k])).toBeVisible();
      for (const part of [app.figure(PICTURES[k]), app.slider("Batch GD"), app.button("Play")])
        await expect(part).toBeInViewport({ ratio: 1 });
    }

    const term = app.card("Batch GD").getByRole("button", { name: "Learning rate" });
    for (const closer of [term, app.problem().locator("strong")]) {
      await term.tap();
      await expect(page.getByRole("tooltip")).toBeVisible();
      await closer.tap();
      await expect(page.getByRole("tooltip")).toBeHidden();
    }

    await app.button("Use 9 hours of 9 measurements").tap();
    await expect(app.row("Adagrad")).toContainText("3.994");
    await app.row("Adagrad").scrollIntoViewIfNeeded();
    for (const text of ["Adagrad", "15.44", "3.994", "0.851"])
      await expect(app.row("Adagrad").getByText(text)).toBeInViewport({ ratio: 1 });
    expect(await app.page.locator(".results").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  });
});

test("the landscape can be embedded alone, and is still a tab in an embed of the tabs @cold", async ({
  app,
  page,
}) => {
  await app.open("./#embed=landscape");
  await expect(drawing(app, "Loss landscape")).toBeVisible();
  await expect(page.locator(".direct-label")).toContainText(["Best", "Start", "Batch GD", "Adagrad"]);
  await expect(page.getByRole("figure")).toHaveCount(1);

  const { source, experiment } = sampleProject("london");
  const { problem, runs } = experiment;
  const old = {
    format: "downhill",
    version: 1,
    source,
    experiment: { problem, runs },
    display: { tab: "landscape" },
  };
  await page.goto(`${linkOfText(JSON.stringify(old))}&embed=runs,tabs`);
  await expect(page.getByRole("tabpanel", { name: "Landscape" }).locator(".layers")).toBeVisible();
  await expect(page.getByRole("figure")).toHaveCount(1);
});
