import { InputError } from "../data/input-error";
import { runName } from "../experiment/names";
import { type Experiment, setupOf } from "../experiment/schema";
import type { ExportKind } from "../export/files";
import { currentExperiment } from "../store/page";
import { waitFor } from "../store/results/results";
import { refOf } from "../store/results/training";
import { saveFile } from "../ui/save-file";
import type { SourceParams } from "../worker/jobs/export-jobs";

interface Options extends Pick<SourceParams, "epoch" | "pins" | "outlookSteps"> {
  /** The one run to export, or null for none. Left out, all of them. */
  only?: { id: number } | null;
}

export function sourceParams(experiment: Experiment, only: Options["only"]): SourceParams {
  const { threshold, submission } = experiment;
  const runs = experiment.runs
    .filter(({ id }) => only === undefined || id === only?.id)
    .map((run) => ({ ...refOf(run), name: runName(run, experiment) }));
  return { setup: setupOf(experiment), runs, threshold, submission };
}

export async function saveExport(kind: ExportKind, { only, ...options }: Options = {}): Promise<void> {
  const file = await waitFor("Exporting", "exported", {
    kind,
    ...sourceParams(currentExperiment(), only),
    ...options,
  });
  // A browser with no room for a file says so only to whoever reads it, and its download just fails.
  await file
    .slice(-1)
    .text()
    .catch(() => {
      throw new InputError(
        "The browser has no room for a file this large. Remove some runs, or use “downhill fit --export”.",
      );
    });
  saveFile(file, file.name);
}
