import { InputError } from "../data/input-error";
import type { Work } from "../math/work";
import { wholeValidation } from "../problem/held-out/whole-validation";
import { futureRows } from "../training/outlook/future-rows";
import { outlookOf } from "../training/outlook/outlook";
import { csvFile } from "./csv";
import { modelJson } from "./model-json";
import { outlookGrid, predictionsGrid } from "./predictions";
import { lossesGrid, runsGrid } from "./results";
import { scriptFiles } from "./script";
import { type ExportSource, fittedExactly, fittedRun, outcomeOf, outcomesOf } from "./source";
import type { StreamedFile } from "./streamed-file";
import { submissionGrid, submissionOf } from "./submission/submission";

const ALWAYS = ["predictions", "submission", "losses", "runs", "model", "script"] as const;
export type ExportKind = (typeof ALWAYS)[number] | "submission-model" | "probabilities" | "outlook";

/** The exports that have a meaning for this problem. */
export function kindsFor({ task, outlookSteps }: ExportSource): ExportKind[] {
  const kinds: ExportKind[] = [...ALWAYS];
  if (task.problem.sets.test) kinds.push("submission-model");
  if (task.problem.labels) kinds.push("probabilities");
  if (outlookSteps) kinds.push("outlook");
  return kinds;
}

/** Throws an InputError when there is nothing of that kind to export. */
export function* exportFiles(kind: ExportKind, source: ExportSource): Work<StreamedFile[]> {
  const { dataset, task, runs, outlookSteps = 1 } = source;
  const { problem } = task;
  switch (kind) {
    case "predictions": {
      const future = yield* futureRows(dataset, problem, task.settings);
      const sets = { ...problem.sets, validation: yield* wholeValidation(dataset, problem) };
      return [csvFile(kind, predictionsGrid(source, sets, yield* outcomesOf(source), future))];
    }
    case "losses":
      return [csvFile(kind, lossesGrid(task, yield* outcomesOf(source)))];
    case "runs":
      return [csvFile(kind, yield* runsGrid(source, yield* outcomesOf(source)))];
    case "submission":
    case "probabilities":
      return [csvFile(kind, submissionGrid(yield* submissionOf(source), kind))];
    case "submission-model": {
      const { fitted } = yield* submissionOf(source);
      const text = modelJson(fitted, task.settings, fitted.outcome ?? undefined, source.threshold);
      return [{ name: "submission-model.json", text }];
    }
    case "outlook":
      return [
        csvFile(kind, outlookGrid(dataset, yield* outlookOf(dataset, problem, task.settings, outlookSteps))),
      ];
    case "model": {
      const outcome = runs[0] && (yield* outcomeOf(runs[0], source.epoch));
      const fitted = outcome ? fittedRun(outcome, kind) : fittedExactly(task, kind);
      return [{ name: "model.json", text: modelJson(fitted, task.settings, outcome, source.threshold) }];
    }
    case "script":
      if (runs.length === 0) throw new InputError("There is no run to export. Add one.");
      return scriptFiles(runs[0].trace);
  }
}
