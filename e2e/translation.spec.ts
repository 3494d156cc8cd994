import type { Page } from "@playwright/test";
import { type App, expect, test } from "./app";

/** Does to the page what Chrome's translation does, but keeps the words. */
const swapTextNodes = (page: Page, { evenVerbatim = true } = {}) =>
  page.evaluate((isThorough) => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts) {
      const skipped = isThorough ? "font, svg, option" : "font, svg, option, [translate=no]";
      if (text.parentElement?.closest(skipped)) continue;
      const font = document.createElement("font");
      font.append(Object.assign(document.createElement("font"), { textContent: text.data }));
      text.before(font);
      text.remove();
    }
  }, evenVerbatim);

const MOVES: ((app: App) => Promise<unknown>)[] = [
  (app) => app.type(app.rate("Batch GD"), "0.1"),
  (app) => app.button("Use rate 0.02").click(),
  (app) => app.type(app.rate("Adagrad"), "0.01"),
  (app) => app.page.getByRole("slider", { name: "Epoch" }).fill("40"),
  (app) => app.button("Pin Adagrad").click(),
  (app) => app.button("Hide Adagrad").click(),
  (app) => app.button("Edit the problem").click(),
  (app) => app.type(app.box("Lags"), "3"),
  (app) => app.button("Add run").click(),
  (app) => app.page.getByRole("slider", { name: "Epoch" }).fill("1000"),
];

test("a page whose text nodes are swapped for elements reads as one that is left alone @cold", async ({
  app,
  page,
  stranger,
}) => {
  await app.openNineHours();
  const plain = await stranger();
  await plain.open(page.url());
  for (const each of [app, plain]) await each.tab("Weights");
  const textOf = (each: App) =>
    each.page.locator(".problem, .runs, .timeline, .results, .formula").allTextContents();
  for (const move of MOVES) {
    await swapTextNodes(page);
    for (const each of [app, plain]) {
      await move(each);
      await each.settled();
    }
    await expect(async () => expect(await textOf(app)).toEqual(await textOf(plain))).toPass({
      timeout: 20_000,
    });
  }
  await expect(page.locator("font").first()).toBeAttached();
});

test("React’s own changes do not pass for a translation, which spares names, numbers and formulas @cold", async ({
  app,
  page,
}) => {
  await app.openNineHours();
  const isTakenOver = await page.locator(".position").evaluate(async (parent) => {
    const [own, passing] = [parent.lastChild as Node, document.createElement("span")];
    parent.append(passing);
    passing.remove();
    parent.append(own);
    await new Promise((done) => setTimeout(done));
    return Object.hasOwn(parent, "removeChild");
  });
  expect(isTakenOver).toBe(false);

  await app.tab("Weights");
  await expect(page.locator(".formula").first()).toBeVisible();
  await swapTextNodes(page, { evenVerbatim: false });
  const translated = await page
    .locator(":is(.run-outcome, .results tbody, .position, .formula) font font")
    .allTextContents();
  expect(translated.join("|")).toContain("Converged");
  expect(translated.join("|")).not.toMatch(/Adagrad|Batch GD|pm25|\d\.\d|828/);
});
