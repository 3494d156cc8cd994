import type { Column } from "../dataset";
import type { ColumnSettings, ColumnType, ReadSettings } from "../read-settings";
import type { Report } from "../report";

// Accepted data stores what was detected in it, so that better rules never move old results.

type Decided = NonNullable<ReadSettings["decided"]>;

interface Detected {
  report: Report;
  columns: Pick<Column, "name" | "role">[];
}

export function decisionsOf({ report, columns }: Detected): Decided {
  const { files, sheets, separator, headerRow, decimal, layout, timeColumns, dateOrder, stations } = report;
  const withRole = (wanted: Column["role"]): string[] =>
    columns.flatMap(({ name, role }) => (role === wanted ? name : []));
  // Roles go by name, which cannot tell namesakes apart.
  const roles = files.flatMap(({ name, role }) =>
    role === "windows" || role === "answers" || files.some((file) => file.name === name && file.role !== role)
      ? []
      : [[name, role] as const],
  );
  return {
    roles: Object.fromEntries(roles),
    sheet: sheets?.chosen,
    separator,
    headerRow,
    shapes: report.shapes,
    hasTotals: report.totalRows > 0,
    decimal,
    layout,
    time: timeColumns,
    dateOrder: dateOrder ?? undefined,
    station: stations?.chosen ?? undefined,
    categories: withRole("category"),
    unused: withRole("text"),
    codes: report.missing.flatMap(({ spelling, keepable, columns }) =>
      keepable ? { spelling, columns: [...new Set(columns)] } : [],
    ),
  };
}

/** The settings with all left to detect but the training table's shape and columns, for when test files come or go. */
export const forOtherTests = ({ decided, ...read }: ReadSettings): ReadSettings =>
  decided
    ? {
        ...read,
        decided: { ...decided, roles: undefined, shapes: undefined, sheet: undefined, codes: undefined },
      }
    : read;

/** Each depends on those before it. */
const SHAPE = [
  "sheet",
  "separator",
  "headerRow",
  "decimal",
  "time",
  "dateOrder",
  "layout",
  "station",
] as const;

/** The settings that bring a reading closer to what was decided; null if it agrees, as it does until a rule changes. */
export function overruled(settings: ReadSettings, detected: Detected): ReadSettings | null {
  const { decided: then, columns: set = [], keep = [] } = settings;
  if (!then) return null;
  const now = decisionsOf(detected);
  const moved = SHAPE.find(
    (key) => settings[key] === undefined && then[key] !== undefined && String(then[key]) !== String(now[key]),
  );
  if (moved) return { ...settings, [moved]: then[moved] };
  if (then.hasTotals === false && now.hasTotals && settings.keepTotals === undefined)
    return { ...settings, keepTotals: true };

  const typeIn = ({ categories, unused }: Decided, name: string): ColumnType =>
    categories.includes(name) ? "category" : unused.includes(name) ? "unused" : "number";
  const retyped = detected.columns.flatMap(({ name }): ColumnSettings[] =>
    typeIn(then, name) === typeIn(now, name) ? [] : [{ column: name, type: typeIn(then, name) }],
  );
  const [was, is] = [then.codes ?? now.codes ?? [], now.codes ?? []];
  const lost = was.flatMap(({ spelling, columns }) => {
    const found = new Set(is.find((code) => code.spelling === spelling)?.columns);
    return columns.flatMap((column) => (found.has(column) ? [] : { column, missing: [spelling] }));
  });
  const gained = is.flatMap(({ spelling }) =>
    was.some((code) => code.spelling === spelling) ? [] : spelling,
  );
  const isTried = (change: ColumnSettings): boolean =>
    set.some((each) => JSON.stringify(each) === JSON.stringify(change));
  if ([...retyped, ...lost].every(isTried) && gained.every((spelling) => keep.includes(spelling)))
    return null;
  // Later entries win, so the user's own come last.
  const columns = [...retyped, ...lost, ...set];
  return { ...settings, columns, keep: [...keep, ...gained] };
}
