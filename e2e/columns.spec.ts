import { zip } from "../src/data/unpack/testing/pack";
import { expect, file, test } from "./app";
import { csv, houseRows, houses, unfold } from "./files";

test("a column can be made a category or unused, and have missing values of its own", async ({ app }) => {
  await app.openEmpty();
  await app.pick(
    file(
      "rents.csv",
      csv([
        ["area", "rooms", "floor", "price"],
        ...houseRows.map(([area, rooms, , price], k) => [area, rooms, k % 4, price]),
      ]),
    ),
  );
  await app.menu("Type of rooms").selectOption("category");
  await expect(app.button("rooms (5 levels)")).toBeVisible();
  await app.menu("Type of area").selectOption("unused");
  await expect(app.dialog()).toContainText("Predict price from rooms and floor");
  await unfold(app, "Missing values");
  await app.menu("Count as missing in").selectOption("floor");
  await app.box("Also count as missing").fill("1");
  await app.box("Also count as missing").press("Enter");
  await expect(app.dialog()).toContainText("Missing values · 50 cells");
  await app.accept();
  await app.tab("Data");
  await expect(app.page.getByRole("row", { name: /^area/ })).toContainText("Not used: set to unused");
  await expect(app.page.getByRole("row", { name: /^floor/ })).toContainText("floor15050");
  await expect(app.page.getByRole("tabpanel").getByText("set to unused")).toHaveCount(1);
});

test("the preview puts back a row of totals, chooses among a zip’s tables, and pages through 5,000 columns", async ({
  app,
}) => {
  await app.openEmpty();
  await app.pick(file("sales.csv", "shop,staff,sales\nA,2,30\nB,3,41\nC,7,92\nD,5,70\nTotal,17,233"));
  await expect(app.dialog()).toContainText("4 rows of 3 columns");
  await app.dialog().getByLabel("Put back the 1 row taken for totals").check();
  await expect(app.dialog()).toContainText("5 rows of 3 columns");
  await app.close("Cancel");

  await app.pick(file("all.zip", zip({ "houses.csv": houses.buffer, "small.csv": "u,v\n1,2\n3,5\n4,9" })));
  await app.menu("Table in the zip").selectOption("small.csv");
  await expect(app.dialog()).toContainText("Predict v from u");
  await app.close("Cancel");

  const names = Array.from({ length: 5000 }, (_, k) => (k === 2500 ? "target" : `x${k}`));
  const rows = houseRows
    .slice(0, 30)
    .map((_, row) => names.map((_, k) => ((row + 3) * (k + 7) * 7919) % 1009));
  await app.pick(file("wide.csv", csv([names, ...rows])));
  const heads = app.dialog().getByRole("columnheader");
  await expect(heads).toHaveCount(101);
  await expect(heads.filter({ hasText: "(target)" })).toBeInViewport();
  await app.button("Later columns").first().click();
  await expect(heads.first()).toContainText("x100");
});

test("a guessed target is asked about, and text can be the answer", async ({ app }) => {
  await app.openEmpty();
  await app.pick(file("plain.csv", csv([["a", "b", "place", "d"], ...houseRows])));
  await expect(app.dialog()).toContainText("Which column do you want to predict?");
  await app.menu("Target").selectOption("place");
  await expect(app.dialog()).toContainText(/place is .?inland/);
  await expect(app.dialog()).not.toContainText("Which column");
  await app.menu("Target").selectOption("a");
  await expect(app.dialog()).toContainText("Predict a from");
  await app.menu("Target").selectOption("place");
  await app.accept();
  await app.tab("Data");
  await expect(app.figure("The target, place").locator("rect title")).toHaveText([
    "coast: 67",
    "inland: 133",
  ]);
});

test("a faulty period is left out by a drag or by its dates, and put back", async ({ app, page }) => {
  await app.open();
  const before = await app.problem().innerText();
  await app.tab("Data");
  const area = app.figure("The target, pm25").locator(".zoom-area");
  await area.hover({ position: { x: 100, y: 40 } });
  await page.mouse.down();
  await area.hover({ position: { x: 160, y: 40 } });
  await page.mouse.up();
  await expect(page.locator(".period")).toHaveCount(1);
  await expect(page.getByRole("tabpanel")).toContainText(/[\d,]+ rows left out by your choice/);
  await expect(app.problem()).not.toHaveText(before, { useInnerText: true });
  await app.button("Undo").click();
  await expect(app.problem()).toHaveText(before, { useInnerText: true });

  await page.getByText("Leave out a period by its dates").press("Enter");
  await page.getByLabel("From", { exact: true }).fill("2003-08-04T00:00");
  // Within a box, this is the box's own key.
  await page.keyboard.press("Control+y");
  await expect(app.button("Redo")).toBeEnabled();
  await page.getByLabel("To", { exact: true }).fill("2003-08-05T23:00");
  await app.button("Leave out").press("Enter");
  await app.saved("2003-08-05 23:00");
  await page.reload();
  await expect(page.getByRole("tabpanel")).toContainText("48 rows left out by your choice");
  await app.button("Put back 2003-08-04 00:00 to 2003-08-05 23:00").press("Enter");
  await expect(app.problem()).toHaveText(before, { useInnerText: true });
});
