import type { ReactNode } from "react";
import type { Role } from "../../data/dataset";
import type { ColumnType, ReadSettings } from "../../data/read-settings";
import type { ProblemSettings } from "../../problem/problem";
import { Scrolls, Select } from "../../ui/controls";
import type { Summary } from "../../worker/file-jobs";
import { changeColumn, settingsOf } from "./column-settings";

const ROLES: Record<Role, string> = {
  measurement: "number",
  category: "category",
  identifier: "id",
  time: "time",
  text: "text",
  empty: "empty",
};
const TYPES: ColumnType[] = ["number", "category", "unused"];
const ROWS = 5;

/** What a column was read as, which the user can overrule. */
function TypeMenu({ read, name, found }: { read: ReadSettings; name: string; found: string }): ReactNode {
  const { type } = settingsOf(read, name);
  const others = TYPES.filter((each) => type || each !== found).map((each) => [each, each] as const);
  return (
    <Select<ColumnType | "">
      aria-label={`Type of ${name}`}
      value={type ?? ""}
      options={[["", type ? "detect" : found], ...others]}
      onChange={(next) => changeColumn(read, name, { type: next || undefined })}
    />
  );
}

export function FirstRows({
  summary: { columns, report },
  read,
  problem,
}: {
  read: ReadSettings;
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
                <span>
                  {name}
                  {name === problem?.target && <small> (target)</small>}
                </span>
                <TypeMenu read={read} name={name} found={isTime(name, k) ? "time" : ROLES[role]} />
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
