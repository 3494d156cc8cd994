import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { TWO_RUNS } from "../data/runs";
import { SHAPES, type ShapeName, settingsFor } from "../data/shapes";
import type { Benchmark, Stage } from "../harness/stage";
import { elapsed, medianOf } from "../statistics";
import { noted, within } from "../table";

/** The whole process, with two runs of 1,000 epochs. */
function timeFit(stage: Stage, shape: ShapeName): Promise<number> {
  const args = [
    stage.command,
    "fit",
    stage.csv(shape),
    "--settings",
    JSON.stringify(settingsFor(shape, TWO_RUNS)),
  ];
  return medianOf(3, () => elapsed(() => promisify(execFile)(process.execPath, args)));
}

export const COMMAND: Benchmark = {
  name: "The fit command",
  async run(stage) {
    const tenth = { by: SHAPES.tenth.label, value: await timeFit(stage, "tenth") };
    return [
      noted(SHAPES.small.label, await timeFit(stage, "small"), "ms"),
      noted(SHAPES.course.label, await timeFit(stage, "course"), "ms"),
      within(SHAPES.large.label, await timeFit(stage, "large"), tenth, "ms", 12),
    ];
  },
};
