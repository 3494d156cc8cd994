import { type App, expect, test } from "./app";
import { COURSE_HOST, courseShaped, houses, mockCourse, outsideData } from "./files";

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
const penalty =
  (l2: string): Move =>
  (app) =>
    app
      .figure("RMSE against L2")
      .locator("circle.clickable", { hasText: `L2 ${l2}: cross-validation` })
      .click();
const play: Move = async (app) => {
  await app.button("Playback options").click();
  await app.menu("Playback speed").selectOption("100000");
  await app.button("Play").click();
};

/** For each step: what a learner does with the real controls, and a figure that the outcome must then quote. */
const WALKS: Record<string, [Move, RegExp][]> = {
  line: [
    [press("Step forward"), /from 97\.3 to 11\.4/],
    [play, /5\.98 \+ 1\.27·x/],
    [inMenu("Predicted vs actual", choose("Examples shown", "Validation")), /3\.45 °C/],
  ],
  rates: [
    [rate("Batch GD", "0.025"), /longer steps/],
    [
      async (app) => {
        await rate("Batch GD", "0.042")(app);
        await expect(app.page.locator(".lesson-hint")).toContainText("Too high");
        await rate("Batch GD", "0.036")(app);
      },
      /At 0\.036 it diverges/,
    ],
    [press("Tune every run"), /best rate is 0\.033/],
  ],
  batches: [
    [press("Step forward"), /5,139 updates/],
    [inMenu("Loss", choose("Horizontal axis", "Updates")), /5,139 times/],
    [(app) => app.button(/^Decay the rate/).click(), /to 0\.0/],
  ],
  scaling: [
    [rate("Batch GD", "0.0105"), /0\.0107/],
    [tick("Standardise"), /condition number 1\)/],
    [rate("Batch GD", "0.5"), /100% of the way/],
  ],
  adagrad: [
    [rate("Adagrad", "0.1"), /61,000 times/],
    [press("Tune every run"), /24\.1 and Adagrad 19/],
    [play, /Adam ends lowest/],
  ],
  momentum: [
    [type("β of Momentum", "0.9"), /170 epochs/],
    [type("β of Momentum", "0.92"), /At β = 0\.92/],
    [type("β of Momentum", "0.7"), /from 0\.0107 to 0\.018/],
  ],
  saddles: [
    [(app) => app.button(/^Start point/).press("ArrowDown"), /minimum at \(0, -1\)/],
    [tick("Where would it end?"), /the start decides/],
    [type("β of Momentum", "0.85"), /-0\.305/],
  ],
  l1: [
    [
      (app) => app.figure("RMSE against L1").locator("circle.clickable", { hasText: "L1 3: cross" }).click(),
      /L1 = 3 keeps/,
    ],
    [press("Tune L1"), /of 216 features/],
  ],
  overfitting: [
    [rate("Batch GD", "0.01"), /above 0\.0136/],
    [play, /validation RMSE 10\.1/],
    [penalty("0.1"), /from 10\.1 to 6\.16/],
  ],
  forecast: [
    [(app) => app.tab("Weights"), /6\.8 per standard deviation/],
    [press("only pm25"), /only 2\.7% better/],
    [type("Horizon", "6"), /worsens to 8\.55/],
    [type("Steps ahead", "24"), /16 µg\/m³, probably between 9\.15 and 24\.2/],
  ],
  curves: [
    [choose("Degree", "8"), /new days by 138/],
    [type("Training examples", "300"), /from 138 to 3\.52/],
    [type("L2 penalty", "0.05"), /L2 = 0\.05/],
  ],
  "yes-or-no": [
    [play, /97% of 69/],
    [(app) => app.tab("Errors"), /4 of 112/],
    [type("Threshold", "0.1"), /191 false alarms/],
  ],
  network: [
    [choose("Model", "Network"), /bends round them/],
    [type("Units in layer 1", "2"), /corner/],
    [play, /the line 3\.99/],
  ],
  notebook: [
    [rate("Batch GD", "1e-9"), /2\.96e-10/],
    [
      async (app) => {
        await expect(app.page.locator(".lesson")).toContainText(/809,150.*703,824.*662,771.*13\.0/);
        await app.unfold("Batch GD");
        await app.type(app.box("Epochs").last(), "20");
      },
      /34 times the limit/,
    ],
    [press("Show Adagrad"), /13\.0 by hand, 11\.2 with Adagrad.*7\.32/],
    [type("Horizon", "1"), /6\.59/],
    [tick("Let windows cross gaps"), /99 false windows/],
    [tick("Intercept"), /6\.57/],
    [tick("Standardise"), /exact 6\.57/],
  ],
  report: [
    [inMenu("Loss", tick("Log x")), /15\.44 at 0\.02; diverged/],
    [press("only pm25"), /3\.991 with 9 measurements, 4\.365 with pm25 alone/],
    [type("Lags", "5"), /4\.008 with 5 hours/],
    [penalty("1"), /with L2 = 1\./],
    [tick("Standardise"), /standardised, at rate/],
    [press("Tune"), /exact 15\.328069/],
  ],
};

/** Whether a finger could reach the middle of it. */
function isUncovered(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

async function walk(app: App, steps: [Move, RegExp][]) {
  const lesson = app.page.getByRole("complementary", { name: "Lesson" });
  for (const [k, [move, outcome]] of steps.entries()) {
    await expect(lesson).toContainText(`Step ${k + 1} of ${steps.length}`);
    await expect(lesson.locator(".lesson-task, .lesson-guess").first()).toBeVisible();
    await expect(lesson.locator(".lesson-outcome")).toHaveCount(0);
    if (await lesson.locator(".lesson-guess").count())
      await lesson.locator(".lesson-guess button").last().click();
    await expect(app.page.locator("[data-pointed]")).toBeAttached();
    if (await lesson.getByRole("button", { name: "Show me" }).count()) await app.button("Show me").click();
    await expect.poll(() => app.page.locator("[data-pointed]").evaluate(isUncovered)).toBe(true);
    await move(app);
    await expect(lesson.locator(".lesson-outcome")).toContainText(outcome);
    await expect(lesson).not.toContainText(/NaN|undefined|–/);
    await lesson.getByRole("button", { name: k + 1 < steps.length ? "Next" : "Finish", exact: true }).click();
  }
  await expect(lesson).toBeHidden();
}

test.use({ allowed: /githubusercontent|Failed to load resource/ });

const PHONE = { width: 390, height: 844 };
const ON_A_PHONE = ["scaling", "batches", "curves", "yes-or-no"];

for (const [id, steps] of Object.entries(WALKS)) {
  test(`the lesson “${id}” can be walked to its end`, async ({ app, page }) => {
    test.skip(id === "notebook" && !outsideData, "DOWNHILL_DATA is not set");
    if (ON_A_PHONE.includes(id)) await page.setViewportSize(PHONE);
    if (id === "notebook") await mockCourse(page);
    await page.goto(`./#lesson=${id}`);
    if (id === "notebook") await app.button("Download from GitHub").click();
    await walk(app, steps);
    if (id === "report") {
      await expect(app.box("Pin name")).toHaveCount(6);
      await app.button("Back to my earlier work").click();
    }
    await expect(app.row("Adagrad")).toContainText("Epoch 18");
  });
}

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

test("Back closes a lesson, even a second one, and says where its pins are", async ({ app, page }) => {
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

test("after the notebook, the report stays on the course files", async ({ app, page }) => {
  test.skip(!outsideData, "DOWNHILL_DATA is not set");
  await mockCourse(page);
  await page.goto("./#lesson=notebook");
  await app.button("Download from GitHub").click();
  await expect(page.locator(".lesson-task")).toBeVisible();
  await page.goto("./#lesson=report");
  await expect(page.locator(".lesson")).toContainText("The homework report");
  await skipTo(app, 2);
  await expect(page.locator(".lesson")).toContainText("all 18 measurements");
});

test("leaving a lesson brings back the user's work and its history @main", async ({ app, page }) => {
  await app.open();
  await app.upload(houses);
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
  stranger,
}) => {
  await app.open();
  await app.type(app.rate("Adagrad"), "0.246");
  const [link, other] = [await app.link(), await stranger()];
  await other.open(link);
  for (const reloads of [false, true]) {
    await other.button("Lessons").click();
    await other.page.getByRole("link", { name: /Why scaling matters/ }).click();
    if (reloads) await other.page.reload();
    await expect(other.page.locator(".lesson-task")).toBeVisible();
    await other.button("Leave the lesson").click();
    await expect(other.rate("Adagrad")).toHaveValue("0.246");
    await expect(other.page).toHaveURL(link);
  }
});

test("the report runs on the forecast data that is open", async ({ app, page }) => {
  await app.open();
  await app.upload(courseShaped.train);
  await page.goto("./#lesson=report");
  const doIt = press("Do it for me");
  await walk(app, [
    [doIt, /Final losses/],
    [doIt, /3 measurements.*PM2\.5 alone/],
    [doIt, /5 hours/],
    [doIt, /L2/],
    [doIt, /standardised/],
    [doIt, /exact/],
  ]);
});

test("the notebook lesson says where to get the course files when they cannot be fetched", async ({
  app,
  page,
}) => {
  await page.route(COURSE_HOST, (route) => route.abort());
  await page.goto("./#lesson=notebook");
  await app.button("Download from GitHub").click();
  await expect(page.getByRole("link", { name: "the course’s repository" })).toBeVisible();
  await page.getByLabel("Choose the course files").setInputFiles(courseShaped.train);
  await expect(page.getByRole("alert")).toContainText("needs the course’s own train.csv");
});

test("edits made while a lesson waits for its files are kept", async ({ app }) => {
  await app.open("./#lesson=notebook");
  await expect(app.button("Download from GitHub")).toBeVisible();
  await app.type(app.rate("Adagrad"), "0.246");
  await app.button("Leave the lesson").click();
  await expect(app.page.locator(".lesson")).toBeHidden();
  await expect(app.rate("Adagrad")).toHaveValue("0.246");
});
