import type { ReactNode } from "react";
import type { ReadSettings } from "../../data/read-settings";
import type { Report } from "../../data/report";
import { counted } from "../../math/format";
import { previewer } from "../../store/page";
import { asOptions, Check, Chip, LinkButton, SelectField } from "../../ui/fields/controls";
import { NumberField } from "../../ui/fields/NumberBox";
import { Fold } from "./Fold";

const { reread } = previewer;

type Options = [string, string][];

const ENCODINGS: Options = [
  ["utf-8", "UTF-8"],
  ["utf-16le", "UTF-16"],
  ["utf-16be", "UTF-16 big-endian"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["big5", "Big5 (Chinese)"],
  ["gb18030", "GB18030 (Chinese)"],
  ["shift_jis", "Shift JIS (Japanese)"],
  ["euc-kr", "EUC-KR (Korean)"],
  ["macintosh", "Mac Roman"],
];
const SEPARATORS: Options = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Pipe"],
  [" ", "Spaces"],
];
const DECIMALS: Options = [
  [".", "Point: 1.5"],
  [",", "Comma: 1,5"],
];
const LAYOUTS: Options = [
  ["table", "Plain table"],
  ["hours", "A column per hour"],
  ["long", "A row per reading"],
];
const DATE_ORDERS: Options = [
  ["day-first", "Day first"],
  ["month-first", "Month first"],
];

type Choice = "encoding" | "separator" | "decimal" | "layout" | "dateOrder" | "station";

const unset = (read: ReadSettings): ReadSettings =>
  Object.fromEntries(Object.keys(read).map((setting) => [setting, undefined]));

interface Props {
  read: ReadSettings;
  report: Report;
}

export const SheetChoice = ({ read, report: { sheets, files } }: Props): ReactNode =>
  // Files that open together have menus of their own.
  sheets?.names.some(
    (name) => name !== sheets.chosen && !files.some((file) => file.name === name && file.role !== "unused"),
  ) && (
    <div className="fields">
      <SelectField
        label={sheets.inZip ? "Table in the zip" : "Sheet"}
        value={read.sheet ?? sheets.chosen}
        options={asOptions(sheets.names)}
        onChange={previewer.changeSheet}
      />
    </div>
  );

export const TotalsChoice = ({ read, report: { totalRows } }: Props): ReactNode =>
  totalRows > 0 && (
    <Check on={read.keepTotals ?? false} onChange={(on) => reread({ keepTotals: on || undefined })}>
      Put back the {counted(totalRows, "row")} taken for totals
    </Check>
  );

/** Every decision that reading made, each open to change. */
export function ReadOptions({ read, report }: { read: ReadSettings; report?: Report }): ReactNode {
  const choice = (
    setting: Choice,
    label: string,
    options: Options,
    found: string | null | undefined,
  ): ReactNode => {
    const isAsked = report?.questions.some((question) => question.setting === setting);
    const value = read[setting] ?? (isAsked ? "" : (found ?? ""));
    const blank: Options =
      value === "" || setting === "station"
        ? [["", setting === "station" ? "All" : isAsked ? "Choose…" : "Detect"]]
        : [];
    return (
      <SelectField
        label={label}
        className={isAsked ? "asked" : undefined}
        value={value}
        options={[...blank, ...options]}
        onChange={(next) => reread({ [setting]: next || undefined })}
      />
    );
  };
  const { sheet, roles, decided, legacyRules, scoresSeenRows, ...detectable } = read;
  const isChanged = Object.values(detectable).some((value) => value !== undefined);
  return (
    <>
      <div className="fields">
        {choice("encoding", "Encoding", ENCODINGS, "utf-8")}
        {choice("separator", "Separator", SEPARATORS, report?.separator)}
        {choice("decimal", "Decimal mark", DECIMALS, report?.decimal)}
        <NumberField
          label="Header row (0: none)"
          value={read.headerRow ?? report?.headerRow}
          whole
          min={0}
          max={10_000}
          onChange={(headerRow) => reread({ headerRow })}
        />
        {choice("layout", "Layout", LAYOUTS, report?.layout)}
        {(report?.dateOrder || read.dateOrder) &&
          choice("dateOrder", "Date order", DATE_ORDERS, report?.dateOrder)}
        {report?.stations &&
          choice(
            "station",
            `Station (${report.stations.column})`,
            asOptions(report.stations.names),
            report.stations.chosen,
          )}
        {isChanged && (
          <LinkButton onClick={() => reread(unset(detectable))}>Detect everything again</LinkButton>
        )}
      </div>
      {report && <TimeChoice time={read.time ?? report.timeColumns} names={report.sourceColumns} />}
    </>
  );
}

const MOST_TIME_COLUMNS = 6;

function TimeChoice({ time, names }: { time: string[]; names: string[] }): ReactNode {
  // A header in another encoding is unreadable, though the data under it is fine.
  const legible = (name: string): string =>
    name.includes("\ufffd") ? `column ${names.indexOf(name) + 1}` : name;
  return (
    <Fold
      title={
        <>
          Time: <strong>{time.map(legible).join(" + ") || "none, so rows count as consecutive"}</strong>
        </>
      }
    >
      <div className="chips feature-chips">
        {names.map((name) => (
          <Chip
            key={name}
            on={time.includes(name)}
            onChange={(on) =>
              reread({
                time: on ? [...time, name].slice(-MOST_TIME_COLUMNS) : time.filter((other) => other !== name),
              })
            }
          >
            {legible(name)}
          </Chip>
        ))}
      </div>
    </Fold>
  );
}
