import type { Choices } from "../experiment/choices";
import type { Experiment } from "../experiment/schema";
import type { About } from "../export/submission/submission";
import { counted } from "../math/format";
import { currentExperiment, edit, useProject, useView } from "../store/page";
import { useJob } from "../store/results/results";
import type { Result } from "../store/results/subscriptions";
import { useMotion } from "../ui/motion";
import type { SourceParams } from "../worker/jobs/export-jobs";
import type { SubmissionPage } from "../worker/jobs/submission-jobs";
import { saveExport, sourceParams } from "./save-export";

export const PAGE = 8;

export const editSubmission = (change: Choices["submission"]): void =>
  edit({ submission: { ...currentExperiment().submission, ...change } });

/** A model that the user has chosen does not wait for the other runs. */
function contenders({ submission }: Experiment): Parameters<typeof sourceParams>[1] {
  const model = submission?.model;
  return model === undefined ? undefined : model === "exact" ? null : { id: model };
}

export const saveSubmission = (kind: "submission" | "probabilities" | "submission-model"): Promise<void> =>
  saveExport(kind, { only: contenders(currentExperiment()) });

/** A page of the submission. It waits for a drag to end, as it trains a model of its own. */
export function useSubmission(page: number, channel?: number): Result<SubmissionPage> {
  const experiment = useProject((project) => project.experiment);
  useView(({ paused }) => paused);
  const params: SourceParams = sourceParams(experiment, contenders(experiment));
  return useJob("submissionPage", useMotion().isDragging ? null : { ...params, page, size: PAGE }, channel);
}

const REASONS: Record<About["chosenBy"], string> = {
  user: "",
  validation: ", which has the lowest validation error",
  train: ", which has the lowest training loss",
};

/** "Least squares, which has the lowest validation error, fitted again on all 1,460 labelled examples." */
export function describeSubmission({ model, chosenBy, epochs, refitted, examples }: About): string {
  const length = epochs === undefined ? "" : ` after ${counted(epochs, "epoch")}`;
  const fit = refitted
    ? `fitted again on all ${counted(examples, "labelled example")}`
    : `fitted on ${counted(examples, "training example")}`;
  return `${model}${length}${REASONS[chosenBy]}, ${fit}.`;
}
