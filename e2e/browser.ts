import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "chrome.exe",
];

const onPath = () =>
  NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

const succeeds = (command: string, ...args: string[]) =>
  spawnSync(command, args, { stdio: ["ignore", 2, 2] }).status === 0;

function fromPlaywright() {
  const path = chromium.executablePath();
  if (existsSync(path)) return path;
  console.error("No Chromium or Chrome on PATH. Downloading Playwright's.");
  succeeds(
    process.execPath,
    createRequire(import.meta.url).resolve("@playwright/test/cli"),
    "install",
    "--no-shell",
    "chromium",
  );
  return existsSync(path) ? path : undefined;
}

function fromDebian() {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return undefined;
  console.error("That download failed. Installing Debian's chromium package instead.");
  return succeeds("apt-get", "update", "-qq") && succeeds("apt-get", "install", "-y", "-qq", "chromium")
    ? onPath()
    : undefined;
}

/** The setting, then PATH, then Playwright's download, then Debian's package. */
function findBrowser() {
  const path = process.env.DOWNHILL_BROWSER || onPath() || fromPlaywright() || fromDebian();
  if (!path)
    throw new Error("No browser found. Install Chromium or Chrome, or set DOWNHILL_BROWSER to its path.");
  // Test workers inherit the answer.
  process.env.DOWNHILL_BROWSER = path;
  return path;
}

/** Chromium starts these pages of its own for every window, which is for every test. */
const ADDRESS_BAR = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];

/** Only the last list of disabled features counts, so Playwright's own has to be given again. */
const PLAYWRIGHTS = [
  "AimEnabled",
  "AutoDeElevate",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "BlockOriginHeaderModificationOnRedirect",
  "DestroyProfileOnBrowserClose",
  "DialMediaRouteProvider",
  "GlobalMediaControls",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "ThirdPartyStoragePartitioning",
  "Translate",
];

export const launchOptions = () => ({
  executablePath: findBrowser(),
  args: [`--disable-features=${[...PLAYWRIGHTS, ...ADDRESS_BAR].join()}`],
});
