import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { workbook } from "../../src/data/unpack/testing/pack";
import { SHAPES, type ShapeName } from "../data/shapes";
import { timeAccepting, timePreview, timeUntil, withApp } from "../harness/app";
import type { Cost } from "../harness/command";
import { CAN_SEE_PEAKS, peakMemory } from "../harness/memory";
import { type Benchmark, type Rig, withLab } from "../harness/rig";
import { elapsed, inTurn, median } from "../statistics";
import { atMost, noted, within } from "../table";

type Measure = () => Promise<Cost>;

const medianCosts = async (ours: Measure, theirs: Measure): Promise<Cost[]> =>
  (await inTurn(ours, theirs)).map((costs) => ({
    ms: median(costs.map(({ ms }) => ms)),
    peak: median(costs.map(({ peak }) => peak)),
  }));

const opening =
  (rig: Rig, shape: ShapeName, until: "preview" | "curves"): Measure =>
  () =>
    withApp(rig, async (page) => ({
      ms: (await timePreview(page, rig.csv(shape))) + (until === "curves" ? await timeAccepting(page) : 0),
      peak: await peakMemory(rig.browser),
    }));

const barePass =
  (rig: Rig, shape: ShapeName): Measure =>
  () =>
    withLab(rig, shape, async (page) => ({
      ms: await elapsed(async () => {
        const lines = await page.evaluate(() => window.lab.barePass());
        if (lines <= SHAPES[shape].rows) throw new Error(`PapaParse read only ${lines} lines.`);
      }),
      peak: await peakMemory(rig.browser),
    }));

const preview = (shape: ShapeName): Benchmark => ({
  name: `100 MB CSV to preview, ${SHAPES[shape].label}`,
  async run(rig) {
    const [ours, bare] = await medianCosts(opening(rig, shape, "preview"), barePass(rig, shape));
    const time = within("time", ours.ms, { by: "PapaParse’s bare pass", value: bare.ms }, "ms", 1.4);
    if (!CAN_SEE_PEAKS) return [time];
    const memory = atMost("peak memory", ours.peak, 500, "MiB");
    return [time, { ...memory, against: `${memory.against} (bare pass: ${Math.round(bare.peak)} MiB)` }];
  },
});

const tenfold: Benchmark = {
  name: "Ten times the rows, file to curves",
  async run(rig) {
    const [large, tenth] = await medianCosts(
      opening(rig, "large", "curves"),
      opening(rig, "tenth", "curves"),
    );
    const by = SHAPES.tenth.label;
    return [
      within("time", large.ms, { by, value: tenth.ms }, "ms", 12),
      ...(CAN_SEE_PEAKS ? [within("peak memory", large.peak, { by, value: tenth.peak }, "MiB", 12)] : []),
    ];
  },
};

/** Puts a packed file beside the generated ones. */
function saved(rig: Rig, extension: string, bytes: Uint8Array): string {
  const path = `${rig.csv("small")}.${extension}`;
  writeFileSync(path, bytes);
  return path;
}

const packed = (name: string, extension: string, pack: (rig: Rig) => Uint8Array): Benchmark => ({
  name: `${name} to preview`,
  async run(rig) {
    const bytes = pack(rig);
    const path = saved(rig, extension, bytes);
    return withApp(rig, async (page) => [
      noted("size", bytes.length / 1e6, "MB"),
      noted("time", await timePreview(page, path), "ms"),
      ...(CAN_SEE_PEAKS ? [noted("peak memory", await peakMemory(rig.browser), "MiB")] : []),
    ]);
  },
});

function largeWorkbook(rig: Rig): Uint8Array {
  const lines = readFileSync(rig.csv("large"), "utf8").split("\n", 42_000);
  return workbook({
    Data: lines.map((line, row) => line.split(",").map((cell) => (row ? Number(cell) : cell))),
  });
}

const refusal = (extension: string, pack: (table: Uint8Array) => Uint8Array, how = ""): Benchmark => ({
  name: `Packed past the limit, 300 MB in a .${extension}${how}`,
  async run(rig) {
    const path = saved(rig, extension, pack(Buffer.alloc(300e6, "1,2\n")));
    return withApp(rig, async (page) => {
      const choose = (): Promise<void> => page.getByLabel("Open CSV files").setInputFiles(path);
      const ms = await timeUntil(page, { present: ["[role=alert]"] }, choose);
      await page.getByText("limit of 250 MB").waitFor();
      const memory = CAN_SEE_PEAKS ? [atMost("peak memory", await peakMemory(rig.browser), 500, "MiB")] : [];
      return [atMost("refused in", ms, 1000, "ms"), ...memory];
    });
  },
});

const zipped = (table: Uint8Array): Uint8Array => zipSync({ "table.csv": table }, { level: 1 });

const gzipClaiming =
  (size: number) =>
  (table: Uint8Array): Uint8Array => {
    const bytes = gzipSync(table);
    bytes.writeUint32LE(size, bytes.length - 4);
    return bytes;
  };

export const LARGE_FILES: Benchmark[] = [
  preview("tall"),
  preview("large"),
  tenfold,
  packed("Packed 100 MB CSV", "zip", (rig) => zipped(readFileSync(rig.csv("large")))),
  packed("Packed workbook", "xlsx", largeWorkbook),
  refusal("zip", zipped),
  refusal("gz", gzipSync),
  refusal("gz", gzipClaiming(1000), " that claims 1 kB"),
  refusal("gz", gzipClaiming(249e6), " that claims 249 MB"),
];
