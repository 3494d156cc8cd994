import { runOf, TWO_RUNS } from "../data/runs";
import { SHAPES, type ShapeName, settingsFor } from "../data/shapes";
import { type Cost, costOfFit } from "../harness/command";
import type { Benchmark } from "../harness/rig";
import { medianOf } from "../statistics";
import { noted, within } from "../table";

/** Two runs of 1,000 epochs. */
const linear: Benchmark = {
  name: "The fit command",
  async run(rig) {
    const timeFit = (shape: ShapeName): Promise<number> =>
      medianOf(3, async () => (await costOfFit(rig, rig.csv(shape), settingsFor(shape, TWO_RUNS))).ms);
    const tenth = { by: SHAPES.tenth.label, value: await timeFit("tenth") };
    return [
      noted(SHAPES.small.label, await timeFit("small"), "ms"),
      noted(SHAPES.course.label, await timeFit("course"), "ms"),
      within(SHAPES.large.label, await timeFit("large"), tenth, "ms", 12),
    ];
  },
};

const network: Benchmark = {
  name: "Ten times the rows, the fit command with a network",
  async run(rig) {
    const runs = [{ ...runOf("adam", 0.002, 10), batch: 32, init: "random" as const }];
    const costOn = (shape: ShapeName): Promise<Cost> =>
      costOfFit(
        rig,
        rig.csv(shape),
        settingsFor(shape, runs, { model: { kind: "network", hidden: [16], activation: "relu" } }),
      );
    const [large, tenth] = [await costOn("large"), await costOn("tenth")];
    const by = SHAPES.tenth.label;
    return [
      within("time", large.ms, { by, value: tenth.ms }, "ms", 12),
      within("peak memory", large.peak, { by, value: tenth.peak }, "MiB", 12),
    ];
  },
};

export const COMMAND: Benchmark[] = [linear, network];
