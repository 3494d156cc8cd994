import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { type Browser, chromium, type Page } from "@playwright/test";
import { launchOptions } from "../../e2e/browser";
import { generateCsv } from "../data/generate";
import { SHAPES, type ShapeName } from "../data/shapes";
import type { Row } from "../table";
import { type Built, buildInto } from "./build";

/** What benchmarks run on: a fresh build, its server and a browser. */
export interface Rig extends Built {
  address: string;
  browser: Browser;
  /** The path of a generated file. */
  csv(shape: ShapeName): string;
}

export interface Benchmark {
  name: string;
  /** Too long to run unless asked for. */
  onRequest?: boolean;
  run(rig: Rig): Promise<Row[]>;
}

export async function withRig(use: (rig: Rig) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "downhill-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const built = await buildInto(folder);

  const server = spawn(process.execPath, [built.command, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const address = String(await once(server.stdout, "data")).replace(/^.*(?=http)|\s+$/g, "");

  const csv = (shape: ShapeName): string => {
    const path = join(folder, `${shape}.csv`);
    if (!existsSync(path)) writeFileSync(path, generateCsv(SHAPES[shape]));
    return path;
  };
  const browser = await chromium.launch(launchOptions());
  try {
    await use({ ...built, address, browser, csv });
  } finally {
    await browser.close();
    server.kill();
  }
}

/** Chromium is busy for about this long with a new window of its own. */
const WINDOW_MS = 600;

/** A blank page in a new profile: nothing cached, nothing saved, and a process of its own. */
export async function withPage<T>({ browser, address }: Rig, use: (page: Page) => Promise<T>): Promise<T> {
  const context = await browser.newContext({ baseURL: address, viewport: { width: 1280, height: 720 } });
  try {
    const page = await context.newPage();
    await pause(WINDOW_MS);
    return await use(page);
  } finally {
    await context.close();
  }
}

/** The page of `bench/browser/lab.ts`, with a file chosen. */
export const withLab = <T>(rig: Rig, shape: ShapeName, use: (page: Page) => Promise<T>): Promise<T> =>
  withPage(rig, async (page) => {
    await page.goto("lab/");
    await page.getByLabel("Data").setInputFiles(rig.csv(shape));
    return use(page);
  });
