import { type ReactNode, useMemo } from "react";
import { predicts, useSnapshot } from "../../connected/examples";
import { RunPicker, useSelectedLabel } from "../../connected/RunPicker";
import { SET_LABELS } from "../../problem/describe";
import { useValue } from "../../store/results/results";
import { useSteady } from "../../ui/motion";
import { strokeOf } from "../../ui/strokes";
import { ANSWERS } from "./Answers";
import { CLASSES } from "./Classes";
import { ExampleTable } from "./ExampleTable";
import { RESIDUALS } from "./ResidualCharts";
import { LONG_TO_SORT } from "./view";
import "./errors.css";

const VIEWS = { quantity: RESIDUALS, "yes-or-no": ANSWERS, "which-one": CLASSES };

export function ErrorsTab(): ReactNode {
  const run = useSelectedLabel();
  const examples = useValue("examples");
  const snapshot = useSnapshot(run?.id);
  const errors = useMemo(
    () =>
      examples && snapshot && predicts(snapshot, examples)
        ? { examples, predictions: snapshot.predictions }
        : null,
    [examples, snapshot],
  );
  const resting = useSteady(errors);
  const tabled = errors && errors.predictions.length > LONG_TO_SORT ? resting : errors;
  if (!run) return <p className="muted">Add a run to see its errors.</p>;
  const { name } = run;
  const hasAnswers = examples?.actual.some(Number.isFinite);
  const { hint, Charts } = VIEWS[examples?.kind ?? "quantity"];
  return (
    <div className="stack">
      <div className="row">
        <RunPicker />
        {examples && (
          <p className="muted">
            on the {SET_LABELS[examples.set].toLowerCase()} set. {hint}
          </p>
        )}
      </div>
      {snapshot?.diverged && (
        <p className="error">
          {name} diverged, so it has no predictions. Lower its rate, or move the timeline back.
        </p>
      )}
      {errors &&
        (hasAnswers ? (
          <Charts {...errors} run={{ name, stroke: strokeOf(run.id) }} />
        ) : (
          <p className="muted">These test examples have no answers, so their errors are unknown.</p>
        ))}
      {tabled && (
        <ExampleTable
          key={tabled.examples.kind}
          {...tabled}
          useColumns={VIEWS[tabled.examples.kind].useColumns}
        />
      )}
    </div>
  );
}
