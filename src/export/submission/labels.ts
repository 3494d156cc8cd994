import type { Column } from "../../data/dataset";

/** A label that was read as a number, written as its column writes it: 01, +1 or 1.0. */
export function labelAsWritten(label: string, { spellings = [] }: Pick<Column, "spellings">): string {
  const known = spellings.find((text) => Number(text) === Number(label));
  if (known || spellings.length === 0 || !/^\d+$/.test(label)) return known ?? label;
  // In a sorted file, the first rows show one label only.
  const [, digits = "", decimals = ""] = /(\d+)(.*)/.exec(spellings[0]) ?? [];
  return label.padStart(digits.startsWith("0") ? digits.length : 0, "0") + decimals;
}
