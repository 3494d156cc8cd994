import { once } from "node:events";
import { appendFileSync, cpSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { test as base, expect } from "./app";
import { houses } from "./files";

/** A copy of the site under a sub-path, on a host that the test can change or switch off. */
const test = base.extend<{ site: { url: string; folder: string; stop(): void } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use, { outputDir }) => {
    const folder = `${outputDir}/courses/ml`;
    cpSync("dist", folder, { recursive: true });
    const server = createServer(sirv(outputDir, { dev: true })).listen(0, "127.0.0.1");
    await once(server, "listening");
    const stop = () => server.close().closeAllConnections();
    await use({
      url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/courses/ml/`,
      folder,
      stop,
    });
    stop();
  },
});

test.use({ serviceWorkers: "allow", allowed: /^http:\/\/127\.0\.0\.1:\d+\/courses\/ml\// });

test("after one visit, it all works with the host gone", async ({ app, page, site }) => {
  await app.open(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.stop();
  await page.reload();
  await expect(app.row("Batch GD")).toContainText("3.993");
  await app.seattle();
  await app.upload(houses);
  await app.button("Export").click();
  expect((await app.download(app.button("Download: Experiment file"))).bytes.length).toBeGreaterThan(1000);
  await page.goto(`${site.url}#lesson=line`);
  await expect(page.locator(".lesson-task")).toBeAttached();
});

test("a new version is offered, and taking it keeps the work", async ({ app, page, site }) => {
  await app.open(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await app.upload(houses);
  await app.saved("houses.csv");
  appendFileSync(`${site.folder}/sw.js`, "\n// The next version.");
  await page.reload();
  await app.type(app.rate("Adagrad"), "2468");
  await Promise.all([page.waitForEvent("load"), app.button("Update").click()]);
  await expect(app.rate("Adagrad")).toHaveValue("2468");
  await expect(app.problem()).toContainText("Predict price");
});

test.describe("the content security policy", () => {
  test.use({ allowed: /Content Security Policy/ });

  test("stops a script that is put into the page", async ({ app, page }) => {
    await app.open();
    await page.evaluate(() =>
      document.body.append(
        Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }),
      ),
    );
    await expect(page).toHaveTitle(/^Downhill/);
  });
});
