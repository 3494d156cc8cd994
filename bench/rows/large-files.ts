import { SHAPES, type ShapeName } from "../data/shapes";
import { timeAccepting, timePreview, withApp } from "../harness/app";
import { CAN_SEE_PEAKS, peakMemory } from "../harness/memory";
import { type Benchmark, type Stage, withLab } from "../harness/stage";
import { elapsed, median, repeat } from "../statistics";
import { atMost, within } from "../table";

interface Cost {
  ms: number;
  peak: number;
}

async function medianCost(measure: () => Promise<Cost>): Promise<Cost> {
  const costs = await repeat(3, measure);
  return { ms: median(costs.map(({ ms }) => ms)), peak: median(costs.map(({ peak }) => peak)) };
}

const opening = (stage: Stage, shape: ShapeName, until: "preview" | "curves"): Promise<Cost> =>
  medianCost(() =>
    withApp(stage, async (page) => ({
      ms: (await timePreview(page, stage.csv(shape))) + (until === "curves" ? await timeAccepting(page) : 0),
      peak: await peakMemory(stage.browser),
    })),
  );

const barePass = (stage: Stage, shape: ShapeName): Promise<Cost> =>
  medianCost(() =>
    withLab(stage, shape, async (page) => ({
      ms: await elapsed(async () => {
        const lines = await page.evaluate(() => window.lab.barePass());
        if (lines <= SHAPES[shape].rows) throw new Error(`PapaParse read only ${lines} lines.`);
      }),
      peak: await peakMemory(stage.browser),
    })),
  );

const preview = (shape: ShapeName): Benchmark => ({
  name: `100 MB CSV to preview, ${SHAPES[shape].label}`,
  async run(stage) {
    const ours = await opening(stage, shape, "preview");
    const bare = await barePass(stage, shape);
    const time = within("time", ours.ms, { by: "PapaParse’s bare pass", value: bare.ms }, "ms", 1.5);
    if (!CAN_SEE_PEAKS) return [time];
    const memory = atMost("peak memory", ours.peak, 500, "MiB");
    return [time, { ...memory, against: `${memory.against} (bare pass: ${Math.round(bare.peak)} MiB)` }];
  },
});

const tenfold: Benchmark = {
  name: "Ten times the rows, file to curves",
  async run(stage) {
    const tenth = await opening(stage, "tenth", "curves");
    const large = await opening(stage, "large", "curves");
    const by = SHAPES.tenth.label;
    return [
      within("time", large.ms, { by, value: tenth.ms }, "ms", 12),
      ...(CAN_SEE_PEAKS ? [within("peak memory", large.peak, { by, value: tenth.peak }, "MiB", 12)] : []),
    ];
  },
};

export const LARGE_FILES: Benchmark[] = [preview("tall"), preview("large"), tenfold];
