import react from "@vitejs/plugin-react";
import type { Plugin, UserConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { defineConfig, type ViteUserConfig } from "vitest/config";

// Other hosts may be asked for data, which "Open from a link" does on a click, and for nothing else.
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "connect-src 'self' https: http:",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** In a tag, since a static host sends no headers for us. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*>/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    ),
};

const offline = VitePWA({
  injectRegister: false,
  manifest: false,
  // The app is one page. Its neighbours on the same host are none of its business.
  workbox: {
    globPatterns: ["**/*.{html,js,css,svg,csv,txt}"],
    clientsClaim: true,
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
    // For tabs that still run the version before: see src/app/updates.ts.
    runtimeCaching: [
      {
        urlPattern: ({ url }) => url.href.startsWith(new URL("assets/", location.href).href),
        handler: "CacheFirst",
        options: { cacheName: "downhill-earlier-scripts" },
      },
    ],
  },
});

/** As docs/hosting.md states them. */
const OLDEST_BROWSERS = ["chrome114", "edge114", "firefox125", "safari17", "ios17"];

const site: UserConfig = {
  base: "./",
  plugins: [react(), contentSecurityPolicy, offline],
  // Lazy chunks must not import the entry itself, which some browsers would run a second time.
  worker: {
    format: "es",
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [{ name: "core", tags: ["$initial"], test: (id) => !id.endsWith("/worker.ts") }],
        },
      },
    },
  },
  build: {
    target: OLDEST_BROWSERS,
    license: { fileName: "licences.txt" },
    chunkSizeWarningLimit: 700,
  },
};

/** One file that needs nothing installed beside it. */
const command: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    outDir: "bin",
    license: { fileName: "licences.txt" },
    rolldownOptions: { output: { entryFileNames: "downhill.js", codeSplitting: false } },
  },
};

const tests: ViteUserConfig = {
  test: {
    include: ["src/**/*.test.ts"],
    testTimeout: 60_000,
    maxWorkers: "100%",
    // Files share their modules, which are then loaded and optimised once. So each test's stand-ins are taken back.
    isolate: false,
    restoreMocks: true,
    unstubGlobals: true,
    unstubEnvs: true,
  },
};

export default defineConfig(({ isSsrBuild, mode }) =>
  mode === "test" ? tests : isSsrBuild ? command : site,
);
