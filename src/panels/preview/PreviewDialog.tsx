import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog } from "../../connected/Dialog";
import { formatCount } from "../../math/format";
import { describeProblem } from "../../problem/describe";
import { isUsable } from "../../store/opening/preview";
import { previewer, usePreview } from "../../store/page";
import { FeatureChoice, TargetChoice } from "../../ui/ColumnChoice";
import { Button, ErrorText, FileButton, Notes } from "../../ui/controls";
import { describeTable } from "../../ui/describe-table";
import type { Summary } from "../../worker/file-jobs";
import type { Proposal } from "../../worker/jobs/data-jobs";
import { EarlierWork } from "./EarlierWork";
import { FirstRows } from "./FirstRows";
import { MissingValues } from "./MissingValues";
import { ReadOptions } from "./ReadOptions";
import "./preview.css";

export default function PreviewDialog(): ReactNode {
  const preview = usePreview((state) => state.preview);
  if (!preview) return null;
  const { files, read, data, proposal, error, base } = preview;
  const summary = data?.summary;
  const footer = (
    <>
      <FileButton label="Add more files" onFiles={(more) => previewer.reread({}, more)}>
        <Plus /> Add files
      </FileButton>
      <span className="muted privacy">Your data stays in this browser.</span>
      <Button onClick={previewer.close}>Cancel</Button>
      <Button className="primary" disabled={!isUsable(preview)} onClick={previewer.accept}>
        Use this data
      </Button>
    </>
  );
  return (
    <Dialog
      title={files.length > 3 ? `${files.length} files` : files.map(({ name }) => name).join(", ")}
      wide
      onClose={previewer.close}
      footer={footer}
    >
      <ErrorText>{error}</ErrorText>
      {!base && <EarlierWork files={files} />}
      {summary && (
        <>
          <p className="muted">{describeTable(summary)}</p>
          <FirstRows read={read} summary={summary} problem={proposal?.problem} />
          {summary.report.questions.map(({ setting, message }) => (
            <p key={setting} className="question">
              {message}
            </p>
          ))}
          {proposal && <ProblemChoice summary={summary} proposal={proposal} />}
        </>
      )}
      <section className="stack preview-part">
        <h3>How it is read</h3>
        <ReadOptions read={read} report={summary?.report} />
        {summary && <Notes items={summary.report.notes} />}
      </section>
      {summary && <MissingValues read={read} summary={summary} />}
    </Dialog>
  );
}

function ProblemChoice({
  summary,
  proposal: { problem, examples, leftOut, obstacle, guess, notes },
}: {
  summary: Summary;
  proposal: Proposal;
}): ReactNode {
  const isAsked = summary.report.questions.some(({ message }) => message === obstacle);
  return (
    <section className="stack">
      <p>
        <strong>{describeProblem(problem, summary.clock?.step ?? null)}</strong>
        {!obstacle && (
          <span className="muted">{` · ${formatCount(examples)} examples${leftOut > 0 ? `, ${formatCount(leftOut)} left out` : ""}`}</span>
        )}
      </p>
      {guess?.isWeak && (
        <p className="question">
          <strong>Which column do you want to predict?</strong> Nothing in the file says, so “{guess.target}”
          is only a guess.
        </p>
      )}
      <div className="problem-choice">
        <div className="fields">
          <TargetChoice
            isAsked={guess?.isWeak}
            summary={summary}
            problem={problem}
            onChange={previewer.choose}
          />
        </div>
        <FeatureChoice summary={summary} problem={problem} onChange={previewer.choose} />
      </div>
      {notes.length > 0 && (
        <details className="muted" open={notes.length <= 2}>
          <summary>Why some columns are left out</summary>
          <Notes items={notes} />
        </details>
      )}
      <ErrorText>{isAsked ? null : obstacle}</ErrorText>
    </section>
  );
}
