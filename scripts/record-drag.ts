// Records docs/drag.gif: a real mouse drag on the built app, a screenshot a frame. Run `npm run animation`.
import { writeFileSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { decode } from "fast-png";
import gifenc from "gifenc";
import { preview } from "vite";
import { launchOptions } from "../e2e/browser";

const OUTPUT = "docs/drag.gif";
const MOST_BYTES = 2_000_000;
const SIZE = { width: 1280, height: 720 };
const FRAME_MS = 80;
/** In pixels from where the thumb starts: too slow, slowly into the zigzag, just past the limit, and home. */
const STOPS = [
  { to: -70, frames: 14, restMs: 700 },
  { to: -8, frames: 10, restMs: 0 },
  { to: 0, frames: 8, restMs: 700 },
  { to: 4, frames: 4, restMs: 1400 },
  { to: 0, frames: 4, restMs: 0 },
];

interface Frame {
  rgba: Uint8Array;
  ms: number;
}

async function capture(page: Page, ms: number): Promise<Frame> {
  await page.locator("[data-settled=true]").waitFor({ state: "attached" });
  // Text follows a drag more slowly than the curves do.
  await page.waitForTimeout(450);
  const { data, channels } = decode(await page.screenshot());
  const rgba = new Uint8Array(4 * SIZE.width * SIZE.height).map((_, k) =>
    k % 4 === 3 ? 255 : data[(k >> 2) * channels + (k % 4)],
  );
  return { rgba, ms };
}

/** A screenshot has no pointer, so a ring follows it. */
const showPointer = (page: Page): Promise<void> =>
  page.evaluate(() => {
    const ring = document.body.appendChild(document.createElement("div"));
    ring.style.cssText =
      "position: fixed; width: 38px; height: 38px; margin: -19px; border-radius: 50%; background: #1c62c944; pointer-events: none";
    addEventListener("pointermove", ({ x, y }) =>
      Object.assign(ring.style, { left: `${x}px`, top: `${y}px` }),
    );
  });

async function record(page: Page): Promise<Frame[]> {
  await page.locator("[data-guide=landscape] .layers").waitFor();
  await showPointer(page);
  const [x, y] = await page
    .getByRole("slider", { name: "Learning rate Batch GD" })
    .evaluate((slider: HTMLInputElement) => {
      const { left, top, width, height } = slider.getBoundingClientRect();
      const share = (slider.valueAsNumber - +slider.min) / (+slider.max - +slider.min);
      return [left + 9 + share * (width - 18), top + height / 2];
    });
  await page.mouse.move(x, y);
  const frames = [await capture(page, 1200)];
  await page.mouse.down();
  let from = 0;
  for (const { to, frames: count, restMs } of STOPS) {
    for (let k = 1; k <= count; k++) {
      await page.mouse.move(x + from + ((to - from) * k) / count, y);
      frames.push(await capture(page, FRAME_MS + (k === count ? restMs : 0)));
    }
    from = to;
  }
  return frames;
}

/** One palette for all frames, so that whatever stands still can be left transparent. */
function encode(frames: Frame[]): Uint8Array {
  const { GIFEncoder, quantize, applyPalette } = gifenc;
  const samples = frames.filter((_, k) => k % 12 === 0).map(({ rgba }) => rgba);
  const colours = quantize(new Uint8Array(Buffer.concat(samples)), 255);
  const transparentIndex = colours.length;
  const gif = GIFEncoder();
  const images = frames.map(({ rgba }) => applyPalette(rgba, colours));
  images.forEach((image, k) => {
    const changes = image.map((colour, at) => (colour === images[k - 1]?.[at] ? transparentIndex : colour));
    gif.writeFrame(changes, SIZE.width, SIZE.height, {
      palette: k === 0 ? [...colours, [0, 0, 0]] : undefined,
      delay: frames[k].ms,
      transparent: k > 0,
      transparentIndex,
      dispose: 1,
    });
  });
  gif.finish();
  return gif.bytes();
}

const server = await preview({ logLevel: "warn", preview: { port: 0 } });
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: SIZE, reducedMotion: "reduce", serviceWorkers: "block" });
  await page.goto(String(server.resolvedUrls?.local[0]));
  const gif = encode(await record(page));
  if (gif.length > MOST_BYTES) throw new Error(`The animation takes ${gif.length} bytes, which is too many.`);
  writeFileSync(OUTPUT, gif);
  console.log(`${OUTPUT}: ${Math.round(gif.length / 1000)} kB`);
} finally {
  await browser.close();
  await server.close();
}
