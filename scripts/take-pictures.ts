// Takes docs/pictures from the built app, on the samples. Run `npm run pictures`, with names to retake only some.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { chromium, type Locator } from "@playwright/test";
import { decode, encode } from "fast-png";
import gifenc from "gifenc";
import { preview } from "vite";
import { App, file } from "../e2e/app";
import { launchOptions } from "../e2e/browser";

const FOLDER = "docs/pictures";
const SIZE = { width: 1280, height: 720 };

/** Outside the test runner an expectation waits only five seconds, which is too short on a busy machine. */
class PatientApp extends App {
  override async settled(): Promise<void> {
    await this.page.waitForTimeout(300);
    await this.page.locator("[data-settled=true]").waitFor({ state: "attached", timeout: 120_000 });
  }
}

const sample = (name: string): string => readFileSync(`public/samples/${name}`, "utf8");

/** The penguins as a competition would give them: every fifth is a test row, without its first column. */
function competition(): ReturnType<typeof file>[] {
  const [header, ...rows] = sample("palmer-penguins.csv").trim().split("\n");
  const train = [header, ...rows.filter((_, k) => k % 5 > 0)];
  const test = [header, ...rows.filter((_, k) => k % 5 === 0)].map((row) => row.replace(/^[^,]*,/, ""));
  return [file("train.csv", train.join("\n")), file("test.csv", test.join("\n"))];
}

async function tab(app: App, name: string): Promise<Locator> {
  await app.tab(name);
  await app.page.locator(".tabs").scrollIntoViewIfNeeded();
  return app.page.locator(".tabs");
}

async function withMargin(part: Locator): Promise<Locator> {
  await part.evaluate(({ style }) => style.setProperty("padding", "12px"));
  return part;
}

/** Each starts on the first screen of an empty profile. It returns what to show, or nothing for the window. */
const SCENES: Record<string, (app: App) => Promise<Locator | undefined>> = {
  async gallery(app) {
    await app.dataset().click();
    return app.dialog();
  },
  sweep: (app) => tab(app, "Rate sweep"),
  async verdicts(app) {
    await app.type(app.rate("Batch GD"), "0.003");
  },
  async landscape(app) {
    await app.options("Loss landscape");
    await app.page.getByRole("checkbox", { name: "Tilt into 3D" }).check();
    await app.page.keyboard.press("Escape");
    await app.button(/^Enlarge Loss landscape/).click();
    return app.figure("Loss landscape");
  },
  async surface(app) {
    await app.fromGallery("Himmelblau");
    await app.page.getByRole("checkbox", { name: "Where would it end?" }).check();
  },
  async preview(app) {
    await app.pick(file("weather.csv", sample("seattle-weather.csv")));
    await app.button("Use this data").waitFor();
    return app.dialog();
  },
  async roles(app) {
    await app.pick(...competition());
    await app.button("Use this data").waitFor();
    return app.dialog();
  },
  async submission(app) {
    await app.upload(...competition());
    return tab(app, "Predict");
  },
  async editor(app) {
    await app.seattle();
    await app.button("Edit the problem").click();
    return withMargin(app.problem());
  },
  async cleaning(app) {
    await app.openNineHours();
    return tab(app, "Data");
  },
  async network(app) {
    await app.fromGallery("Spiral");
  },
  async penalties(app) {
    await app.openNineHours();
    await app.button("Edit the problem").click();
    await app.button("Tune L1").click();
    await app.settled();
    return tab(app, "Better models");
  },
  async forecast(app) {
    await app.openNineHours();
    await tab(app, "Predict");
    return withMargin(app.page.getByRole("region", { name: "What comes next" }));
  },
  async checking(app) {
    await app.openNineHours();
    await app.button("Export").click();
    await app.button("Open: Check my code").click();
    // From a NumPy loop that scales its features from 0 to 1.
    const losses = [473.77505, 291.04373, 198.21099, 150.67586, 125.9766];
    await app.box("Your program’s output").fill(losses.map((loss, k) => `Epoch ${k}: ${loss}`).join("\n"));
    await app.button("Compare").click();
    await app.button("Show on the loss chart").waitFor();
    return app.dialog();
  },
  async lesson(app) {
    await app.open("./#lesson=rates");
  },
};

/** A palette makes a screenshot a third of the size. */
function withPalette(png: Uint8Array): Uint8Array {
  const { width, height, data, channels } = decode(png);
  const rgba = new Uint8Array(4 * width * height).fill(255);
  for (let k = 0; k < width * height; k++) rgba.set(data.subarray(k * channels, k * channels + 3), 4 * k);
  const palette = gifenc.quantize(rgba, 256);
  const indices = gifenc.applyPalette(rgba, palette);
  return encode({ width, height, data: indices, channels: 1, depth: 8, palette }, { zlib: { level: 9 } });
}

/** Some figures go on drawing after the runs have settled. */
async function whenStill(shoot: () => Promise<Buffer>, app: App): Promise<Buffer> {
  let last = await shoot();
  for (let tries = 0; tries < 30; tries++) {
    await app.page.waitForTimeout(1000);
    await app.settled();
    const next = await shoot();
    if (next.equals(last)) return next;
    last = next;
  }
  throw new Error("The picture never stood still.");
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
const server = await preview({ logLevel: "warn", preview: { port: 0 } });
const browser = await chromium.launch(launchOptions());
try {
  mkdirSync(FOLDER, { recursive: true });
  for (const name of names) {
    const page = await browser.newPage({
      baseURL: server.resolvedUrls?.local[0],
      viewport: SIZE,
      reducedMotion: "reduce",
      serviceWorkers: "block",
    });
    const app = new PatientApp(page);
    await app.open();
    const subject = (await SCENES[name](app)) ?? page;
    await page.mouse.move(0, 0);
    const shot = await whenStill(() => subject.screenshot(), app);
    // A palette would give the map of endings patches of the wrong colour.
    const png = name === "surface" ? shot : withPalette(shot);
    writeFileSync(`${FOLDER}/${name}.png`, png);
    console.log(`${FOLDER}/${name}.png: ${Math.round(png.length / 1000)} kB`);
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
