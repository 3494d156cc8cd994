import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import send from "send";
import { App, test as base, expect } from "./app";
import { houses } from "./files";
import { erraticRun } from "./same-numbers";

/** A copy of the site under a sub-path, on a host that the test can change or switch off. */
const test = base.extend<{ site: { url: string; folder: string; stop(): void } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use, { outputDir }) => {
    const folder = `${outputDir}/courses/ml`;
    cpSync("dist", folder, { recursive: true });
    const server = createServer((request, response) => {
      // Ten minutes on everything, as GitHub Pages has it.
      send(request, String(request.url), { root: outputDir, maxAge: 600_000 }).pipe(response);
    }).listen(0, "127.0.0.1");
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

test("after one visit, it all works with the host gone @cold", async ({ app, page, site }) => {
  await app.open(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.stop();
  await page.reload();
  await expect(app.row("Batch GD")).toContainText("Epoch 673");
  await app.seattle();
  await app.upload(houses);
  await app.button("Export").click();
  expect((await app.download(app.button("Download: Experiment file"))).bytes.length).toBeGreaterThan(1000);
  await page.goto(`${site.url}#lesson=line`);
  await expect(page.locator(".lesson-task")).toBeAttached();
});

/** Replaces the site by a version with another title, in which every script has another name. */
function uploadNextVersion(folder: string) {
  const scripts = readdirSync(`${folder}/assets`);
  const renamed = (text: string) => scripts.reduce((all, name) => all.replaceAll(name, `next-${name}`), text);
  for (const path of ["index.html", "sw.js", ...scripts.map((name) => `assets/${name}`)]) {
    const text = renamed(readFileSync(`${folder}/${path}`, "utf8"))
      .replace("<title>Downhill", "<title>Next")
      .replace(/(?<="index\.html",revision:")/, "next");
    rmSync(`${folder}/${path}`);
    writeFileSync(`${folder}/${renamed(path)}`, text);
  }
}

test("a first visit finds a new version and takes it, and another tab goes on working @cold", async ({
  app,
  page,
  context,
  site,
}) => {
  await app.open(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const other = new App(await context.newPage());
  await other.open(site.url);
  await other.page.waitForFunction(
    async () => (await navigator.locks.query()).held?.filter(({ mode }) => mode === "shared").length === 2,
  );
  await app.type(app.rate("Adagrad"), "0.2468");
  uploadNextVersion(site.folder);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await Promise.all([page.waitForEvent("load"), app.button("Update").click()]);
  await expect(page).toHaveTitle(/^Next/);
  await expect(app.rate("Adagrad")).toHaveValue("0.2468");

  await expect(other.button("Reload")).toBeVisible();
  await (await context.newCDPSession(other.page)).send("Network.clearBrowserCache");
  await other.upload(houses);
  await expect(other.problem()).toContainText("Predict price");
  await other.button("Reload").click();
  await expect(other.page).toHaveTitle(/^Next/);
});

test("a tab that opens on a long run claims its scripts while it trains @cold", async ({
  app,
  page,
  site,
}) => {
  await app.open(site.url);
  await app.unfold("Adagrad");
  await app.menu("Batch").selectOption("one");
  await app.box("Epochs").fill("1,000,000");
  await app.box("Epochs").press("Enter");
  await app.saved('"epochs":1000000');
  await page.reload();
  const held = () => page.evaluate(async () => (await navigator.locks.query()).held);
  await expect
    .poll(held)
    .toContainEqual(expect.objectContaining({ name: "downhill-earlier-scripts", mode: "shared" }));
  await expect(app.button("Pause training")).toBeVisible();
});

test("an embed on another origin shows only its chosen parts, and saves nothing @cold", async ({
  app,
  page,
  site,
}) => {
  await app.open();
  const home = page.url();
  await app.button("Share").click();
  await page.getByText("Embed in a course page").click();
  for (const part of ["Landscape", "Predictions chart"]) await app.dialog().getByLabel(part).uncheck();
  writeFileSync(
    `${site.folder}/week-1.html`,
    `<link rel="icon" href="icon.svg">${await app.box("Embed code").inputValue()}`,
  );
  await page.goto(`${site.url}week-1.html`);
  const frame = page.frameLocator("iframe");
  await frame.getByLabel("Rate of Batch GD").fill("0.1");
  await expect(frame.getByRole("figure", { name: "Loss" })).toContainText("it diverged");
  await expect(frame.getByRole("figure")).toHaveCount(1);
  await expect(frame.getByRole("button", { name: "Share" })).toHaveCount(0);
  // The two origins differ only by port, so the frame has the same storage as the app itself.
  await app.open(home);
  await expect(app.rate("Batch GD")).toHaveValue("0.0021");
});

test.describe("content security policies", () => {
  test.use({ serviceWorkers: "block", allowed: /Content Security Policy/ });

  test("the page’s stops an added script, and a host’s ban on WebAssembly changes no number @cold", async ({
    app,
    page,
    context,
  }) => {
    await context.route(/assets\/worker-.*\.js$/, async (route) => {
      const response = await route.fetch();
      const headers = { ...response.headers(), "content-security-policy": "script-src 'self'" };
      await route.fulfill({ response, headers });
    });
    const { address, scores } = await erraticRun();
    await app.open(address);
    for (const score of scores) await expect(app.row("Adam")).toContainText(score);
    const compiling = page
      .workers()
      .at(-1)
      ?.evaluate("new WebAssembly.Module(new Uint8Array([0,97,115,109,1,0,0,0]))");
    await expect(compiling).rejects.toThrow(/CompileError/);

    await page.evaluate(() =>
      document.body.append(
        Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }),
      ),
    );
    await expect(page).toHaveTitle(/^Downhill/);
  });
});
