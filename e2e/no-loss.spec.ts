import { expect, file, test } from "./app";
import { csv, houseRows, houses } from "./files";

test("switching dataset loses no work, and two quick choices in the gallery end on the second", async ({
  app,
}) => {
  await app.openEmpty();
  await app.seattle();
  await app.type(app.rate("Adagrad"), "0.345");
  await app.upload(houses);
  await app.type(app.rate("Adagrad"), "777");
  await app.dataset().click();
  await app.button("London PM2.5").evaluate((london: HTMLElement) => {
    london.click();
    london.closest("li")?.nextElementSibling?.querySelector("button")?.click();
  });
  await expect(app.problem()).toContainText("maximum temperature");
  await expect(app.rate("Adagrad")).toHaveValue("0.345");
  await app.fromGallery("houses.csv");
  await expect(app.rate("Adagrad")).toHaveValue("777");
});

test("a click on “Use this data” straight after typing a range counts, and undo takes it back", async ({
  app,
}) => {
  await app.openNineHours();
  await app.button("Pin least squares").click();
  await app.tab("Data");
  await app.button(/Change how it is read/).click();
  await app.menu("Valid range of").selectOption("pm10");
  await app.box("Highest").fill("60");
  await app.accept();
  await expect(app.problem()).not.toContainText("5,139 training");
  await expect(app.table()).toContainText("scored on an earlier reading of the data");
  await app.button("Undo").click();
  await expect(app.problem()).toContainText("5,139 training");
});

test("a stray paste leaves the preview alone, and a file opened again leads back to its work", async ({
  app,
  page,
}) => {
  await app.openWith(houses);
  await app.type(app.rate("Adagrad"), "4321");
  await app.seattle();
  await app.pick(houses);
  await app.menu("Target").selectOption("area");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "1,2\n3,4\n5,7");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await app.pick(file("nothing.csv", ""));
  await expect(app.dialog().getByRole("alert")).toContainText("empty");
  await expect(app.menu("Target")).toHaveValue("area");
  await app.button("Continue that work").click();
  await expect(app.rate("Adagrad")).toHaveValue("4321");
});

test("“all” features keeps the text columns, and another target and back keeps them all", async ({ app }) => {
  await app.openWith(file("flats.csv", csv([["area", "rooms", "place", "price"], ...houseRows])));
  await app.button("Edit the problem").click();
  await app.button("all").click();
  await app.choose("Target", "area");
  await app.choose("Target", "price");
  await expect(app.problem()).toContainText("Predict price from area, rooms and place");
});

test("a paused run goes on from where it stands at a new rate", async ({ app }) => {
  await app.openSeattle();
  await app.unfold("Batch GD");
  await app.choose("Batch", "Stochastic");
  const card = app.card("Stochastic GD");
  await app.box("Epochs").fill("500000");
  await app.box("Epochs").press("Enter");
  await expect(card).toContainText(/Epoch [\d,]{2,} of 500,000/);
  await app.button("Pause training").click();
  await app.settled();
  const [paused] = /Paused at epoch [\d,]+/.exec(await card.innerText());
  await expect(card).toContainText(paused.replace("Paused at", "From"));
  await app.type(app.rate("Stochastic GD"), "0.00001");
  await expect(card).toContainText(paused);
  await expect(card).toContainText("Rate, stage 2");
});

test("“Stop tuning” brings back the user's own rate, even after a reload", async ({ app, page }) => {
  await app.openSeattle();
  await app.unfold("Batch GD");
  await app.choose("Batch", "Stochastic");
  await app.type(app.rate("Stochastic GD"), "0.000123");
  await app.box("Epochs").fill("500000");
  await app.card("Stochastic GD").getByRole("button", { name: "Tune" }).click();
  await app.saved('"auto"');
  await page.reload();
  await app.button("Stop tuning").click();
  await expect(app.rate("Stochastic GD")).toHaveValue("0.000123");
});

test("a link keeps the timeline's position, the zoom, the selected run and a tuned rate", async ({
  app,
  page,
  stranger,
}) => {
  await app.openSeattle();
  await app.card("Adagrad").getByRole("button", { name: "Tune" }).click();
  await app.settled();
  await expect.poll(async () => (await app.stored()).projects.join()).toMatch(/"tunedRate":\d/);
  await page.getByRole("slider", { name: "Epoch" }).fill("40");
  await app.options("Loss");
  await app
    .figure("Loss")
    .getByRole("button", { name: /^Zoom in/ })
    .click();
  await app.settled();
  const other = await stranger();
  await other.open(await app.link());
  await expect(other.page.getByRole("slider", { name: "Epoch" })).toHaveValue("40");
  await other.options("Loss");
  await expect(other.figure("Loss").getByRole("button", { name: "Zoom out" })).toBeEnabled();
  await other.tab("Weights");
  await expect(other.menu("Selected run").first()).toHaveValue("1");
  expect(await other.table().innerText()).toBe(await app.table().innerText());
});

test("files supplied for a link are there after a reload, and an embed shows no other data meanwhile @cold", async ({
  app,
  stranger,
}) => {
  await app.openWith(houses);
  const link = await app.link();
  const other = await stranger();
  await other.page.goto(`${link}&embed=runs,loss`);
  await expect(other.page.getByRole("region", { name: "This link needs its data" })).toContainText(
    "houses.csv",
  );
  await expect(other.figure("Loss")).toHaveCount(0);

  await other.page.goto("about:blank");
  await other.open(link);
  await other.page.getByLabel("Choose the files for this link").setInputFiles(houses);
  await other.saved("houses.csv");
  await other.page.reload();
  await expect(other.problem()).toContainText("Predict price");
  await expect(other.dialog()).toBeHidden();
});

test.describe("closing the link dialog", () => {
  test.use({ allowed: /data\.example/ });

  test("stops its download", async ({ app, page }) => {
    await app.openEmpty();
    await page.route("https://data.example/**", () => {});
    await app.fromGallery("Open from a link…");
    await app.box("Address of a CSV file").fill("https://data.example/slow.csv");
    await Promise.all([page.waitForRequest(/slow/), app.button("Download and open").click()]);
    await Promise.all([page.waitForEvent("requestfailed"), app.button("Close").click()]);
    await expect(page.getByRole("progressbar", { name: "Downloading" })).toBeHidden();
  });
});
