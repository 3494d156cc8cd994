import { InputError } from "../data/input-error";
import type { Work } from "../math/work";
import { csvFiles } from "./csv";
import { modelJson } from "./model-json";
import { predictionsGrid, submissionGrid } from "./predictions";
import { lossesGrid, runsGrid } from "./results";
import { scriptFiles } from "./script";
import { type ExportFile, type ExportSource, type Outcome, outcomeOf, outcomesOf } from "./source";

export type { ExportFile, ExportSource };

export const EXPORT_KINDS = ["predictions", "submission", "losses", "runs", "model", "script"] as const;
export type ExportKind = (typeof EXPORT_KINDS)[number];

/** Throws an InputError when there is nothing of that kind to export. */
export function* exportFiles(kind: ExportKind, source: ExportSource): Work<ExportFile[]> {
  const { task } = source;
  switch (kind) {
    case "predictions":
      return yield* csvFiles(kind, predictionsGrid(source, yield* outcomesOf(source)));
    case "losses":
      return yield* csvFiles(kind, lossesGrid(task, yield* outcomesOf(source)));
    case "runs":
      return yield* csvFiles(kind, yield* runsGrid(source, yield* outcomesOf(source)));
    case "submission": {
      const { test } = task.problem.sets;
      if (!test) throw new InputError(task.problem.notes[0] ?? "A submission needs a file of test windows.");
      const outcome = yield* outcomeOf(firstRun(source), source.epoch);
      return yield* csvFiles(kind, submissionGrid(source, test, soundWeights(outcome, kind)));
    }
    case "model": {
      const outcome = yield* outcomeOf(firstRun(source), source.epoch);
      return [{ name: "model.json", text: modelJson(outcome, soundWeights(outcome, kind)) }];
    }
    case "script":
      return yield* scriptFiles(firstRun(source).trace);
  }
}

function firstRun({ runs: [run] }: ExportSource): ExportSource["runs"][number] {
  if (!run) throw new InputError("There is no run to export. Add one.");
  return run;
}

function soundWeights({ name, status, weights }: Outcome, kind: ExportKind): Float64Array {
  if (weights && status !== "diverging") return weights;
  const fate = weights ? "is diverging" : "diverged";
  throw new InputError(`“${name}” ${fate}, so it has no ${kind}. Lower its rate or choose another run.`);
}
