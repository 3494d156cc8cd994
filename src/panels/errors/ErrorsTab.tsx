import { type ReactNode, useMemo } from "react";
import { predicts } from "../../connected/examples";
import { RunPicker, useSelectedLabel } from "../../connected/RunPicker";
import { difference } from "../../math/vector";
import { SET_LABELS } from "../../problem/describe";
import { useValue } from "../../store/results/results";
import { useThrottledResult } from "../../store/results/throttled";
import { useSteady } from "../../ui/motion";
import { strokeOf } from "../../ui/strokes";
import { Term } from "../../ui/Term";
import { ExampleTable } from "./ExampleTable";
import { ResidualCharts } from "./ResidualCharts";
import "./errors.css";

export function ErrorsTab(): ReactNode {
  const run = useSelectedLabel();
  const examples = useValue("examples");
  const snapshot = useThrottledResult("snapshot", run?.id ?? 0).value;
  const errors = useMemo(
    () =>
      examples && snapshot && predicts(snapshot, examples)
        ? {
            examples,
            predictions: snapshot.predictions,
            residuals: difference(snapshot.predictions, examples.actual),
          }
        : null,
    [examples, snapshot],
  );
  // Sorting a large table afresh for every frame would hold the page up.
  const resting = useSteady(errors);
  const tabled = errors && errors.residuals.length > 20_000 ? resting : errors;
  if (!run) return <p className="muted">Add a run to see its errors.</p>;
  const { name } = run;
  const hasAnswers = examples?.actual.some(Number.isFinite);
  return (
    <div className="stack">
      <div className="row">
        <RunPicker />
        {examples && (
          <p className="muted">
            on the {SET_LABELS[examples.set].toLowerCase()} set. A <Term of="residual">residual</Term> above 0
            is a prediction that was too high.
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
          <ResidualCharts {...errors} run={{ name, stroke: strokeOf(run.id) }} />
        ) : (
          <p className="muted">These test examples have no answers, so there are no residuals.</p>
        ))}
      {tabled && <ExampleTable {...tabled} />}
    </div>
  );
}
