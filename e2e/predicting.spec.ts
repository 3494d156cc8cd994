import { expect, file, test } from "./app";
import { csv, houseRows, houses } from "./files";

const rowsOf = ({ bytes }) =>
  String(bytes)
    .trim()
    .split("\n")
    .map((line) => line.split(","));

const train = file(
  "train.csv",
  csv([["Id", "area", "rooms", "place", "price"], ...houseRows.map((row, k) => [k + 1, ...row])]),
);
const unpriced = file("test.csv", "Id,place,rooms,area\n0901,coast,2,100\n0902,inland,3,\n0903,moon,2,100\n");

/** Hours with a daily wave, and some of the last readings of `load` missing. */
function hours(from, count, missing = 0) {
  const rows = Array.from({ length: count }, (_, k) => {
    const at = from + k;
    const load = 50 + 10 * Math.sin((2 * Math.PI * at) / 24) + ((at * at * 7) % 11) / 5;
    return [
      new Date(Date.UTC(2024, 2, 1, at)).toISOString().slice(0, 16),
      (at * 5) % 13,
      k < count - missing ? load.toFixed(2) : "",
    ];
  });
  return csv([["time", "wind", "load"], ...rows]);
}

test("a competition's files give a submission with their own ids", async ({ app, page }) => {
  await app.openEmpty();
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files) transfer.items.add(new File([text], name));
      return transfer;
    },
    [unpriced, train].map(({ name, buffer }) => [name, String(buffer)]),
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await app.accept();
  await app.tab("Predict");
  const panel = page.getByRole("region", { name: "Test predictions" });
  await expect(panel).toContainText("3 predictions for test.csv");
  await expect(panel.getByRole("row", { name: /0902/ })).toContainText("Filled area.");
  await expect(panel.getByRole("row", { name: /0903/ })).toContainText("Never saw place = moon.");

  await expect(panel).toContainText("fitted again on all");
  const [header, ...rows] = rowsOf(await app.download(app.button("Download submission")));
  expect([header, rows.map(([id]) => id)]).toEqual([
    ["Id", "price"],
    ["0901", "0902", "0903"],
  ]);
  expect(Math.abs(Number(rows[0][1]) - 386_000)).toBeLessThan(1500);
  await expect(panel.getByRole("row", { name: /0901/ })).toContainText(
    Math.round(Number(rows[0][1])).toLocaleString("en-US"),
  );
});

test("typed inputs get a prediction, and outlast a change of tab and a test file", async ({ app, page }) => {
  await app.openWith(houses);
  await app.tab("Predict");
  await app.type(app.box("area"), "100");
  await app.type(app.box("rooms"), "2");
  await app.choose("place", "coast");
  await app.tab("Errors");
  await app.tab("Predict");
  await page.getByLabel("Predict for another file").setInputFiles(unpriced);
  await expect(app.button("Download submission")).toBeVisible();
  await expect(app.box("area")).toHaveValue("100");
  await expect(page.locator(".predicted")).toContainText(/Least squares 38[56],\d{3}/);
  await app.type(app.box("rooms"), "200");
  await expect(page.locator(".far-values")).toContainText("rooms is 200");
  await app.type(app.box("rooms"), "2");

  await app.button("Edit the problem").click();
  const atOnce = await app.menu("Target").evaluate(async (menu: HTMLSelectElement) => {
    menu.value = "area";
    menu.dispatchEvent(new Event("change", { bubbles: true }));
    await Promise.resolve();
    return document.querySelector(".predict")?.textContent;
  });
  expect(atOnce).not.toMatch(/Predict area.*38[56],\d{3}/);
});

test("a later period is predicted hour by hour, and the model stays as it was", async ({ app, page }) => {
  await app.openWith(file("march.csv", hours(0, 400)));
  await app.tab("Predict");
  const loss = app
    .row("Least squares")
    .getByRole("cell")
    .filter({ hasText: /^[\d.]+$/ })
    .first();
  const before = await loss.innerText();
  await page.getByLabel("Predict for another file").setInputFiles(file("next.csv", hours(400, 48)));
  await app.tab("Predict");
  await expect(page.getByRole("region", { name: "Test predictions" })).toContainText(
    "48 predictions for next.csv",
  );
  await expect(loss).toHaveText(before);
  const [header, first, ...rest] = rowsOf(await app.download(app.button("Download submission")));
  expect([header, first[0], rest.length]).toEqual([["time", "load"], "2024-03-17T16:00", 47]);
});

test("the outlook says where it starts when the file ends in a gap, and exports", async ({ app, page }) => {
  await app.openWith(file("march.csv", hours(0, 400, 10)));
  await app.tab("Predict");
  const panel = page.getByRole("region", { name: "What comes next" });
  await expect(panel).toContainText("The data ends with 10 hours without “load”");
  await expect(panel.locator(".outlook-sentence")).toHaveText(
    /^load at 05:00 on 18 Mar 2024: (59|6[01])[.\d]*, probably between/,
  );
  await expect(app.curve("80% band", "Outlook")).toBeVisible();
  await expect(app.figure("Error against horizon")).toContainText(
    /the band held \d+% of validation outcomes/,
  );

  await app.type(app.box("Steps ahead"), "6");
  await expect(panel.locator(".outlook-sentence")).toContainText("at 11:00 on 17 Mar 2024");
  const [header, ...rows] = rowsOf(await app.download(app.button("Download the outlook as CSV")));
  expect([header.slice(0, 5), rows.length, rows[0][1]]).toEqual([
    ["step", "time", "value", "low", "high"],
    6,
    "2024-03-17 06:00:00",
  ]);
  await app.options("Outlook");
  expect(String((await app.download(app.button("Save as SVG"))).bytes)).toContain("80% band");

  await page.keyboard.press("Escape");
  await app.tab("Data");
  const readings = app.figure(/^The target/);
  await expect(readings).toContainText("Drag across");
  await readings.getByRole("button", { name: /^Options/ }).click();
  expect(String((await app.download(app.button("Save as SVG"))).bytes)).not.toContain("Drag");
  await app.tab("Predict");

  await app.saved('"outlookSteps":6');
  await page.reload();
  await expect(app.box("Steps ahead")).toHaveValue("6");
});

test("a validation file takes the share's place in the editor, beside the choice for missing values", async ({
  app,
}) => {
  await app.openWith(
    train,
    file(
      "validation.csv",
      csv([
        ["Id", "area", "rooms", "place", "price"],
        ...houseRows.slice(0, 9).map((row, k) => [k + 500, ...row]),
      ]),
    ),
  );
  await app.problem().getByRole("button", { name: /^Edit/ }).click();
  await app.choose("Missing values", "Leave the row out");
  await expect(app.box("Validation %")).toBeHidden();
  await app.saved('"missing":"drop"');
});
