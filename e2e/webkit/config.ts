import { defineConfig } from "@playwright/test";
import firefox from "../firefox.config";

/** The main flow in WebKitGTK. Playwright only runs these tests: it cannot drive that browser. */
export default defineConfig({
  testDir: ".",
  testMatch: "*.webkit.ts",
  webServer: { ...firefox.webServer, command: "node ../../bin/downhill.js --port 0" },
  workers: 1,
  timeout: firefox.timeout,
  expect: firefox.expect,
  reporter: "list",
});
