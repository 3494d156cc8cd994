import { rmSync } from "node:fs";
import { EIGHT_RUNS, RATE, runOf } from "../data/runs";
import { SHAPES, settingsFor } from "../data/shapes";
import { press, type Scene, settle, withFile, withScene } from "../harness/app";
import { costOfFit } from "../harness/command";
import { CAN_SEE_PEAKS, peakMemory, resetPeak } from "../harness/memory";
import type { Benchmark } from "../harness/rig";
import { unmeasured, within } from "../table";

const GROWTH = 1.3;
const PATIENCE_MS = 600_000;

const SCRIPT: Scene = { shape: "largest", runs: [runOf("gd")] };
const HISTORIES: Scene = {
  shape: "small",
  runs: EIGHT_RUNS.map(({ optimizer = "gd" }, k) => runOf(optimizer, RATE / (1 + k), 1e6)),
};

const inPage = (what: string, item: string, scene: Scene, open: typeof withScene): Benchmark => ({
  name: `Exporting ${what}, in the page`,
  async run(rig) {
    if (!CAN_SEE_PEAKS) return [unmeasured("skipped", "It needs Linux.")];
    return open(rig, scene, async (page) => {
      await settle(page);
      await press(page, "Export");
      const button = page.getByRole("button", { name: `Download: ${item}` });
      await button.waitFor();
      await resetPeak(rig.browser);
      const before = { by: "before", value: await peakMemory(rig.browser) };
      const [download] = await Promise.all([
        page.waitForEvent("download", { timeout: PATIENCE_MS }),
        button.click(),
      ]);
      await download.path();
      return [within("peak memory", await peakMemory(rig.browser), before, "MiB", GROWTH)];
    });
  },
});

/** The command writes every export. */
const inCommand = (what: string, { shape, runs }: Scene): Benchmark => ({
  name: `Exporting ${what}, by the fit command`,
  async run(rig) {
    const [file, settings] = [rig.csv(shape), settingsFor(shape, runs)];
    const folder = `${file}.exports`;
    const without = { by: "without --export", value: (await costOfFit(rig, file, settings)).peak };
    const { peak } = await costOfFit(rig, file, settings, "--export", folder);
    rmSync(folder, { recursive: true });
    return [within("peak memory", peak, without, "MiB", GROWTH)];
  },
});

export const EXPORT_MEMORY: Benchmark[] = (
  [
    [`the script’s data, ${SHAPES.largest.label}`, "NumPy script", SCRIPT, withFile],
    ["eight histories of a million epochs", "Loss histories", HISTORIES, withScene],
  ] as const
).flatMap(([what, item, scene, open]) => [inPage(what, item, scene, open), inCommand(what, scene)]);
