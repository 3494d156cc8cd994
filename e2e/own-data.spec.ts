import { expect, file, test } from "./app";
import {
  COURSE_HOST,
  courseShaped,
  csv,
  houseRows,
  houses,
  mockCourse,
  OPEN_TO_ALL,
  outsideData,
  unfold,
} from "./files";

test("a table is previewed, then trains at rates that suit it @main", async ({ app }) => {
  await app.openEmpty();
  await app.pick(houses);
  await expect(app.dialog()).toContainText("Predict price from area, rooms and place · 200 examples");
  await app.accept();
  await expect(app.problem()).toContainText("160 training, 40 validation");
  for (const run of ["Batch GD", "Adagrad"]) await expect(app.row(run)).toContainText(/0\.99\d|1\.000/);
});

test("a table can be dropped or pasted, and needs no header", async ({ app, page }) => {
  await app.openEmpty();
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    csv(houseRows, ";"),
  );
  await expect(app.dialog()).toContainText("Predict column 4 from");
  await app.close("Cancel");
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    csv([["a", "b", "c", "d"], ...houseRows], "\t"),
  );
  await app.accept();
  await expect(app.problem()).toContainText("Predict d from a, b and c");
});

const { train, test: windows, answers } = courseShaped;
const COUNTS = "266 training, 67 validation, 12 test";

test("course-shaped files open one by one, accepted in turn", async ({ app }) => {
  await app.openEmpty();
  await app.upload(train);
  await app.type(app.rate("Adagrad"), "0.77");
  await app.upload(windows);
  await app.chooseIn("Predicted vs actual", "Examples shown", "Test");
  await expect(app.figure("Predicted vs actual")).toContainText("No answers");
  await app.upload(answers);
  await expect(app.table()).toContainText("RMSE test");
  await expect(app.rate("Adagrad")).toHaveValue("0.77");
});

test("test windows and answers wait for their training file @main", async ({ app, page }) => {
  await app.openEmpty();
  await app.pick(windows);
  await expect(page.getByRole("status")).toContainText("will be kept");
  await app.pick(train);
  await expect(app.dialog()).toContainText("12 test windows without answers");
  await app.pick(answers);
  await expect(app.dialog()).toContainText("12 test windows with answers");
  await app.accept();
  await expect(app.problem()).toContainText(`of AMB_TEMP, PM2.5 and RAINFALL ${COUNTS}`);
  await expect(app.table()).toContainText("RMSE test");
});

test("a bad file gets its cause, the work stays, and the encoding can be changed @main", async ({
  app,
  page,
}) => {
  await app.open();
  await app.type(app.rate("Adagrad"), "0.5");
  const bad = [
    [file("nothing.csv", ""), /empty/],
    [
      file(
        "photo.csv",
        Uint8Array.from({ length: 3000 }, (_, k) => (k * k) % 251),
      ),
      /binary|not.* text/,
    ],
    [file("words.csv", "name,town\nAda,Hull\nBo,Ely\n"), /number/],
  ] as const;
  for (const [content, cause] of bad) {
    await app.pick(content);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await expect(app.rate("Adagrad")).toHaveValue("0.5");
  await app.type(app.rate("Batch GD"), "0.1");
  await expect(app.row("Batch GD")).toContainText("Diverged");

  await app.pick(
    file("wide.csv", Buffer.from(`\ufeff${csv([["größe", "b", "c", "d"], ...houseRows])}`, "utf16le")),
  );
  await expect(page.getByRole("alert")).toContainText("UTF-16");
  await app.button("Change how it is read").click();
  await app.menu("Encoding").selectOption("utf-16le");
  await app.accept();
  await expect(app.problem()).toContainText("größe");
});

test("the preview shows its decisions, and each can be changed", async ({ app }) => {
  await app.openEmpty();
  const rows = houseRows.map(([area, rooms, , price], k) => [
    k === 5 ? -999 : `${area},5`,
    k === 9 ? "n/a" : rooms,
    price,
  ]);
  await app.pick(file("messy.csv", `Sales, spring\n\n${csv([["area", "rooms", "price"], ...rows], ";")}`));
  await expect(app.dialog()).toContainText("-999 counts as missing");
  await unfold(app, "How it is read");
  await unfold(app, "Missing values");
  await expect(app.menu("Separator")).toHaveValue(";");
  await expect(app.menu("Decimal mark")).toHaveValue(",");
  await expect(app.box("Header row (0: none)")).toHaveValue("3");
  await expect(app.dialog()).toContainText("Missing values · 2 cells");
  await app.button("Keep as a value").click();
  await expect(app.dialog()).toContainText(/Missing values · 1 cell\b/);
  await expect(app.dialog().getByRole("listitem").filter({ hasText: "-999" }).last()).toHaveText(/^area: /);
  await app.menu("Valid range of").selectOption("rooms");
  await app.type(app.box("Highest"), "4");
  await expect(app.dialog()).toContainText("Missing values · 41 cells");
  await app.menu("Target").selectOption("area");
  await app.accept();
  await expect(app.problem()).toContainText("Predict area from rooms and price");
  await app.tab("Data");
  await expect(app.page.getByRole("row", { name: /^rooms/ })).toContainText("rooms15941");
});

test("stations that share their times must be chosen between", async ({ app }) => {
  await app.openEmpty();
  const rows = houseRows.map(([area, rooms], k) => [
    new Date(Date.UTC(2024, 0, 1, k >> 1)).toISOString(),
    k % 2 ? "North" : "South",
    area,
    rooms,
  ]);
  await app.pick(file("stations.csv", csv([["time", "site", "no2", "pm25"], ...rows])));
  await expect(app.button("Use this data")).toBeDisabled();
  await app.menu("Station (site)").selectOption("North");
  await expect(app.dialog()).toContainText("91 examples");
});

test("the Data tab summarises each column; reading again keeps the runs, and a file that cannot be added does no harm", async ({
  app,
  page,
}) => {
  await app.openNineHours();
  await app.type(app.rate("Adagrad"), "0.135");
  await app.tab("Data");
  await expect(page.getByRole("tabpanel")).toContainText(
    "examples left out for a missing value. nox costs the most",
  );
  await expect(page.getByRole("row", { name: /^pm10/ })).toHaveText("pm108,65011037.0118.2742334482350.88");
  await app.chooseIn("The target, pm25", "Plot the target", "Against pm10");
  await expect(app.figure("The target, pm25").locator("canvas")).toBeVisible();
  await app.button(/Change how it is read/).click();
  await app.menu("Valid range of").selectOption("pm10");
  await app.type(app.box("Highest"), "100");
  await expect(app.dialog()).toContainText("pm10 above 100");
  await expect(app.dialog()).not.toContainText("6,424 examples");
  await app.dialog().getByRole("button", { name: "wd", exact: true }).click();
  await page.getByLabel("Add more files").setInputFiles(houses);
  await expect(page.getByRole("alert")).toContainText("houses.csv");
  await app.accept();
  await expect(app.problem()).toContainText("8 measurements");
  await expect(app.rate("Adagrad")).toHaveValue("0.135");
  await expect(app.dataset()).toContainText("London PM2.5");
  await expect(page.getByRole("row", { name: /^pm10/ })).not.toContainText("235");
});

test("awkward column names are just names", async ({ app, page }) => {
  await app.openEmpty();
  await app.upload(file("odd.csv", csv([["__proto__", "constructor", "c", "<img src=x>"], ...houseRows])));
  await expect(app.problem()).toContainText("Predict <img src=x> from __proto__, constructor and c");
  for (const tab of ["Weights", "Predict", "Data"]) {
    await app.tab(tab);
    await expect(page.getByRole("tabpanel")).toContainText("__proto__");
  }
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});

test("a long read can be cancelled, leaving the work usable", async ({ app, page }) => {
  await app.open();
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File(["a,b,c,d\n", ...Array(500).fill(new Blob([text.repeat(100)]))], "long.csv"),
      );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    `${csv(houseRows)}\n`,
  );
  await expect(page.getByRole("progressbar", { name: "Reading long.csv" })).toBeVisible();
  await app.button("Cancel").click();
  await expect(page.getByRole("progressbar", { name: "Reading long.csv" })).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(1);
  await app.type(app.rate("Batch GD"), "0.1");
  await expect(app.row("Batch GD")).toContainText("Diverged");
});

test.describe("from another host", () => {
  test.use({ allowed: /data\.example|githubusercontent|Failed to load resource/ });

  test("a link is fetched on a click, and a refusal is explained", async ({ app, page }) => {
    await app.openEmpty();
    await page.route("https://data.example/**", (route) => {
      const name = route.request().url().split("/").at(-1);
      return name === "closed.csv"
        ? route.abort()
        : route.fulfill({
            status: name === "houses.csv" ? 200 : 403,
            headers: OPEN_TO_ALL,
            body: houses.buffer,
          });
    });
    await app.fromGallery("Open from a link…");
    for (const [name, message] of [
      ["secret.csv", "refused the request (error 403)"],
      ["closed.csv", "does not let other sites read"],
    ]) {
      await app.type(app.box("Address of a CSV file"), `https://data.example/${name}`);
      await expect(page.getByRole("alert")).toContainText(message);
    }
    await app.box("Address of a CSV file").fill("https://data.example/houses.csv");
    await app.button("Download and open").click();
    await app.accept();
    await expect(app.problem()).toContainText("Predict price");
  });

  test("course files with other checksums are refused, with where to get them", async ({ app, page }) => {
    await app.openEmpty();
    await page.route(COURSE_HOST, (route) => route.fulfill({ headers: OPEN_TO_ALL, body: train.buffer }));
    await app.fromGallery("2017 course files…");
    await app.button("Download from GitHub").click();
    await expect(page.getByRole("alert")).toContainText("checksums differ");
    await expect(page.getByRole("link", { name: "the course’s repository" })).toHaveAttribute(
      "href",
      /17384cdf/,
    );
  });

  test("the real course files give the published test RMSE", async ({ app, page }) => {
    await app.openEmpty();
    test.skip(!outsideData, "DOWNHILL_DATA is not set");
    await mockCourse(page);
    await app.fromGallery("2017 course files…");
    await app.button("Download from GitHub").click();
    await app.accept();
    await app.button("Edit the problem").click();
    await app.type(app.box("Validation %"), "0");
    await expect(app.row("Least squares")).toContainText("5.6806.570");
  });
});
