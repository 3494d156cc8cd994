import { InputError } from "../data/input-error";
import type { Work } from "../math/work";
import { outlookOf } from "../training/outlook/outlook";
import { csvFile } from "./csv";
import { modelJson } from "./model-json";
import {
  answerCells,
  type Fitted,
  outlookGrid,
  predictionsGrid,
  submissionGrid,
  testSetOf,
} from "./predictions";
import { lossesGrid, runsGrid } from "./results";
import { scriptFiles } from "./script";
import { type ExportSource, type Outcome, outcomeOf, outcomesOf } from "./source";
import type { StreamedFile } from "./streamed-file";

const ALWAYS = ["predictions", "submission", "losses", "runs", "model", "script"] as const;
export type ExportKind = (typeof ALWAYS)[number] | "probabilities" | "outlook";

/** The exports that have a meaning for this problem. */
export function kindsFor({ task, outlookSteps }: ExportSource): ExportKind[] {
  const kinds: ExportKind[] = [...ALWAYS];
  if (task.problem.labels) kinds.push("probabilities");
  if (outlookSteps) kinds.push("outlook");
  return kinds;
}

/** Throws an InputError when there is nothing of that kind to export. */
export function* exportFiles(kind: ExportKind, source: ExportSource): Work<StreamedFile[]> {
  const { dataset, task, runs, outlookSteps = 1 } = source;
  const { problem } = task;
  switch (kind) {
    case "predictions":
      return [csvFile(kind, predictionsGrid(source, yield* outcomesOf(source)))];
    case "losses":
      return [csvFile(kind, lossesGrid(task, yield* outcomesOf(source)))];
    case "runs":
      return [csvFile(kind, yield* runsGrid(source, yield* outcomesOf(source)))];
    case "submission":
    case "probabilities": {
      testSetOf(problem);
      const answers = kind === "submission" ? answerCells(problem) : null;
      return [csvFile(kind, submissionGrid(dataset, yield* chosenModel(source, kind), answers))];
    }
    case "outlook":
      return [
        csvFile(kind, outlookGrid(dataset, yield* outlookOf(dataset, problem, task.settings, outlookSteps))),
      ];
    case "model": {
      const { outcome, ...fitted } = yield* chosenModel(source, kind);
      return [{ name: "model.json", text: modelJson(fitted, task.settings, outcome) }];
    }
    case "script":
      if (runs.length === 0) throw new InputError("There is no run to export. Add one.");
      return scriptFiles(runs[0].trace);
  }
}

/** The first run or, with no run, the exact solution. */
function* chosenModel(
  { task, runs: [run], epoch }: ExportSource,
  kind: ExportKind,
): Work<Fitted & { outcome?: Outcome }> {
  if (!run) {
    const { reference } = task;
    if (reference.separation !== "complete") return { predictor: reference, weights: reference.weights };
    throw new InputError(
      `The classes can be separated, so there is no best fit to give a ${kind === "model" ? kind : "submission"}. Choose a run, or add L2.`,
    );
  }
  const outcome = yield* outcomeOf(run, epoch);
  const { name, status, weights } = outcome;
  if (weights && status !== "diverging") return { predictor: task, weights, outcome };
  const fate = weights ? "is diverging" : "diverged";
  throw new InputError(`“${name}” ${fate}, so it has no ${kind}. Lower its rate or choose another run.`);
}
