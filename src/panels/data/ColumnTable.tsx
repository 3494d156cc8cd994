import type { ReactNode } from "react";
import { counted, formatCount, formatNumber } from "../../math/format";
import type { Histogram } from "../../math/histogram";
import { useSummary } from "../../store/page";
import { useColumnPage } from "../../ui/fields/column-page";
import { Scrolls } from "../../ui/fields/controls";
import { NEUTRAL } from "../../ui/strokes";
import { Verbatim } from "../../ui/Verbatim";
import type { ColumnRow } from "../../worker/jobs/column-jobs";

const FIGURES = ["Mean", "Deviation", "Min", "25%", "Median", "75%", "Max"];

const ROWS = 100;

export function ColumnTable({
  columns,
  target,
  progress,
}: {
  columns: ColumnRow[];
  target: string;
  progress: number | null;
}): ReactNode {
  const described = new Map(useSummary().columns.map((column) => [column.name, column]));
  // A category's values only number its levels, in an order that means nothing.
  const hasCorrelation = described.get(target)?.role !== "category";
  const { page, pager } = useColumnPage(columns, ROWS);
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
            {hasCorrelation && (
              <th scope="col" title={`With ${target}`}>
                Correlation
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {page.map(({ name, count, missing, figures, histogram, distinct, unused }) => (
            <tr key={name}>
              <th scope="row" className="wraps">
                <Verbatim>{name}</Verbatim>
                {unused && <small className="unused">Not used: {described.get(name)?.brief ?? unused}</small>}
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
                    ? `${distinct.hasMore ? "Over " : ""}${counted(distinct.count, "different value")}`
                    : "No values"}
                </td>
              )}
              <td>{histogram && <Bars histogram={histogram} />}</td>
              {hasCorrelation && (
                <td>
                  {figures && Number.isFinite(figures.correlation) ? figures.correlation.toFixed(2) : "–"}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {pager}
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
