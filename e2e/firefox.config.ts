import { defineConfig } from "@playwright/test";
import chromium from "../playwright.config";

/** The main flow, in an ordinary Firefox driven over WebDriver BiDi. */
export default defineConfig({
  ...chromium,
  testDir: ".",
  grep: /@main/,
  webServer: { ...chromium.webServer, command: "node ../bin/downhill.js --port 0" },
  use: {
    ...chromium.use,
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: process.env.DOWNHILL_FIREFOX },
  },
});
