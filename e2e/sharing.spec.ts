import { expect, file, test } from "./app";
import { csv, houseRows, houses, OPEN_TO_ALL } from "./files";

test("a copied link gives the same table in a fresh profile", async ({ app, page, context, stranger }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.openSeattle();
  await app.button("Pin Adagrad").click();
  await app.unfold("Adagrad");
  await app.choose("Start", "Random");
  await app.type(app.box("Epochs"), "7");
  await app.choose("Batch", "Mini-batch");
  await app.button("Share").click();
  await app.button("Copy link").click();
  await expect(app.dialog()).toContainText("Copied");
  const other = await stranger();
  await other.open(await page.evaluate(() => navigator.clipboard.readText()));
  expect(await other.table().innerText()).toBe(await page.locator("table[aria-label=Runs]").innerText());
});

test("a link leaves the recipient's own work alone, whether they look round it or change it @main", async ({
  app,
  page,
}) => {
  await app.openSeattle();
  await app.type(app.rate("Adagrad"), "0.4");
  const link = await app.link();
  await app.upload(houses);
  await app.saved("houses.csv");
  await page.goto(link);
  await expect(app.rate("Adagrad")).toHaveValue("0.4");
  await app.tab("Weights");
  await app.open();
  await expect(app.problem()).toContainText("Predict price");

  await page.goto(link);
  await expect(app.rate("Adagrad")).toHaveValue("0.4");
  await app.type(app.rate("Adagrad"), "0.456");
  await app.saved("0.456");
  await app.button("Back to my work").click();
  await expect(app.problem()).toContainText("Predict price");
});

test("a link names its file, tells a different one apart, and opens before it is saved", async ({
  app,
  stranger,
}) => {
  await app.openWith(houses);
  const other = await stranger();
  await other.open(await app.link());
  await expect(other.dialog()).toContainText("houses.csv");
  const chooser = other.page.getByLabel("Choose the files for this link");
  await chooser.setInputFiles(
    file("houses.csv", csv([["area", "rooms", "place", "price"], ...houseRows.slice(1)])),
  );
  await expect(other.dialog()).toContainText("Your houses.csv differs");
  const resume = await other.stallStorage();
  await chooser.setInputFiles({ ...houses, name: "renamed.csv" });
  await expect(other.problem()).toContainText("Predict price");
  await expect(other.dialog()).toBeHidden();
  await resume();
  await other.settled();
  expect(await other.table().innerText()).toBe(await app.table().innerText());
});

test.describe("a link to downloaded data", () => {
  test.use({ allowed: /data\.example/ });

  test("fetches nothing until the recipient clicks", async ({ app, page, stranger }) => {
    const other = await stranger();
    let requests = 0;
    for (const each of [page, other.page]) {
      await each.route("https://data.example/**", (route) =>
        route.fulfill({ headers: { ...OPEN_TO_ALL, count: String(++requests) }, body: houses.buffer }),
      );
    }
    await app.openEmpty();
    await app.fromGallery("Open from a link…");
    await app.type(app.box("Address of a CSV file"), "https://data.example/houses.csv");
    await app.accept();
    await other.open(await app.link());
    await expect(other.button("Download from data.example")).toBeVisible();
    expect(requests).toBe(1);
    await other.button("Download from data.example").click();
    await expect(other.problem()).toContainText("Predict price");
  });
});

test("an experiment file carries settings and data to another profile", async ({ app, stranger }) => {
  await app.openWith(houses);
  await app.type(app.rate("Adagrad"), "4321");
  const table = await app.table().innerText();
  await app.button("Export").click();
  const { name, bytes } = await app.download(app.button("Download: Experiment file"));
  expect(name).toBe("houses.downhill");
  const other = await stranger();
  await other.openEmpty();
  await other.pick(file(name, bytes.subarray(0, -40)));
  await expect(other.page.getByRole("alert")).toContainText("damaged");
  await other.pick(file(name, bytes));
  await expect(other.rate("Adagrad")).toHaveValue("4321");
  await other.settled();
  expect(await other.table().innerText()).toBe(table);
});
