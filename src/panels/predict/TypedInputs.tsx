import { groups } from "d3-array";
import { memo, type ReactNode } from "react";
import { create } from "zustand";
import { useIsCurrent } from "../../connected/examples";
import { useExactName } from "../../connected/ModelPicker";
import { useRunResults, useShownRuns } from "../../connected/runs";
import { useThreshold } from "../../connected/threshold";
import { useWithUnit } from "../../connected/use-with-unit";
import { roundTo } from "../../math/format";
import type { Field } from "../../problem/test-set/typed-example";
import { useProject } from "../../store/page";
import type { ProjectState } from "../../store/project/owner";
import { useJob } from "../../store/results/results";
import { useSetup } from "../../store/results/training";
import { Button, Notes, Select } from "../../ui/fields/controls";
import { NumberBox } from "../../ui/fields/NumberBox";
import { Swatch } from "../../ui/Swatch";
import { REFERENCE } from "../../ui/strokes";
import { Verbatim } from "../../ui/Verbatim";
import type { Weights } from "../../worker/jobs/predict-jobs";
import { describePrediction } from "./describe-prediction";

/** Outside the component, so that what was typed outlasts a change of tab. It goes with its training table. */
const useTyped = create<Record<string, number>>(() => ({}));
const forget = (): void => useTyped.setState({}, true);
const tableOf = ({ data }: ProjectState): string =>
  JSON.stringify([data?.summary?.rowCount, data?.summary?.columns]);
useProject.subscribe(
  (now, before) => now.data !== before.data && tableOf(now) !== tableOf(before) && forget(),
);

export function TypedInputs({ isResting }: { isResting: boolean }): ReactNode {
  const setup = useSetup();
  const typed = useTyped();
  const runs = useRunResults("snapshot", useShownRuns());
  const isCurrent = useIsCurrent();
  const models: Record<string, Weights> = { exact: "exact" };
  for (const { id, result } of runs)
    if (isCurrent(result) && !result.diverged) models[id] = Array.from(result.weights);
  const { value } = useJob("typedPredictions", isResting ? null : { setup, typed, models });
  const { target, forecast } = setup.problem;
  const withUnit = useWithUnit();
  const threshold = useThreshold();
  const exactName = useExactName();
  if (!value) return <div />;
  const { fields, labels, predicted } = value;
  return (
    <section className="stack" aria-label="Predict from typed inputs">
      <div className="row predict-head">
        <h3>
          Predict <Verbatim>{withUnit(target)}</Verbatim> from your own inputs
        </h3>
        {Object.keys(typed).length > 0 && (
          <Button className="push" onClick={forget}>
            Reset inputs
          </Button>
        )}
      </div>
      <ul className="legend predicted">
        {runs.map(({ id, name, stroke, result }) => (
          <li key={id}>
            <Swatch stroke={stroke} /> {name}{" "}
            <strong translate="no">
              {result.diverged ? "diverged" : describePrediction(predicted[id], labels, threshold)}
            </strong>
          </li>
        ))}
        {predicted.exact && (
          <li>
            <Swatch stroke={REFERENCE} /> {exactName}{" "}
            <strong translate="no">{describePrediction(predicted.exact, labels, threshold)}</strong>
          </li>
        )}
      </ul>
      {forecast ? <Window fields={fields} horizon={forecast.horizon} /> : <Row fields={fields} />}
      <div className="far-values" role="status">
        <Notes items={fields.map(({ note }) => note).filter(Boolean)} />
      </div>
      <p className="muted">They start as the data’s last example. Change any of them.</p>
    </section>
  );
}

function Input({ field: { key, value, levels }, label }: { field: Field; label: string }): ReactNode {
  // The worker's copy of a value comes back a moment later, which a menu would show as a flicker.
  const typed = useTyped((all) => all[key] as number | undefined);
  const props = { "aria-label": label, onChange: (next: number) => useTyped.setState({ [key]: next }) };
  if (levels.length === 0) return <NumberBox value={typed ?? roundTo(value, 10)} {...props} />;
  const chosen = typed !== undefined && typed in levels ? typed : value;
  return <Select value={chosen} options={levels.map((level, k) => [k, level] as const)} {...props} />;
}

const sameFields = <Props extends { fields: Field[] }>(before: Props, after: Props): boolean =>
  JSON.stringify(before) === JSON.stringify(after);

const Row = memo(function Row({ fields }: { fields: Field[] }): ReactNode {
  return (
    <div className="scrolls typed-inputs typed-row" translate="no">
      {fields.map((field) => (
        <div className="field" key={field.key} data-far={field.note !== ""}>
          <span className="field-label" title={field.source}>
            {field.source}
          </span>
          <Input field={field} label={field.source} />
        </div>
      ))}
    </div>
  );
}, sameFields);

const Window = memo(function Window({ fields, horizon }: { fields: Field[]; horizon: number }): ReactNode {
  // The newest step comes first: it matters most, and the rest may be scrolled out of view.
  const lags = [...new Set(fields.map(({ lag }) => lag))].sort((a, b) => a - b);
  const heading = (lag: number): string => `t−${lag + horizon}`;
  return (
    <div className="scrolls typed-inputs">
      <table translate="no">
        <thead>
          <tr>
            <th scope="col">Input</th>
            {lags.map((lag) => (
              <th key={lag} scope="col">
                {heading(lag)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups(fields, ({ source }) => source).map(([source, row]) => (
            <tr key={source}>
              <th scope="row">{source}</th>
              {row.toReversed().map((field) => (
                <td key={field.key} data-far={field.note !== ""}>
                  <Input field={field} label={`${source} (${heading(field.lag)})`} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}, sameFields);
