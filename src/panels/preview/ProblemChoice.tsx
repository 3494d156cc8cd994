import type { ReactNode } from "react";
import { counted } from "../../math/format";
import { describeProblem } from "../../problem/describe";
import { previewer } from "../../store/page";
import { FeatureChoice, TargetChoice } from "../../ui/fields/ColumnChoice";
import { Button, ErrorText } from "../../ui/fields/controls";
import type { Summary } from "../../worker/file-jobs";
import type { Proposal } from "../../worker/jobs/data-jobs";

export function ProblemChoice({ summary, proposal }: { summary: Summary; proposal: Proposal }): ReactNode {
  const { problem, examples, leftOut, obstacle, guess, questions, doubted } = proposal;
  const isAsked = summary.report.questions.some(({ message }) => message === obstacle);
  return (
    <section className="stack">
      <p>
        <strong>{describeProblem(problem, summary.clock?.step ?? null)}</strong>
        {!obstacle && (
          <span className="muted">{` · ${counted(examples, "example")}${leftOut > 0 ? ` from ${counted(summary.rowCount, "row")}` : ""}`}</span>
        )}
      </p>
      {guess?.isWeak && (
        <p className="question">
          <strong>Which column do you want to predict?</strong> Nothing in the file says, so “{guess.target}”
          is only a guess.
        </p>
      )}
      {doubted !== null && problem.features.includes(doubted) && (
        <p className="question">
          {`Is “${doubted}” another outcome? It follows “${problem.target}” closely. Keep it only if you will know it when you predict.`}
          <Button
            onClick={() =>
              previewer.choose({ features: problem.features.filter((name) => name !== doubted) })
            }
          >
            Leave it out
          </Button>
        </p>
      )}
      <div className="problem-choice">
        <div className="fields">
          <TargetChoice
            questions={questions}
            isAsked={guess?.isWeak}
            summary={summary}
            problem={problem}
            onChange={previewer.choose}
          />
        </div>
        <FeatureChoice summary={summary} problem={problem} onChange={previewer.choose} />
      </div>
      <ErrorText>{isAsked ? null : obstacle}</ErrorText>
    </section>
  );
}
