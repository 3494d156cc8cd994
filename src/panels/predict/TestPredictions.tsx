import { type ReactNode, useState } from "react";
import { useSnapshot } from "../../connected/examples";
import { ModelPicker, useChosenModel } from "../../connected/ModelPicker";
import { saveExport } from "../../connected/save-export";
import { useThreshold } from "../../connected/threshold";
import { counted, listed } from "../../math/format";
import { describeAnswer } from "../../problem/describe";
import { previewer, useSummary, useView } from "../../store/page";
import { useJob } from "../../store/results/results";
import { useSetup } from "../../store/results/training";
import { Button, ErrorText, FileButton, Notes, Scrolls } from "../../ui/controls";
import { Pager } from "../../ui/Pager";
import { useAttempt } from "../../ui/use-attempt";
import { Verbatim } from "../../ui/Verbatim";
import type { TestPage } from "../../worker/jobs/predict-jobs";
import { describePrediction } from "./describe-prediction";

const PAGE = 8;
const MOST_UNFOLDED = 2;
const ANOTHER_FILE = "Predict for another file";

export function TestPredictions({ isResting }: { isResting: boolean }): ReactNode {
  const { test, testTable } = useSummary();
  const { forecast } = useSetup().problem;
  const choose = (
    <FileButton label={ANOTHER_FILE} onFiles={previewer.predictFor}>
      {ANOTHER_FILE}
    </FileButton>
  );
  if (test || testTable) {
    const name = testTable ? <Verbatim>{listed(testTable.files)}</Verbatim> : "the test windows";
    return <Predictions name={name} choose={choose} isResting={isResting} />;
  }
  return (
    <section className="stack" aria-label="Test predictions">
      <div className="row predict-head">
        <h3>Predict a whole file</h3>
      </div>
      <p className="muted">
        Open {forecast ? "a later period" : "new rows"} with the same columns, in any order. Every row gets a
        prediction from the model as it is, and a score where it has an answer.
      </p>
      <div className="row">{choose}</div>
    </section>
  );
}

function Predictions({
  name,
  choose,
  isResting,
}: {
  name: ReactNode;
  choose: ReactNode;
  isResting: boolean;
}): ReactNode {
  const setup = useSetup();
  const run = useChosenModel();
  const snapshot = useSnapshot(run?.id);
  const [page, setPage] = useState(0);
  const trained = snapshot && !snapshot.diverged ? Array.from(snapshot.weights) : null;
  const weights = run ? trained : "exact";
  const { value } = useJob("testPage", isResting ? null : { setup, weights, page, size: PAGE });
  const { attempt, isBusy, error } = useAttempt();
  if (!value) return <div />;
  const { count, notes, labels } = value;
  const download = (kind: "submission" | "probabilities"): ReactNode => (
    <Button
      className={kind === "submission" ? "primary" : ""}
      disabled={isBusy}
      onClick={() => attempt(() => saveExport(kind, { only: run, epoch: useView.getState().cursor }))}
    >
      Download {kind}
    </Button>
  );
  return (
    <section className="stack" aria-label="Test predictions">
      <div className="row predict-head">
        <h3>
          {count > 0 ? counted(count, "prediction") : "No predictions"} for {name}
        </h3>
        {count > 0 && <ModelPicker />}
      </div>
      <div className="row">
        {count > 0 && download("submission")}
        {count > 0 && labels && download("probabilities")}
        {choose}
      </div>
      <ErrorText>{error}</ErrorText>
      {run && snapshot?.diverged && (
        <p className="failed">
          {run.name} diverged, so it has no predictions. Lower its rate, or choose another model.
        </p>
      )}
      {count > 0 && <Rows {...value} onPage={setPage} />}
      {count > 0 && notes.length > MOST_UNFOLDED ? (
        <details>
          <summary>{notes.length} notes on the whole file</summary>
          <Notes items={notes} />
        </details>
      ) : (
        <Notes items={notes} />
      )}
    </section>
  );
}

function Rows({
  rows,
  from,
  count,
  nameTitle,
  labels,
  hasAnswers,
  onPage,
}: TestPage & { onPage(page: number): void }): ReactNode {
  const threshold = useThreshold();
  const hasNotes = rows.some(({ note }) => note);
  return (
    <div>
      <Scrolls label="Predicted rows">
        <table aria-label="Test rows and their predictions" className="test-rows">
          <thead>
            <tr>
              <th scope="col" translate="no">
                {nameTitle}
              </th>
              <th scope="col">Predicted</th>
              {hasAnswers && <th scope="col">Actual</th>}
              <th scope="col" className="words">
                <span className={hasNotes ? "" : "unseen"}>Note</span>
              </th>
            </tr>
          </thead>
          <tbody translate="no">
            {rows.map(({ name, predicted, actual, note }, k) => (
              <tr key={from + k}>
                <th scope="row">{name}</th>
                <td>{describePrediction(predicted, labels, threshold)}</td>
                {hasAnswers && <td>{describeAnswer(actual, labels)}</td>}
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
