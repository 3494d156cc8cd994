import { placesIn } from "../sheet/join";
import type { TableFile } from "../sheet/table-file";

/** All that is known of a table when its role is chosen. */
export interface Outline {
  name: string;
  /** Its name, after its archive and its folders. */
  path: string;
  size: number;
  columns: string[];
  hasHeader: boolean;
  /** Columns with neither a name nor a value, which no other file needs to have. */
  margins?: string[];
  /** Whether the target's column is there, but empty. */
  isUnanswered?: boolean;
  /** The names of the tables that hold this one's rows. */
  within?: string[];
}

export const outlineOf = ({
  file,
  path,
  names,
  labels,
  sample,
  header,
}: TableFile & { path?: string }): Outline => ({
  name: file.name,
  path: path ?? file.name,
  size: file.size,
  columns: names,
  hasHeader: header >= 0,
  margins: names.filter((_, column) => !labels[column] && !sample[0]?.[column]),
});

/** The columns of `file` that `other` lacks. */
export function onlyIn(file: Outline, other: Outline): string[] {
  const places = placesIn(other.columns, file.columns);
  return file.columns.filter((name, k) => places[k] < 0 && !file.margins?.includes(name));
}

export const canStack = (a: Outline, b: Outline): boolean => onlyIn(a, b).length + onlyIn(b, a).length === 0;

/** A table without this column holds the daily figures of an hourly one. */
const HOUR_NAME = /^(?:hr|hour)$/i;

export function lacksOnlyTarget(file: Outline, table: Outline): boolean {
  const lacking = onlyIn(table, file);
  return lacking.length === 1 && onlyIn(file, table).length === 0 && !HOUR_NAME.test(lacking[0]);
}

/** The columns by which labels are matched to a table's rows. With none, they are matched in order. */
export function keysOf(labels: Outline, table: Outline): string[] {
  if (!labels.hasHeader) return labels.columns.length === 2 ? labels.columns.slice(0, 1) : [];
  const own = onlyIn(labels, table);
  return labels.columns.filter((name) => !own.includes(name));
}
