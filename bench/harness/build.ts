import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export interface Built {
  site: string;
  command: string;
  probe: string;
}

/** Builds the app and the command as they ship, and the benchmark's own browser code beside them. */
export async function buildInto(folder: string): Promise<Built> {
  const site = join(folder, "dist");
  const shared = { root: fromRoot(""), logLevel: "error" } as const;
  await build({ ...shared, build: { outDir: site } });
  await build({ ...shared, build: { outDir: join(folder, "bin"), ssr: "src/cli/main.ts" } });

  const own = { ...shared, root: fromRoot("bench/browser"), configFile: false } as const;
  await build({ ...own, base: "./", build: { outDir: join(site, "lab") } });
  await build({
    ...own,
    build: {
      outDir: join(folder, "probe"),
      lib: { entry: "probe.ts", formats: ["iife"], name: "unused", fileName: () => "probe.js" },
    },
  });
  return { site, command: join(folder, "bin", "downhill.js"), probe: join(folder, "probe", "probe.js") };
}
