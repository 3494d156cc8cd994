import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/browser";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  // The server takes any free port, and tells the tests through DOWNHILL_URL.
  webServer: {
    command: "node bin/downhill.js --port 0",
    wait: { stdout: /(?<downhill_url>http:\S+)/ },
    gracefulShutdown: { signal: "SIGTERM", timeout: 2000 },
  },
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: process.env.DOWNHILL_URL,
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    serviceWorkers: "block",
    launchOptions: launchOptions(),
  },
});
