import { SHAPES, type ShapeName } from "../data/shapes";
import { timeAccepting, timePreview, withApp } from "../harness/app";
import { CAN_SEE_PEAKS, peakMemory } from "../harness/memory";
import { type Benchmark, type Stage, withLab } from "../harness/stage";
import { elapsed, inTurn, median } from "../statistics";
import { atMost, within } from "../table";

interface Cost {
  ms: number;
  peak: number;
}

type Measure = () => Promise<Cost>;

const medianCosts = async (ours: Measure, theirs: Measure): Promise<Cost[]> =>
  (await inTurn(ours, theirs)).map((costs) => ({
    ms: median(costs.map(({ ms }) => ms)),
    peak: median(costs.map(({ peak }) => peak)),
  }));

const opening =
  (stage: Stage, shape: ShapeName, until: "preview" | "curves"): Measure =>
  () =>
    withApp(stage, async (page) => ({
      ms: (await timePreview(page, stage.csv(shape))) + (until === "curves" ? await timeAccepting(page) : 0),
      peak: await peakMemory(stage.browser),
    }));

const barePass =
  (stage: Stage, shape: ShapeName): Measure =>
  () =>
    withLab(stage, shape, async (page) => ({
      ms: await elapsed(async () => {
        const lines = await page.evaluate(() => window.lab.barePass());
        if (lines <= SHAPES[shape].rows) throw new Error(`PapaParse read only ${lines} lines.`);
      }),
      peak: await peakMemory(stage.browser),
    }));

const preview = (shape: ShapeName): Benchmark => ({
  name: `100 MB CSV to preview, ${SHAPES[shape].label}`,
  async run(stage) {
    const [ours, bare] = await medianCosts(opening(stage, shape, "preview"), barePass(stage, shape));
    const time = within("time", ours.ms, { by: "PapaParse’s bare pass", value: bare.ms }, "ms", 1.5);
    if (!CAN_SEE_PEAKS) return [time];
    const memory = atMost("peak memory", ours.peak, 500, "MiB");
    return [time, { ...memory, against: `${memory.against} (bare pass: ${Math.round(bare.peak)} MiB)` }];
  },
});

const tenfold: Benchmark = {
  name: "Ten times the rows, file to curves",
  async run(stage) {
    const [large, tenth] = await medianCosts(
      opening(stage, "large", "curves"),
      opening(stage, "tenth", "curves"),
    );
    const by = SHAPES.tenth.label;
    return [
      within("time", large.ms, { by, value: tenth.ms }, "ms", 12),
      ...(CAN_SEE_PEAKS ? [within("peak memory", large.peak, { by, value: tenth.peak }, "MiB", 12)] : []),
    ];
  },
};

export const LARGE_FILES: Benchmark[] = [preview("tall"), preview("large"), tenfold];
