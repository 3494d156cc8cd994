import type { ReactNode } from "react";
import { useAnswer, useModelQuestion } from "../../connected/use-answer";
import { counted, formatCount, formatFigure } from "../../math/format";
import { isLogTarget } from "../../problem/building/logarithms";
import { describeSpan } from "../../problem/describe";
import type { ProblemSettings } from "../../problem/problem";
import { setEditing, setSuggestedFor } from "../../store/edits/view";
import { applyChange, results, useProject, useSummary, useView } from "../../store/page";
import { useResult } from "../../store/results/results";
import { wordContest } from "../../training/diagnosis/wording";
import type { Suggestion } from "../../training/studies/suggest";
import { Button, ErrorText, LinkButton } from "../../ui/fields/controls";
import { Term } from "../../ui/overlays/Term";
import { questionOf } from "./question";

/** The job outlives the tab, so a suggestion is still there on coming back. Null cancels it. */
function suggestFor(problem: ProblemSettings | null): void {
  results.unsubscribe("suggestion");
  if (problem) results.subscribe("suggestion", problem);
  setSuggestedFor(problem);
}

const errorName = (problem: ProblemSettings): string => (isLogTarget(problem) ? "RMSLE" : "RMSE");

export function Suggestions(): ReactNode {
  const problem = useProject(({ experiment }) => experiment.problem);
  const asked = useView(({ suggestedFor }) => suggestedFor);
  return (
    <section className="stack" data-guide="suggest" aria-label="Suggested features">
      <div className="figure-head">
        <h2>Which features help?</h2>
        <Button className="push" onClick={() => suggestFor(problem)}>
          Suggest features
        </Button>
      </div>
      <p className="muted">
        Adds whichever feature most lowers the <Term of="crossValidation">cross-validated</Term>{" "}
        {errorName(problem)} of least squares{problem.positive !== null && " (with yes as 1 and no as 0)"},
        until none does. It sees the training examples only
        {(problem.forecast || problem.split === "time") && ", in blocks of time"}.
      </p>
      {asked && questionOf(asked) === questionOf(problem) && <Answer problem={problem} />}
      <p className="muted">
        Curves, networks{problem.positive === null && ", other losses"} and derived features are under{" "}
        <LinkButton
          onClick={() => {
            setEditing(true);
            scrollTo({ top: 0 });
          }}
        >
          Edit
        </LinkButton>
        . Pin a row of the table to compare it with what comes next.
      </p>
    </section>
  );
}

function Answer({ problem }: { problem: ProblemSettings }): ReactNode {
  const { value: suggestion, progress, error } = useResult("suggestion");
  if (error) return <ErrorText>{error}</ErrorText>;
  const waiting = (
    <div className="row">
      <progress aria-label="Trying features" value={progress ?? 0} />
      <Button onClick={() => suggestFor(null)}>Cancel</Button>
    </div>
  );
  if (!suggestion) return waiting;
  const { none, steps, all, candidates, examples } = suggestion;
  const isDone = !Number.isNaN(all);
  return (
    <>
      <table aria-label="Suggested features">
        <thead>
          <tr>
            <th scope="col">Add</th>
            <th scope="col">Cross-validated {errorName(problem)}</th>
            <th scope="col">Gain</th>
          </tr>
        </thead>
        <tbody>
          <tr className="reference">
            <th scope="row">No feature</th>
            <td>{formatFigure(none)}</td>
            <td />
          </tr>
          {steps.map(({ feature, rmse }, k) => (
            <tr key={feature}>
              <th scope="row" translate="no">
                + {feature}
              </th>
              <td>{formatFigure(rmse)}</td>
              <td>{formatFigure((steps[k - 1]?.rmse ?? none) - rmse, 2)}</td>
            </tr>
          ))}
          {isDone && (
            <tr className="reference">
              <th scope="row">All {candidates} candidates</th>
              <td>{formatFigure(all)}</td>
              <td />
            </tr>
          )}
        </tbody>
      </table>
      {isDone && <p className="muted">Judged on {formatCount(examples)} training examples.</p>}
      {isDone ? <Offer choice={suggestion.choice} /> : waiting}
    </>
  );
}

/** The choice is tried on the model itself, and offered only if it beats the features in use. */
function Offer({ choice }: Pick<Suggestion, "choice">): ReactNode {
  const { clock } = useSummary();
  const question = useModelQuestion();
  const { value: effect, isFresh } = useAnswer("effect", { ...question, change: { problem: choice } });
  const { features, forecast } = choice;
  const now = question.setup.problem;
  const name =
    counted(features.length, "feature") +
    (forecast ? ` over ${describeSpan(clock?.step ?? null, forecast.lags)}` : "");
  const isInUse =
    now.forecast?.lags === forecast?.lags && String(now.features.toSorted()) === String(features.toSorted());
  if (isInUse) return <p className="suggestion-outcome">These are the features in use.</p>;
  if (!isFresh) return <progress aria-label="Trying the suggestion" />;
  if (!effect)
    return <p className="suggestion-outcome">They could not be tried with the present settings.</p>;
  const isTested = effect.set !== "train";
  const outcome = isTested
    ? `With these, ${wordContest(effect, "the present")}.`
    : "No examples are held out to test them on.";
  if (isTested && effect.gain <= 0)
    return <p className="suggestion-outcome">Keep the features that you have. {outcome}</p>;
  return (
    <>
      <p className="suggestion-outcome">{outcome}</p>
      <div className="row">
        <Button
          className="primary"
          onClick={() => applyChange({ problem: choice }, null, `Now using ${name}.`)}
        >
          Use {name}
        </Button>
      </div>
    </>
  );
}
