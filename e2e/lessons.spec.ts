import { type App, expect, test } from "./app";
import { COURSE_HOST, courseShaped, houses, mockCourse, outsideData } from "./files";
import { SEATTLE } from "./links";

type Move = (app: App) => Promise<unknown>;

const rate =
  (run: string, value: string): Move =>
  (app) =>
    app.type(app.rate(run), value);
const press =
  (name: string): Move =>
  (app) =>
    app.button(name).click();
const choose =
  (menu: string, label: string): Move =>
  (app) =>
    app.menu(menu).selectOption({ label });
const type =
  (box: string, text: string): Move =>
  (app) =>
    app.type(app.box(box), text);
const tick =
  (name: string): Move =>
  (app) =>
    app.page.getByRole("checkbox", { name }).click();
const inMenu =
  (figure: string, move: Move): Move =>
  async (app) => {
    await app.options(figure);
    await expect(app.page.locator(".menu-panel [data-pointed]")).toBeVisible();
    await move(app);
  };
const play: Move = async (app) => {
  await app.button("Playback options").click();
  await app.menu("Playback speed").selectOption("100000");
  await app.button("Play").click();
};

const PHONE = { width: 390, height: 844 };

/**
 * For each step, what a learner does with the real controls. Between them, these walks and the two below meet every kind
 * of control that a step points at. What each step then says is in src/lessons/testing/routes.ts.
 */
const WALKS: Record<string, Move[]> = {
  line: [press("Step forward"), play, inMenu("Predicted vs actual", choose("Examples shown", "Validation"))],
  rates: [
    rate("Batch GD", "0.025"),
    async (app) => {
      await rate("Batch GD", "0.042")(app);
      await expect(app.page.locator(".lesson-hint")).toContainText("Too high");
      await rate("Batch GD", "0.036")(app);
    },
    press("Tune every run"),
  ],
  saddles: [
    (app) => app.button(/^Start point/).press("ArrowDown"),
    tick("Where would it end?"),
    type("β of Momentum", "0.85"),
  ],
  batches: [
    press("Step forward"),
    inMenu("Loss", choose("Horizontal axis", "Updates")),
    (app) => app.button(/^Decay the rate/).click(),
  ],
  curves: [choose("Degree", "8"), type("Training examples", "300"), type("L2 penalty", "0.05")],
  "yes-or-no": [play, (app) => app.tab("Errors"), type("Threshold", "0.1")],
};
const ON_A_PHONE = ["batches", "curves", "yes-or-no"];

/** Whether a finger could reach the middle of it. */
function isUncovered(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** Takes the lesson's first steps, of `count` in all. */
async function walk(app: App, moves: Move[], count = moves.length) {
  const lesson = app.page.getByRole("complementary", { name: "Lesson" });
  for (const [k, move] of moves.entries()) {
    await expect(lesson).toContainText(`Step ${k + 1} of ${count}`);
    await expect(lesson.locator(".lesson-task, .lesson-guess").first()).toBeVisible();
    await expect(lesson.locator(".lesson-outcome")).toHaveCount(0);
    if (await lesson.locator(".lesson-guess").count())
      await lesson.locator(".lesson-guess button").last().click();
    await expect(app.page.locator("[data-pointed]")).toBeAttached();
    await app.button("Show me").click();
    await expect.poll(() => app.page.locator("[data-pointed]").evaluate(isUncovered)).toBe(true);
    await move(app);
    await expect(lesson.locator(".lesson-outcome")).toContainText(/\w/);
    await expect(lesson).not.toContainText(/NaN|undefined|–|⟦/);
    await lesson.getByRole("button", { name: k + 1 < count ? "Next" : "Finish", exact: true }).click();
  }
  await expect(lesson).toBeVisible({ visible: moves.length < count });
}

test.use({ allowed: /githubusercontent|Failed to load resource/ });

for (const [id, moves] of Object.entries(WALKS)) {
  test(`the lesson “${id}” can be walked to its end`, async ({ app, page }) => {
    if (ON_A_PHONE.includes(id)) await page.setViewportSize(PHONE);
    await app.openEmpty();
    await page.goto(`./#lesson=${id}`);
    await walk(app, moves);
    await expect(app.dataset()).toHaveText("Seattle weather (from a link)");
    await expect(page.getByRole("slider", { name: /^Learning rate/ })).toHaveCount(0);
  });
}

test("the report is walked on the forecast that is open, and leaves its pins", async ({ app, page }) => {
  await app.openWith(courseShaped.train);
  await page.goto("./#lesson=report");
  const thenQuotes =
    (move: Move, own: RegExp): Move =>
    async () => {
      await move(app);
      await expect(page.locator(".lesson-outcome")).toContainText(own);
    };
  await walk(app, [
    inMenu("Loss", tick("Log x")),
    thenQuotes(press("only PM2.5"), /3 measurements.*PM2\.5 alone/),
    type("Lags", "5"),
    () => app.figure("RMSE against L2").locator("circle.clickable").last().click(),
    tick("Standardise"),
    press("Tune"),
  ]);
  await expect(app.box("Pin name")).toHaveCount(6);
  await app.button("Back to my earlier work").click();
  await expect(app.box("Pin name")).toHaveCount(0);
});

test("the notebook fetches the course files, and the report then stays on them", async ({ app, page }) => {
  test.skip(!outsideData, "DOWNHILL_DATA is not set");
  await mockCourse(page);
  await app.openEmpty();
  await page.goto("./#lesson=notebook");
  await app.button("Download from GitHub").click();
  const lengthen: Move = async () => {
    await app.unfold("Batch GD");
    await app.type(app.box("Epochs").last(), "20");
  };
  await walk(app, [rate("Batch GD", "1e-9"), lengthen, press("Show Adagrad")], 7);
  await page.goto("./#lesson=report");
  await expect(page.locator(".lesson")).toContainText("The homework report");
  await skipTo(app, 2);
  await expect(page.locator(".lesson")).toContainText("all 18 measurements");
});

async function skipTo(app: App, step: number) {
  for (let k = 1; k < step; k++) await app.button("Skip").click();
  await expect(app.page.locator(".lesson")).toContainText(`Step ${step} of`);
}

test("pins made in a lesson outlast a reload, and stay on screen at its end", async ({ app, page }) => {
  await app.open();
  await app.type(app.rate("Adagrad"), "0.246");
  await page.goto("./#lesson=report");
  await skipTo(app, 2);
  await app.button("Do it for me").click();
  await expect(page.locator(".lesson-outcome")).toBeVisible();
  await app.button("Pin least squares").click();
  await page.reload();
  await expect(page.locator(".lesson")).toContainText("Step 2 of 6");
  await expect(app.table()).toContainText("4.485");
  await expect(page.locator(".lesson-task")).toBeVisible();
  await expect(app.box("Pin name")).toHaveCount(2);
  for (const _ of [3, 4, 5, 6]) await app.button("Skip").click();
  await app.button("Finish").click();
  await expect(app.button("Back to my earlier work")).toBeVisible();
  await expect(app.table()).toContainText("4.485");
  await expect(app.box("Pin name").first()).toHaveValue("Baseline");
  await app.button("Back to my earlier work").click();
  await expect(app.rate("Adagrad")).toHaveValue("0.246");
  expect((await app.stored()).projects).toHaveLength(2);
});

test("Back closes a lesson, even a second one, and says where its pins are @cold", async ({ app, page }) => {
  await app.open();
  for (const name of [/Too slow/, /Why scaling matters/]) {
    await app.button("Lessons").click();
    await page.getByRole("link", { name }).click();
    await expect(page.locator(".lesson-task")).toBeVisible();
  }
  await expect(app.problem()).toContainText("maximum temperature");
  await app.settled();
  await app.button("Pin Batch GD").click();
  await page.goBack();
  await expect(page.locator(".lesson")).toBeHidden();
  await expect(app.row("Adagrad")).toContainText("Epoch 18");
  await expect(page.getByText("Your pins are saved as “Seattle weather (from a lesson)”.")).toBeVisible();
});

test("leaving a lesson brings back the user's work and its history @main", async ({ app, page }) => {
  await app.openWith(houses);
  await app.type(app.rate("Adagrad"), "999");
  await app.saved("999");
  const stored = await app.stored();
  await app.button("Lessons").click();
  await page.getByRole("link", { name: /Why scaling matters/ }).click();
  await expect(page.locator(".lesson-task")).toBeVisible();
  await app.onRun("Remove", "Batch GD");
  await app.button("Set it up again").click();
  await app.type(app.rate("Batch GD"), "0.001");
  expect(await app.stored()).toEqual(stored);
  await app.button("Leave the lesson").click();
  await expect(app.rate("Adagrad")).toHaveValue("999");
  await expect(app.button("Undo")).toBeEnabled();
});

test("leaving a lesson puts a shared link back in the address, even after a reload", async ({
  app,
  page,
}) => {
  const link = new URL(SEATTLE, test.info().project.use.baseURL).href;
  await app.open(link);
  for (const reloads of [false, true]) {
    await app.button("Lessons").click();
    await page.getByRole("link", { name: /Why scaling matters/ }).click();
    if (reloads) await page.reload();
    await expect(page.locator(".lesson-task")).toBeVisible();
    await app.button("Leave the lesson").click();
    await expect(page).toHaveURL(link);
    await expect(app.rate("Adagrad")).toHaveValue("1");
  }
});

test("the notebook says where to get the course files if they cannot be fetched, and edits made meanwhile are kept @cold", async ({
  app,
  page,
}) => {
  await page.route(COURSE_HOST, (route) => route.abort());
  await app.open("./#lesson=notebook");
  await app.button("Download from GitHub").click();
  await expect(page.getByRole("link", { name: "the course’s repository" })).toBeVisible();
  await page.getByLabel("Choose the course files").setInputFiles(courseShaped.train);
  await expect(page.getByRole("alert")).toContainText("needs the course’s own train.csv");

  await app.type(app.rate("Adagrad"), "0.246");
  await app.button("Leave the lesson").click();
  await expect(app.page.locator(".lesson")).toBeHidden();
  await expect(app.rate("Adagrad")).toHaveValue("0.246");
});
