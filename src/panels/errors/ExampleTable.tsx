import { quickselect } from "d3-array";
import { memo, type ReactNode, useState } from "react";
import { formatFigure } from "../../math/format";
import { indices } from "../../math/vector";
import { useSummary } from "../../store/page";
import { Pager } from "../../ui/fields/Pager";
import { describePlace } from "../../ui/time-text";
import type { Errors, ErrorsView, ExampleColumn } from "./view";

const PAGE = 10;

/** One page of the indices sorted by `keys`, without sorting the rest. Missing values come last. */
function pageOf(keys: Float64Array, direction: number, from: number): number[] {
  const order = indices(keys.length);
  const rank = keys.map((key) => (Number.isNaN(key) ? Infinity : direction * key));
  const compare = (a: unknown, b: unknown): number =>
    rank[Number(a)] - rank[Number(b)] || Number(a) - Number(b);
  const last = Math.min(keys.length, from + PAGE) - 1;
  quickselect(order, last, 0, order.length - 1, compare);
  quickselect(order, from, 0, last, compare);
  return Array.from(order.subarray(from, last + 1)).sort(compare);
}

export const ExampleTable = memo(function ExampleTable({
  useColumns,
  ...errors
}: Errors & Pick<ErrorsView, "useColumns">): ReactNode {
  const { examples } = errors;
  const { clock } = useSummary();
  const [sort, setSort] = useState({ column: 0, direction: 1, page: 0 });
  const count = examples.actual.length;
  const from = PAGE * Math.min(sort.page, Math.ceil(count / PAGE) - 1);
  const columns: ExampleColumn[] = [{ heading: "Example", keys: examples.places }, ...useColumns(errors)];
  const sortBy = (column: number): void =>
    setSort({ column, direction: column === sort.column ? -sort.direction : column === 0 ? 1 : -1, page: 0 });
  return (
    <div className="scrolls">
      <table aria-label="Actual and predicted values" className="examples">
        <thead>
          <tr>
            {columns.map(({ heading }, column) => (
              <th
                key={heading}
                scope="col"
                aria-sort={
                  column !== sort.column ? undefined : sort.direction > 0 ? "ascending" : "descending"
                }
              >
                <button type="button" className="sort" onClick={() => sortBy(column)}>
                  {heading}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {pageOf(columns[sort.column].keys, sort.direction, from).map((k) => (
            <tr key={k}>
              <th scope="row">{describePlace(examples, k, clock)}</th>
              {columns.slice(1).map(({ heading, keys, text }) => (
                <td key={heading}>{text ? text(k) : formatFigure(keys[k])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Pager from={from} size={PAGE} count={count} onPage={(page) => setSort({ ...sort, page })} />
    </div>
  );
});
