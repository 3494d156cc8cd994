import { kindOf } from "../cells/kinds";
import { nameKey } from "../dataset";
import { InputError } from "../input-error";
import { unsharedNames } from "../sheet/join";
import { hourRunStart } from "../sheet/numeric-names";
import type { TableFile } from "../sheet/table-file";
import { countWhere } from "../statistics";
import { quoted } from "../wording";

const COURSE_ID = /^id[_ -]?\d+$/i;
const WINDOW_ROWS =
  "Each row needs an id, a measurement's name and its readings, such as “id_0,PM2.5,27,13,24”.";
const ANSWER_ROWS = "Each row needs a test window's id and one number, such as “id_0,33”.";

// Shorter rows are footers and the like.
const windowRows = ({ sample }: TableFile): string[][] => sample.filter((row) => row.length > 2);
const answerRows = ({ sample }: TableFile): string[][] => sample.filter((row) => row.length > 1);

const idsOf = (windows: TableFile[]): string[] => windows.flatMap(windowRows).map(([id]) => id);
const haveCourseIds = (rows: string[][]): boolean => rows.every(([id]) => COURSE_ID.test(id));

/** Why a file is not rows of an id, a measurement's name and its consecutive readings; nothing if it is. */
function windowsFault(source: TableFile): string | undefined {
  const { labels, header, valueColumns } = source;
  const rows = windowRows(source);
  const steps = countWhere(valueColumns, (column) => column > 1);
  if (rows.length === 0 || steps < 2) return "its rows have fewer than two readings";
  if (valueColumns.at(-1) !== steps + 1 || valueColumns.includes(1))
    return "its readings do not run unbroken from the third column";
  const unnumbered = rows.find(([id]) => !/\d$/.test(id) || kindOf(id) === "date");
  if (unnumbered) return `${quoted(unnumbered[0])} is not a numbered id`;
  const surplus = rows.flatMap((row) => row.slice(steps + 2)).find(Boolean);
  if (surplus) return `${quoted(surplus)} follows the readings`;

  const [[firstId]] = rows;
  const size = countWhere(rows, ([id]) => id === firstId);
  if (new Set(rows.slice(0, size).map(([, name]) => name)).size < size)
    return `${quoted(firstId)} has a measurement twice`;
  const hasCourseIds = haveCourseIds(rows);
  const hasStepHeader = hourRunStart(labels, steps) === 2;
  if (hasCourseIds && (header < 0 || hasStepHeader)) return undefined;
  // With less to go by, every id must have the same measurements in the same order.
  const odd = rows.find(
    ([id, name], row) => name !== rows[row % size][1] || id !== rows[row - (row % size)][0],
  );
  if (odd) return `${quoted(odd[0])} does not have the measurements of ${quoted(firstId)} in the same order`;
  const isStacked = (header < 0 || hasCourseIds) && size > 1 && size < rows.length;
  return hasStepHeader || isStacked ? undefined : "no header numbers its readings 0, 1, 2, …";
}

/** Why a file is not rows of an id and one number, the ids being the windows' or the course's; nothing if it is. */
function answersFault(source: TableFile, windows: TableFile[]): string | undefined {
  const rows = answerRows(source);
  if (rows.length === 0) return "it has only one column";
  if (countWhere(source.valueColumns, (column) => column > 0) > 1) return "it has several columns of numbers";
  const hasCourseIds = haveCourseIds(rows);
  if (hasCourseIds && windows.length > 0) return undefined;
  if (rows.some((row) => row.slice(2).some(Boolean))) return "it has more than two columns";
  if (windows.length === 0) return hasCourseIds ? undefined : "no test windows came with it";
  const ids = new Set(rows.map(([id]) => id));
  const windowIds = idsOf(windows);
  const unanswered = windowIds.filter((id) => !ids.has(id));
  if (unanswered.length * 2 < windowIds.length) return undefined;
  return `its first column starts with ${quoted(rows[0][0])} and lacks most of the windows' ids, such as ${quoted(unanswered[0])}`;
}

export const holdsWindows = (source: TableFile): boolean => !windowsFault(source);

export const holdsAnswers = (source: TableFile, windows: TableFile[]): boolean =>
  !windows.includes(source) && !answersFault(source, windows);

const hasDates = ({ sample }: TableFile): boolean =>
  (sample[0] ?? []).some((cell) => kindOf(cell) === "date");

const mostRowsHave = ({ sample }: TableFile, test: (cell: string) => boolean): boolean =>
  countWhere(sample, (row) => row.some(test)) * 2 > sample.length;

/** What a file that cannot be joined to `table` seems meant to be, and why it is not that. */
function misfit(source: TableFile, table: TableFile, windows: TableFile[]): string | undefined {
  if (hasDates(source)) return undefined;
  const name = quoted(source.file.name);
  // A table names its measurements in its header or, beside dates, in its cells.
  const words = [...table.labels, ...(hasDates(table) ? table.sample.flat() : [])];
  const measurements = new Set(words.filter((word) => kindOf(word) === "word").map(nameKey));
  const hasIds = mostRowsHave(source, (cell) => COURSE_ID.test(cell));
  const hasNames = mostRowsHave(source, (cell) => measurements.has(nameKey(cell)));
  if (source.valueColumns.length > (hasNames ? 1 : 2) && (hasNames || hasIds)) {
    const fault = windowsFault(source);
    return fault && `${name} looks like test windows, but ${fault}. ${WINDOW_ROWS}`;
  }
  const isPair = windows.length > 0 ? source.width <= 2 : nameKey(source.names.join()) === "id,value";
  const fault = isPair || hasIds ? answersFault(source, windows) : undefined;
  return fault && `${name} looks like answers to test windows, but ${fault}. ${ANSWER_ROWS}`;
}

/** Among tables that cannot be joined, refuses one that is nearly a test file by saying what it lacks. */
export function refuseMisfits(tables: TableFile[], windows: TableFile[]): void {
  for (const source of tables.toSorted((a, b) => a.width - b.width)) {
    const table = tables.find((other) => unsharedNames(source, other).length > 0);
    const message = table && misfit(source, table, windows);
    if (message) throw new InputError(message);
  }
}

/** A note for a table whose rows share the course's ids, as only test windows do. */
export function noteNearWindows(source: TableFile): string[] {
  const rows = windowRows(source);
  if (rows.length < 2 || rows[0][0] !== rows[1][0] || !COURSE_ID.test(rows[0][0])) return [];
  const fault = windowsFault(source);
  return fault
    ? [`${quoted(source.file.name)} was read as a table and not as test windows, as ${fault}.`]
    : [];
}
