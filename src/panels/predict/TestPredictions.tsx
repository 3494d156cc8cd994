import { type ReactNode, useState } from "react";
import { PAGE, saveSubmission, useSubmission } from "../../connected/submission";
import { useThreshold } from "../../connected/threshold";
import { counted, listed } from "../../math/format";
import { describeAnswer } from "../../problem/describe";
import { previewer, useSummary } from "../../store/page";
import { useValue } from "../../store/results/results";
import { useSetup } from "../../store/results/training";
import { Button, ErrorText, FileButton, Notes, Scrolls } from "../../ui/fields/controls";
import { Pager } from "../../ui/fields/Pager";
import { useAttempt } from "../../ui/use-attempt";
import { Verbatim } from "../../ui/Verbatim";
import type { SubmissionPage } from "../../worker/jobs/submission-jobs";
import { describePrediction } from "./describe-prediction";
import { SubmissionChoice, SubmissionSummary } from "./Submission";

const MOST_UNFOLDED = 2;
const ANOTHER_FILE = "Predict for another file";

const ChooseFile = (): ReactNode => (
  <FileButton label={ANOTHER_FILE} onFiles={previewer.predictFor}>
    {ANOTHER_FILE}
  </FileButton>
);

export function TestPredictions(): ReactNode {
  const { test, testTable } = useSummary();
  const { forecast, target } = useSetup().problem;
  if (test || testTable) {
    const name = testTable ? <Verbatim>{listed(testTable.files)}</Verbatim> : "the test windows";
    return <Predictions key={target} name={name} />;
  }
  return (
    <section className="stack" aria-label="Test predictions">
      <div className="row predict-head">
        <h3>Predict a whole file</h3>
      </div>
      <p className="muted">
        Open {forecast ? "a later period" : "new rows"} with the same columns, in any order. Every row gets a
        prediction from the best model, and a score where it has an answer.
      </p>
      <div className="row">
        <ChooseFile />
      </div>
    </section>
  );
}

function Predictions({ name }: { name: ReactNode }): ReactNode {
  const overview = useValue("overview");
  const [page, setPage] = useState(0);
  const { value, progress, error: refusal } = useSubmission(page);
  const { attempt, isBusy, error } = useAttempt();
  if (!overview) return <div />;
  const count = overview.counts.test ?? 0;
  const shown = refusal ? undefined : value;
  const download = (kind: "submission" | "probabilities"): ReactNode => (
    <Button
      className={kind === "submission" ? "primary" : ""}
      disabled={isBusy}
      onClick={() => attempt(() => saveSubmission(kind))}
    >
      Download {kind}
    </Button>
  );
  const offers = count > 0 && !refusal;
  return (
    <section className="stack" aria-label="Test predictions">
      <div className="row predict-head">
        <h3>
          {count > 0 ? counted(count, "prediction") : "No predictions"} for {name}
        </h3>
        {progress !== null && <progress aria-label="Computing the submission" value={progress} />}
      </div>
      {count > 0 && <SubmissionChoice canRefit={value?.canRefit ?? false} />}
      {refusal && <p className="failed">{refusal}</p>}
      {progress !== null ? (
        <p className="muted">Waiting for training to end. A paused run is not waited for.</p>
      ) : (
        shown && <SubmissionSummary {...shown.about} />
      )}
      <div className="row">
        {offers && download("submission")}
        {offers && overview.target.labels && download("probabilities")}
        <ChooseFile />
      </div>
      <ErrorText>{error}</ErrorText>
      {shown && (
        <div className={progress === null ? "stack" : "stack outdated"}>
          <Rows {...shown} onPage={setPage} />
          <FileNotes notes={shown.notes} />
        </div>
      )}
    </section>
  );
}

const FileNotes = ({ notes }: { notes: string[] }): ReactNode =>
  notes.length > MOST_UNFOLDED ? (
    <details>
      <summary>{notes.length} notes on the whole file</summary>
      <Notes items={notes} />
    </details>
  ) : (
    <Notes items={notes} />
  );

function Rows({
  about,
  rows,
  from,
  count,
  titles,
  labels,
  onPage,
}: SubmissionPage & { onPage(page: number): void }): ReactNode {
  const threshold = useThreshold();
  const hasNotes = rows.some(({ note }) => note);
  return (
    <div>
      <Scrolls label="Predicted rows">
        <table aria-label="Test rows and their predictions" className="test-rows">
          <thead>
            <tr>
              <th scope="col" translate="no">
                {titles.join(", ") || "Row"}
              </th>
              <th scope="col">Predicted</th>
              {about.test && <th scope="col">Actual</th>}
              <th scope="col" className="words">
                <span className={hasNotes ? "" : "unseen"}>Note</span>
              </th>
            </tr>
          </thead>
          <tbody translate="no">
            {rows.map(({ names, predicted, actual, note }, k) => (
              <tr key={from + k}>
                <th scope="row">{names.join(", ") || from + k + 1}</th>
                <td>{describePrediction(predicted, labels, threshold)}</td>
                {about.test && <td>{describeAnswer(actual, labels)}</td>}
                <td className="words wraps muted">{note}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolls>
      <Pager from={from} size={PAGE} count={count} onPage={onPage} />
    </div>
  );
}
