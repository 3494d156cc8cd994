import type { ReactNode } from "react";
import type { Role } from "../../data/dataset";
import type { ProblemSettings } from "../../problem/problem";
import { Scrolls } from "../../ui/controls";
import type { Summary } from "../../worker/file-jobs";

const ROLES: Record<Role, string> = {
  measurement: "number",
  category: "category",
  identifier: "id",
  time: "time",
  text: "text",
  empty: "empty",
};
const ROWS = 5;

export function FirstRows({
  summary: { columns, report },
  problem,
}: {
  summary: Summary;
  problem?: ProblemSettings;
}): ReactNode {
  const classOf = (name: string): string | undefined => (name === problem?.target ? "target" : undefined);
  const isTime = (name: string, k: number): boolean =>
    report.layout === "table" ? report.timeColumns.includes(name) : k === 0;
  return (
    <Scrolls label="First rows" className="first-rows">
      <table>
        <thead>
          <tr>
            {columns.map(({ name, role }, k) => (
              <th key={name} scope="col" className={classOf(name)} title={name}>
                {name}
                <small>{name === problem?.target ? "target" : isTime(name, k) ? "time" : ROLES[role]}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {report.firstRows.slice(0, ROWS).map((cells, row) => (
            <tr key={row}>
              {columns.map(({ name }, k) => (
                <td key={name} className={classOf(name)}>
                  {cells[k] || <span className="muted">missing</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolls>
  );
}
