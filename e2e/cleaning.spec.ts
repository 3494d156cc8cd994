import { expect, file, test } from "./app";

const rows = Array.from({ length: 600 }, (_, k) => {
  const level = k === 200 ? 919 : 40 + 20 * Math.sin(k / 4) + Math.sin(k * k);
  return `${new Date(Date.UTC(2020, 0, 1, k)).toISOString().slice(0, 16)},${level.toFixed(2)}`;
});
const faulty = file("faulty.csv", `time,level\n${rows.join("\n")}`);

test("a wild reading is treated as missing from the verdict or its note, and put back", async ({
  app,
  page,
}) => {
  const verdict = app.verdict();
  await app.openWith(faulty);
  await verdict.getByRole("button", { name: /as missing/ }).click();
  await expect(verdict).toHaveAttribute("data-kind", "better");
  await app.tab("Data");
  await expect(page.getByRole("tabpanel")).toContainText("examples that remain");
  await app.button(/^Put back level above/).click();
  await expect(verdict).toHaveAttribute("data-kind", "doubtful");
  await app.button(/^Treat as missing: level/).dblclick();
  await app.saved("treatAsMissing");
  await page.reload();
  await expect(app.button(/^Put back/)).toHaveCount(1);
  await expect(verdict).toHaveAttribute("data-kind", "better");
});
