import type { ReactNode } from "react";
import { useExactName } from "../../connected/ModelPicker";
import { useRunLabels } from "../../connected/runs";
import { describeSubmission, editSubmission } from "../../connected/submission";
import { useThreshold } from "../../connected/threshold";
import type { About } from "../../export/submission/submission";
import { counted, formatFigure, formatPercent, formatShare, listed } from "../../math/format";
import { useProject } from "../../store/page";
import { useValue } from "../../store/results/results";
import { Check, Notes, Select } from "../../ui/fields/controls";
import { Verbatim } from "../../ui/Verbatim";

export function SubmissionChoice({ canRefit }: { canRefit: boolean }): ReactNode {
  const { model = "best", refit = true } = useProject(({ experiment }) => experiment.submission) ?? {};
  const exact = useExactName() ?? (model === "exact" && "Exact solution");
  const options: (readonly [typeof model, string])[] = [
    ["best", "The best model"],
    ...useRunLabels().map(({ id, name }) => [id, name] as const),
    ...(exact ? [["exact", exact] as const] : []),
  ];
  return (
    <div className="row">
      <Select
        className="run-picker"
        aria-label="Model to predict with"
        value={model}
        options={options}
        onChange={(chosen) => editSubmission({ model: chosen === "best" ? undefined : chosen })}
      />
      {canRefit && (
        <Check on={refit} onChange={(on) => editSubmission({ refit: on })}>
          Fit again on all labelled rows
        </Check>
      )}
    </div>
  );
}

/** Which model it is, and the few figures that would show a wrong file. */
export function SubmissionSummary(about: About): ReactNode {
  const { lowest, highest, labels, test, notes } = about;
  const threshold = useThreshold();
  const target = useValue("overview")?.target;
  const isWhichOne = target?.kind === "which-one";
  const metric = target?.metrics.find(({ key }) => key === test?.key);
  const format = labels ? formatPercent : formatFigure;
  const counts = labels?.map(({ label, rows }) => `“${label}” for ${counted(rows, "row")}`);
  return (
    <div className="submission">
      <p>
        <Verbatim>{describeSubmission(about)}</Verbatim>
      </p>
      <p>
        {!isWhichOne && (
          <>
            Lowest {labels ? "probability" : "prediction"} <strong translate="no">{format(lowest)}</strong>,
            highest <strong translate="no">{format(highest)}</strong>.{" "}
          </>
        )}
        {counts && (
          <Verbatim>{`${isWhichOne ? "It" : `At threshold ${threshold}, it`} answers ${listed(counts)}. `}</Verbatim>
        )}
        {test && metric && (
          <>
            Test {metric.label}{" "}
            <strong translate="no">{(metric.isShare ? formatShare : formatFigure)(test.value)}</strong>.
          </>
        )}
      </p>
      <Notes items={notes} />
    </div>
  );
}
