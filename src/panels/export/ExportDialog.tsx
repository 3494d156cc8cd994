import { type ReactNode, useEffect } from "react";
import { Dialog } from "../../connected/Dialog";
import { ModelPicker, useChosenModel } from "../../connected/ModelPicker";
import { saveExport } from "../../connected/save-export";
import { describeSubmission, saveSubmission, useSubmission } from "../../connected/submission";
import { MAX_RUNS } from "../../experiment/limits";
import { titleOf } from "../../experiment/samples";
import type { ExportKind } from "../../export/files";
import { countByUpdates } from "../../store/edits/playback";
import { closeDialog, openDialog } from "../../store/edits/view";
import { ARCHIVE_EXTENSION } from "../../store/opening/files";
import { currentData, currentProject, useProject, useSurface, useView, whileShowing } from "../../store/page";
import { pinNotes, pinPairs } from "../../store/results/pin-notes";
import { useValue, waitFor } from "../../store/results/results";
import { Button, ErrorText } from "../../ui/fields/controls";
import { asFileName, saveFile } from "../../ui/save-file";
import { useAttempt } from "../../ui/use-attempt";
import { Verbatim } from "../../ui/Verbatim";
import type { ParamsOf } from "../../worker/protocol";

async function tableOnScreen(): Promise<Pick<ParamsOf<"exported">, "epoch" | "pins">> {
  const { pins, experiment } = useProject.getState();
  const { cursor: epoch } = useView.getState();
  const { comparisons } = await waitFor("Exporting", "pinComparisons", pinPairs(pins, experiment, epoch));
  const notes = pinNotes(pins, experiment, comparisons, currentData().summary?.clock?.step ?? null);
  const described = pins.map((pin, k) => ({
    ...pin,
    loss: notes[k].loss,
    description: [notes[k].description, notes[k].caveat].filter(Boolean).join(". "),
  }));
  return { epoch, pins: described };
}

async function saveExperiment(): Promise<void> {
  const { engine, files } = currentData();
  const project = currentProject();
  const archive = await whileShowing("Packing the experiment", () =>
    engine.fileJob("pack", { project, files }),
  );
  // Given a zip's type, some browsers add their own extension.
  saveFile(
    new Blob([archive], { type: "application/octet-stream" }),
    asFileName(titleOf(project.source)) + ARCHIVE_EXTENSION,
  );
}

/** The Predict tab, behind the dialog, has a channel of its own. */
const OWN_CHANNEL = MAX_RUNS;

function SubmissionDetail(): ReactNode {
  const { value, error, isOutdated } = useSubmission(0, OWN_CHANNEL);
  const model = value && !isOutdated ? <Verbatim>{describeSubmission(value.about)}</Verbatim> : "Working…";
  return <>{error ?? model} Change it in the Predict tab.</>;
}

export default function ExportDialog(): ReactNode {
  // Exports are of whole epochs, and of what the screen shows.
  useEffect(() => countByUpdates(false), []);
  const run = useChosenModel();
  const hasData = useSurface() === undefined;
  const labels = useValue("overview")?.target.labels;
  const hasTest = Boolean(useValue("overview")?.counts.test);
  const { attempt, isBusy, error } = useAttempt();
  const item = (name: string, detail: ReactNode, verb: string, act: () => unknown): ReactNode => (
    <li>
      <p>
        <strong>{name}</strong> <span className="muted">{detail}</span>
      </p>
      <Button className="push" aria-label={`${verb}: ${name}`} disabled={isBusy} onClick={act}>
        {verb}
      </Button>
    </li>
  );
  const file = (kind: ExportKind, name: string, detail: string): ReactNode =>
    item(name, detail, "Download", () =>
      attempt(async () => saveExport(kind, kind === "runs" ? await tableOnScreen() : {})),
    );
  const ofModel = (kind: ExportKind, name: string, detail: string): ReactNode =>
    item(name, detail, "Download", () => attempt(() => saveExport(kind, { only: run })));
  return (
    <Dialog title="Export" onClose={closeDialog}>
      <ErrorText>{error}</ErrorText>
      <ul className="choices">
        {hasTest &&
          item("Submission", <SubmissionDetail />, "Download", () =>
            attempt(() => saveSubmission("submission")),
          )}
        {hasTest &&
          labels &&
          item(
            "Probabilities",
            `The same, with the probability of ${labels.outputs > 1 ? "each class" : "yes"}.`,
            "Download",
            () => attempt(() => saveSubmission("probabilities")),
          )}
        {hasTest &&
          item("The submission’s model", "JSON: the model that made those predictions.", "Download", () =>
            attempt(() => saveSubmission("submission-model")),
          )}
        {item(
          "Experiment file",
          `${hasData ? "Settings and data together" : "The formula and all settings"}. It opens like any other file.`,
          "Download",
          () => attempt(saveExperiment),
        )}
        {hasData && file("predictions", "Predictions", "CSV: every example, every run.")}
        {file("losses", "Loss histories", "CSV: a row for each epoch.")}
        {file("runs", "Runs table", "CSV: the table as it is on screen, with its pins.")}
      </ul>
      <section>
        <div className="row">
          <h3>For one {hasData ? "model" : "run"}:</h3>
          <ModelPicker />
        </div>
        <ul className="choices">
          {hasData &&
            ofModel(
              "model",
              "Model",
              hasTest
                ? "JSON: this model as the Runs table scores it. The submission’s model is above."
                : "JSON: all that it takes to apply it elsewhere.",
            )}
          {run &&
            ofModel(
              "script",
              "NumPy script",
              `${hasData ? "With its data. " : ""}It prints the same losses.`,
            )}
          {run &&
            hasData &&
            item("Check my code", "Compare the losses that your own program printed.", "Open", () =>
              openDialog("check"),
            )}
        </ul>
      </section>
      <p className="muted">
        Only the runs table follows the timeline. The rest are of each run’s end, or of where it is paused. To
        save a chart, use its ⋯ menu.
      </p>
    </Dialog>
  );
}
