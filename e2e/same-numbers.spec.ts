import { expect, test } from "./app";
import { erraticRun } from "./same-numbers";

test("a link gives the numbers that fit does @main", async ({ app }) => {
  const { address, scores } = await erraticRun();
  await app.open(address);
  for (const score of scores) await expect(app.row("Adam")).toContainText(score);
});
