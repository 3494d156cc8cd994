import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog } from "../../connected/Dialog";
import { counted } from "../../math/format";
import { isUsable } from "../../store/opening/preview";
import { previewer, usePreview } from "../../store/page";
import { Button, ErrorText, FileButton, Notes } from "../../ui/fields/controls";
import { EarlierWork } from "./EarlierWork";
import { FileRoles } from "./FileRoles";
import { FirstRows } from "./FirstRows";
import { Fold } from "./Fold";
import { MissingTitle, MissingValues } from "./MissingValues";
import { ProblemChoice } from "./ProblemChoice";
import { ReadOptions, SheetChoice, TotalsChoice } from "./ReadOptions";
import "./preview.css";

export default function PreviewDialog(): ReactNode {
  const preview = usePreview((state) => state.preview);
  if (!preview) return null;
  const { files, read, data, proposal, error, base } = preview;
  const summary = data?.summary;
  const isAsked = !summary || summary.report.questions.length > 0;
  const isRevisited = base?.files === files;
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
          <FileRoles preview={preview} report={summary.report} />
          <SheetChoice read={read} report={summary.report} />
          <FirstRows read={read} summary={summary} target={proposal?.problem.target} />
          {summary.report.questions.map(({ setting, message, answers = [] }) => (
            <p key={setting} className="question">
              {message}
              {answers.map(({ label, change }) => (
                <Button key={label} onClick={() => previewer.reread(change)}>
                  {label}
                </Button>
              ))}
            </p>
          ))}
          {proposal && <ProblemChoice summary={summary} proposal={proposal} />}
          <Remarks
            items={[...summary.report.notes, ...(proposal?.notes ?? []), ...summary.report.unusable]}
          />
          <TotalsChoice read={read} report={summary.report} />
        </>
      )}
      <Fold
        className="preview-part"
        title={<strong>How it is read</strong>}
        isNeeded={isAsked || isRevisited}
      >
        <ReadOptions read={read} report={summary?.report} />
      </Fold>
      {summary && (
        <Fold
          className="preview-part"
          title={<MissingTitle report={summary.report} />}
          isNeeded={isRevisited}
        >
          <MissingValues read={read} summary={summary} />
        </Fold>
      )}
    </Dialog>
  );
}

const MOST_SHOWN = 3;

function Remarks({ items }: { items: string[] }): ReactNode {
  const shown = items.length > MOST_SHOWN ? items.slice(0, MOST_SHOWN - 1) : items;
  const rest = items.slice(shown.length);
  return (
    shown.length > 0 && (
      <div className="muted">
        <Notes items={shown} />
        {rest.length > 0 && (
          <Fold title={counted(rest.length, "more note")}>
            <Notes items={rest} />
          </Fold>
        )}
      </div>
    )
  );
}
