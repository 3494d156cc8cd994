import { nameKey } from "../dataset";
import { InputError } from "../input-error";
import { quoted, quotedNames } from "../wording";
import type { TableFile } from "./table-file";

/** Hours are `01` in one export and `1` in the next. */
const key = (name: string): string => nameKey(name).replace(/^0(?=\d$)/, "");

/** The columns of `source` that `other` lacks. */
function strangers(source: TableFile, other: TableFile): string[] {
  const known = new Set(other.names.map(key));
  return source.names.filter(
    (name, column) => !known.has(key(name)) && (source.labels[column] || source.sample[0]?.[column]),
  );
}

/** The columns that only one of two files has, but for empty ones without a name. */
export const unsharedNames = (a: TableFile, b: TableFile): string[] => [
  ...strangers(a, b),
  ...strangers(b, a),
];

/** Where `source` has each column of `first`, or -1 for an unnamed one that it lacks. */
export function columnOrder(first: TableFile, source: TableFile): number[] {
  const unshared = unsharedNames(first, source);
  if (unshared.length > 0) {
    throw new InputError(
      `${quoted(first.file.name)} and ${quoted(source.file.name)} cannot be joined, as they do not have the same columns: only one has ${quotedNames(unshared)}. Open one at a time.`,
    );
  }
  return placesIn(source.names, first.names);
}

/** Where each of `wanted` is among `names`, or -1. An exact name wins, and is then like no other. */
export function placesIn(names: string[], wanted: string[]): number[] {
  const claimed = new Set(wanted);
  const exact = new Map(names.map((name, column) => [name, column]));
  const like = new Map(names.flatMap((name, column) => (claimed.has(name) ? [] : [[key(name), column]])));
  return wanted.map((name) => exact.get(name) ?? like.get(key(name)) ?? -1);
}
