import type { ReactNode } from "react";
import type { Role } from "../../data/dataset";
import type { ColumnType, ReadSettings } from "../../data/read-settings";
import { describeTable } from "../../ui/describe-table";
import { useColumnPage } from "../../ui/fields/column-page";
import { Scrolls, Select } from "../../ui/fields/controls";
import { Verbatim } from "../../ui/Verbatim";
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
const ROWS = 4;
const COLUMNS = 100;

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
  summary,
  read,
  target,
}: {
  read: ReadSettings;
  summary: Summary;
  target?: string;
}): ReactNode {
  const { columns, report } = summary;
  const { page, pager } = useColumnPage([...columns.keys()], COLUMNS);
  const aim = columns.findIndex(({ name }) => name === target);
  // The target is on every page.
  const shown = aim < 0 || page.includes(aim) ? page : [...page, aim].sort((a, b) => a - b);
  const classOf = (k: number): string | undefined => (k === aim ? "target" : undefined);
  const isTime = (k: number): boolean =>
    report.layout === "table" ? report.timeColumns.includes(columns[k].name) : k === 0;
  return (
    <>
      <div className="row table-caption">
        <p className="muted">{describeTable(summary)}</p>
        {pager}
      </div>
      <Scrolls label="First rows" className="first-rows">
        <table>
          <thead>
            <tr>
              {shown.map((k) => {
                const { name, role } = columns[k];
                return (
                  <th key={name} scope="col" className={classOf(k)} title={name}>
                    <span>
                      <Verbatim>{name}</Verbatim>
                      {k === aim && <small> (target)</small>}
                    </span>
                    <TypeMenu read={read} name={name} found={isTime(k) ? "time" : ROLES[role]} />
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {report.firstRows.slice(0, ROWS).map((cells, row) => (
              <tr key={row}>
                {shown.map((k) => (
                  <td key={k} className={classOf(k)} translate={cells[k] ? "no" : undefined}>
                    {cells[k] || <span className="muted">missing</span>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolls>
    </>
  );
}
