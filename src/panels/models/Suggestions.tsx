import { type ReactNode, useEffect, useState } from "react";
import { counted, formatCount, formatFigure } from "../../math/format";
import { describeSpan } from "../../problem/describe";
import type { ProblemSettings } from "../../problem/problem";
import { setEditing, setSuggesting } from "../../store/edits/view";
import { currentExperiment, editProblem, offerUndo, useProject, useSummary, useView } from "../../store/page";
import { useJob } from "../../store/results/results";
import { Button, ErrorText, LinkButton } from "../../ui/controls";
import { Term } from "../../ui/Term";
import { questionOf } from "./question";

export function Suggestions(): ReactNode {
  const problem = useProject(({ experiment }) => experiment.problem);
  const isWanted = useView(({ suggesting }) => suggesting);
  const [asked, setAsked] = useState<ProblemSettings | null>(null);
  useEffect(() => {
    if (!isWanted) return;
    setAsked(currentExperiment().problem);
    setSuggesting(false);
    document.querySelector('[data-guide="suggest"]')?.scrollIntoView({ block: "nearest" });
  }, [isWanted]);
  return (
    <section className="stack" data-guide="suggest" aria-label="Suggested features">
      <div className="figure-head">
        <h2>Which features help?</h2>
        <Button className="push" onClick={() => setAsked(problem)}>
          Suggest features
        </Button>
      </div>
      <p className="muted">
        Adds whichever feature most lowers the <Term of="crossValidation">cross-validated</Term> RMSE of least
        squares{problem.positive !== null && " (with yes as 1 and no as 0)"}, until none does. It sees the
        training examples only
        {problem.forecast && ", in blocks of time"}.
      </p>
      {asked && questionOf(asked) === questionOf(problem) && (
        <Answer key={JSON.stringify(asked)} asked={asked} onCancel={() => setAsked(null)} />
      )}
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

function Answer({ asked, onCancel }: { asked: ProblemSettings; onCancel(): void }): ReactNode {
  const { value: suggestion, progress, error } = useJob("suggestion", asked);
  const { clock } = useSummary();
  if (error) return <ErrorText>{error}</ErrorText>;
  const waiting = (
    <div className="row">
      <progress aria-label="Trying features" value={progress ?? 0} />
      <Button onClick={onCancel}>Cancel</Button>
    </div>
  );
  if (!suggestion) return waiting;
  const {
    problem: { features, forecast, derived },
    none,
    steps,
    all,
    candidates,
    examples,
  } = suggestion;
  const isDone = !Number.isNaN(all);
  const choice =
    counted(steps.length, "feature") +
    (forecast ? ` over ${describeSpan(clock?.step ?? null, forecast.lags)}` : "");
  const apply = async (): Promise<void> => {
    const before = currentExperiment();
    await editProblem({ features, forecast, derived });
    if (currentExperiment() !== before) offerUndo(`Now using ${choice}.`);
  };
  return (
    <>
      <table aria-label="Suggested features">
        <thead>
          <tr>
            <th scope="col">Add</th>
            <th scope="col">Cross-validated RMSE</th>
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
      {isDone ? (
        <div className="row">
          <Button className="primary" onClick={apply}>
            Use {choice}
          </Button>
          <span className="muted">Judged on {formatCount(examples)} examples.</span>
        </div>
      ) : (
        waiting
      )}
    </>
  );
}
