import type { Page } from "@playwright/test";
import axe from "axe-core";
import { expect, test } from "./app";
import { houses } from "./files";

/** The rules whose outcome a colour scheme can change. */
const OF_COLOUR = ["color-contrast", "link-in-text-block"];

/** In light and dark, within the part of the page that has changed. */
async function expectAccessible(page: Page, part = "html") {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const options = { resultTypes: ["violations"], ...(colorScheme === "dark" && { runOnly: OF_COLOUR }) };
    const violations = await page.evaluate<axe.Result[]>(
      `new Promise(requestAnimationFrame).then(() => axe.run("${part}", ${JSON.stringify(options)})).then((all) => all.violations)`,
    );
    const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(grave.map(({ id, nodes }) => `${colorScheme}, ${id}: ${nodes[0].html.slice(0, 200)}`)).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 390, height: 844 },
]) {
  test(`at ${viewport.width} wide, no tab or dialog has a serious axe finding or scrolls sideways`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize(viewport);
    await app.openNineHours();
    await page.evaluate(`window.axe || (() => { ${axe.source} })()`);
    await expectAccessible(page);
    await app.options("Loss");
    await expectAccessible(page, ".figure:has(.menu-panel)");
    await app.button("Enlarge Loss").click();
    await expectAccessible(page);
    await app.button("Shrink Loss").click();
    await app.button("Edit the problem").click();
    await app.unfold("Adagrad");
    await app.type(app.rate("Batch GD"), "0.1");
    await app.button("Pin Adagrad").click();
    await app.slider("Adagrad").focus();
    for (const tab of ["Weights", "Errors", "Rate sweep", "Better models", "Data"]) {
      await app.tab(tab);
      await expect(page.getByRole("tabpanel").locator(".layers").first()).toBeVisible();
      await page.evaluate(() => scrollTo(0, 0));
      await expectAccessible(page, tab === "Weights" ? "html" : ".tabs");
    }
    for (const open of [
      () => app.pick(houses),
      () => app.dataset().click(),
      ...["Share", "Export", "Lessons"].map((name) => () => app.button(name).click()),
    ]) {
      await open();
      await expect(app.dialog()).toBeVisible();
      await expectAccessible(page, "dialog");
      await page.keyboard.press("Escape");
    }
    await page.goto("./#lesson=line");
    await expect(page.locator(".lesson-task")).toBeVisible();
    await expectAccessible(page);
  });
}

test("the main job can be done by keyboard alone", async ({ app, page }) => {
  await app.openNineHours();
  const tabTo = async (target: ReturnType<typeof app.button>) => {
    for (
      let presses = 0;
      presses < 80 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    )
      await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  };
  await tabTo(app.card("Batch GD").getByRole("button", { name: "Learning rate" }));
  await expect(page.getByRole("tooltip")).toContainText("How far each update moves");
  await tabTo(app.slider("Batch GD"));
  await page.keyboard.press("PageUp");
  await expect(app.row("Batch GD")).toContainText("Diverged");
  await tabTo(app.button("Use rate 0.02"));
  await page.keyboard.press("Enter");
  await expect(app.row("Batch GD")).toContainText("Converged");
  await tabTo(app.button("Add run"));
  await page.keyboard.press("Enter");
  await tabTo(app.figure("Loss").getByRole("application"));
  await page.keyboard.press("ArrowRight");
  await expect(app.figure("Loss").locator(".hover")).toContainText(/Epoch \d.*Momentum\d/);
  await tabTo(page.getByRole("tab", { selected: true }));
  await page.keyboard.press("End");
  await expect(page.getByRole("tabpanel", { name: "Data" })).toBeVisible();
});

test("on a phone, the loss chart stays in view beside each slider", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.openSeattle();
  for (let added = 0; added < 3; added++) await app.button("Add run").click();
  await app.grab(app.slider("RMSProp"), 20);
  await expect(app.figure("Loss")).toBeInViewport({ ratio: 1 });
  await expect(app.slider("RMSProp")).toBeInViewport();
});
