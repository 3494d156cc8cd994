import { groups } from "d3-array";
import { memo, type ReactNode, useState } from "react";
import { useRunResults, useShownRuns } from "../../connected/runs";
import { useWithUnit } from "../../connected/use-with-unit";
import { formatFigure, roundTo } from "../../math/format";
import { inOriginalUnits, type Model, predictOne } from "../../problem/model";
import type { TypedExample } from "../../problem/typed-example";
import { useProject } from "../../store/page";
import { useJob, useValue } from "../../store/results/results";
import { Select } from "../../ui/controls";
import { NumberBox } from "../../ui/NumberBox";
import { Swatch } from "../../ui/Swatch";
import { REFERENCE } from "../../ui/strokes";

export const PredictBox = memo(function PredictBox(): ReactNode {
  const problem = useProject(({ experiment }) => experiment.problem);
  const [typed, setTyped] = useState<Record<string, number>>({});
  const { value: example } = useJob("typedExample", { problem, typed });
  const overview = useValue("overview");
  const snapshots = useRunResults("snapshot", useShownRuns());
  const target = useWithUnit()(problem.target);
  if (!example || !overview) return null;
  const predict = (model: Model): string =>
    model.weights.length === example.inputs.length ? formatFigure(predictOne(model, example.inputs)) : "–";
  return (
    <section className="stack" aria-label="Predict from typed inputs">
      <div>
        <h3>Predict {target} from your own inputs</h3>
        <p className="muted">They start as the data’s last example. Change any of them.</p>
      </div>
      <Inputs fields={example.fields} horizon={problem.forecast?.horizon ?? null} onType={setTyped} />
      <ul className="legend predicted">
        {snapshots.map(({ id, name, stroke, result }) => (
          <li key={id}>
            <Swatch stroke={stroke} /> {name}{" "}
            <strong>{result.diverged ? "diverged" : predict(result.model)}</strong>
          </li>
        ))}
        <li>
          <Swatch stroke={REFERENCE} /> Least squares{" "}
          <strong>{predict(inOriginalUnits(overview.optimum.weights, overview.inputs))}</strong>
        </li>
      </ul>
    </section>
  );
});

interface InputsProps {
  fields: TypedExample["fields"];
  horizon: number | null;
  onType(change: (typed: Record<string, number>) => Record<string, number>): void;
}

const Inputs = memo(function Inputs({ fields, horizon, onType }: InputsProps): ReactNode {
  // The newest step comes first: it matters most, and the rest may be scrolled out of view.
  const lags = [...new Set(fields.map(({ lag }) => lag))].sort((a, b) => a - b);
  const heading = (lag: number): string => (horizon === null ? "Value" : `t−${lag + horizon}`);
  const box = ({ key, source, lag, value, levels }: InputsProps["fields"][number]): ReactNode => {
    const label = horizon === null ? source : `${source} (${heading(lag)})`;
    const props = {
      "aria-label": label,
      onChange: (next: number) => onType((typed) => ({ ...typed, [key]: next })),
    };
    return levels.length > 0 ? (
      <Select value={value} options={levels.map((level, k) => [k, level] as const)} {...props} />
    ) : (
      <NumberBox value={roundTo(value, 10)} {...props} />
    );
  };
  return (
    <div className="scrolls typed-inputs">
      <table>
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
                <td key={field.key}>{box(field)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
});
