import type { ReactNode } from "react";
import { counted, formatCount, formatNumber } from "../../math/format";
import type { Histogram } from "../../math/histogram";
import { useProject } from "../../store/page";
import { useJob } from "../../store/results/results";
import { Scrolls } from "../../ui/controls";
import { NEUTRAL } from "../../ui/strokes";
import "./data.css";

const FIGURES = ["Mean", "Deviation", "Min", "25%", "Median", "75%", "Max"];

export function ColumnTable(): ReactNode {
  const problem = useProject(({ experiment }) => experiment.problem);
  const { target } = problem;
  const { value: columns = [], progress } = useJob("columns", problem);
  return (
    <Scrolls label="Column statistics">
      <table aria-label="Columns">
        <thead>
          <tr>
            {["Column", "Count", "Missing", ...FIGURES, "Histogram"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
            <th scope="col" title={`With ${target}`}>
              Correlation
            </th>
          </tr>
        </thead>
        <tbody>
          {columns.map(({ name, count, missing, figures, histogram, distinct, unused }) => (
            <tr key={name}>
              <th scope="row" className="wraps">
                {name}
                {unused && <small className="unused">{unused}</small>}
              </th>
              <td>{formatCount(count)}</td>
              <td>{formatCount(missing)}</td>
              {figures ? (
                [figures.mean, figures.deviation, ...figures.quartiles].map((figure, k) => (
                  <td key={FIGURES[k]}>{formatNumber(figure)}</td>
                ))
              ) : (
                <td colSpan={FIGURES.length} className="muted">
                  {distinct
                    ? `Text, with ${distinct.hasMore ? "over " : ""}${counted(distinct.count, "different value")}`
                    : "No values"}
                </td>
              )}
              <td>{histogram && <Bars histogram={histogram} />}</td>
              <td>
                {figures && Number.isFinite(figures.correlation) ? figures.correlation.toFixed(2) : "–"}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {progress !== null && <progress aria-label="Summarising the columns" value={progress} />}
    </Scrolls>
  );
}

function Bars({ histogram: { counts } }: { histogram: Histogram }): ReactNode {
  const tallest = Math.max(...counts);
  const d = counts
    .map((count, bin) => (count > 0 ? `M${bin + 0.5} 1v${-Math.max(0.06, count / tallest)}` : ""))
    .join("");
  return (
    <svg
      width="80"
      height="16"
      viewBox={`0 0 ${counts.length} 1`}
      preserveAspectRatio="none"
      role="img"
      aria-label="Histogram"
    >
      <path d={d} stroke={NEUTRAL.color} strokeWidth={0.8} />
    </svg>
  );
}
