import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { NINE_HOURS } from "../../e2e/links";
import { encodeLink } from "../../src/experiment/link";
import { DEFAULT_DISPLAY, DEFAULT_POSITION, type Display, type Source } from "../../src/experiment/project";
import { experimentSchema, type SettingsInput, validate } from "../../src/experiment/schema";
import { CURVES, LANDSCAPE, SETTLED } from "../browser/selectors";
import type { Sight } from "../browser/waits";
import { TWO_RUNS } from "../data/runs";
import { type Runs, type ShapeName, settingsFor } from "../data/shapes";
import { type Rig, withPage } from "./rig";

const PATIENCE_MS = 120_000;

export const NEW_CURVES: Sight = { present: [SETTLED, CURVES], changed: CURVES };

/** A page with the probe in it, not yet loaded. */
export const withProbe = <T>(rig: Rig, use: (page: Page) => Promise<T>): Promise<T> =>
  withPage(rig, async (page) => {
    page.setDefaultTimeout(PATIENCE_MS);
    await page.addInitScript({ path: rig.probe });
    return use(page);
  });

/** Waits until the results are final, the landscape and the tabs are up and nothing shows progress. */
export async function settle(page: Page): Promise<void> {
  await page.getByRole("tablist").waitFor();
  await page.locator(SETTLED).waitFor({ state: "attached" });
  await page.locator(LANDSCAPE).waitFor();
  await pause(200);
  await page.waitForFunction(() => !document.querySelector("progress"));
}

/** The app on its first screen, or at an address. */
export const withApp = <T>(rig: Rig, use: (page: Page) => Promise<T>, address = ""): Promise<T> =>
  withProbe(rig, async (page) => {
    // This skips the first visit's race.
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(address);
    await settle(page);
    return use(page);
  });

export const withNineHours = <T>(rig: Rig, use: (page: Page) => Promise<T>): Promise<T> =>
  withApp(rig, use, NINE_HOURS);

/** Milliseconds from the first input that `act` makes to the paint of the sight. */
export async function timeUntil(page: Page, sight: Sight, act: () => Promise<unknown>): Promise<number> {
  await page.evaluate((wanted) => window.probe.expectSight(wanted), sight);
  await act();
  const giveUp = pause(PATIENCE_MS, null, { ref: false });
  const waited = await Promise.race([page.evaluate(() => window.probe.waited()), giveUp]);
  if (waited === null) throw new Error(`The page never showed ${JSON.stringify(sight)}.`);
  if (Number.isNaN(waited))
    throw new Error(`The page showed ${JSON.stringify(sight)} before it was asked to.`);
  return waited;
}

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

export async function goToFragment(page: Page, fragment: string): Promise<void> {
  await page.evaluate((hash) => location.assign(`#${hash}`), fragment);
}

export const timePreview = (page: Page, path: string): Promise<number> =>
  timeUntil(page, { present: ["dialog button.primary:enabled"] }, () =>
    page.getByLabel("Open CSV files").setInputFiles(path),
  );

export const timeAccepting = (page: Page): Promise<number> =>
  timeUntil(page, { ...NEW_CURVES, absent: "dialog" }, () => press(page, "Use this data"));

export interface Scene {
  shape: ShapeName;
  runs: Runs;
  display?: Partial<Display>;
  settings?: SettingsInput;
}

export const COURSE: Scene = { shape: "page", runs: TWO_RUNS };

function sourceOf(path: string): Source {
  const bytes = readFileSync(path);
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  return { kind: "files", files: [{ name: basename(path), size: bytes.length, sha256 }] };
}

/** The address's fragment that sets up a scene, once its file is open. */
export async function linkTo(rig: Rig, { shape, runs, display, settings }: Scene): Promise<string> {
  const numbered = runs.map((run, id) => ({ ...run, id }));
  const link = await encodeLink({
    source: sourceOf(rig.csv(shape)),
    experiment: validate(experimentSchema, settingsFor(shape, numbered, settings), "The scene"),
    pins: [],
    position: DEFAULT_POSITION,
    display: { ...DEFAULT_DISPLAY, ...display },
  });
  return `s=${link}`;
}

/** The app on generated data, opened as a user would open it. */
export const withFile = <T>(rig: Rig, { shape }: Scene, use: (page: Page) => Promise<T>): Promise<T> =>
  withApp(rig, async (page) => {
    await timePreview(page, rig.csv(shape));
    await timeAccepting(page);
    return use(page);
  });

/** The same, then set up by a link. That needs a file small enough for a private window to store. */
export const withScene = <T>(rig: Rig, scene: Scene, use: (page: Page) => Promise<T>): Promise<T> =>
  withFile(rig, scene, async (page) => {
    const link = await linkTo(rig, scene);
    await timeUntil(page, NEW_CURVES, () => goToFragment(page, link));
    await settle(page);
    return use(page);
  });
