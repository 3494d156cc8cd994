import { mkdir, writeFile } from "node:fs/promises";
import { workbook, zip } from "../src/data/unpack/testing/pack";
import { expect, file, test } from "./app";
import { csv, houseRows, houses, OPEN_TO_ALL } from "./files";

const rows = [["area", "rooms", "place", "price"], ...houseRows];
const PROPOSAL = "Predict price from area, rooms and place";

test.beforeEach(({ app }) => app.openEmpty());

test("a workbook opens on its table, and another sheet can be chosen @main", async ({ app }) => {
  const rents = [["size", "rent"], ...houseRows.map(([area, , , price]) => [area, price])];
  await app.pick(file("houses.xlsx", workbook({ Title: [["Houses"]], Sales: rows, Rents: rents })));
  await expect(app.dialog()).toContainText(PROPOSAL);
  await app.menu("Sheet").selectOption("Rents");
  await expect(app.dialog()).toContainText("Predict rent from size");
  await app.accept();
  await expect(app.problem()).toContainText("Predict rent");
});

test("a zip can be dropped", async ({ app, page }, { outputDir }) => {
  await mkdir(outputDir, { recursive: true });
  await writeFile(`${outputDir}/archive.zip`, zip({ "houses.csv": houses.buffer, "README.txt": "Houses" }));
  const data = { items: [], files: [`${outputDir}/archive.zip`], dragOperationsMask: 1 };
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  await expect(app.dialog()).toContainText(PROPOSAL);
});

const cells = rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join("")}</tr>`).join("");
const CLIPBOARDS = {
  // Excel ends every row with CRLF, and adds a picture of the cells.
  Excel: {
    text: `${csv(rows, "\t").replaceAll("\n", "\r\n")}\r\n`,
    html: `<html xmlns:x="urn:schemas-microsoft-com:office:excel"><body><table>${cells}</table></body></html>`,
    hasPicture: true,
  },
  "Google Sheets": {
    text: csv(rows, "\t"),
    html: `<google-sheets-html-origin><table>${cells}</table></google-sheets-html-origin>`,
    hasPicture: false,
  },
};

test("cells copied in Excel or Google Sheets can be pasted", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  for (const clipboard of Object.values(CLIPBOARDS)) {
    await page.evaluate(async ({ text, html, hasPicture }) => {
      const canvas = new OffscreenCanvas(8, 8);
      canvas.getContext("2d");
      const picture = hasPicture && { "image/png": await canvas.convertToBlob() };
      await navigator.clipboard.write([
        new ClipboardItem({ "text/plain": text, "text/html": html, ...picture }),
      ]);
    }, clipboard);
    await page.keyboard.press("ControlOrMeta+V");
    await expect(app.dialog()).toContainText(PROPOSAL);
    await app.close("Cancel");
  }
});

test.describe("a link as it is copied", () => {
  test.use({ allowed: /^https:/ });

  test("leads to the file behind the page, under its own name", async ({ app, page }) => {
    const direct = "https://raw.githubusercontent.com/ml/a/main/my%20houses.csv";
    // Only the file's own address lets other sites read it. No request leaves the mock.
    await page.route(/^https:/, (route) =>
      route.request().url() === direct
        ? route.fulfill({ headers: OPEN_TO_ALL, contentType: "text/plain", body: houses.buffer })
        : route.abort(),
    );
    await app.fromGallery("Open from a link…");
    await page
      .getByRole("textbox", { name: /^Address/ })
      .fill("https://github.com/ml/a/blob/main/my%20houses.csv");
    await page.keyboard.press("Enter");
    await app.accept();
    await expect(app.dataset()).toContainText("my houses.csv");
  });
});
