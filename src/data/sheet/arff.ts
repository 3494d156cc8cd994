import { InputError } from "../input-error";
import { quoted } from "../wording";

const ATTRIBUTE = /^[ \t]*@attribute[ \t]+(?:'([^'\n]*)'|"([^"\n]*)"|([^\s{]+))/gim;

/** For a file in Weka's format: the attributes' names, the `@data` row counted from 1, and the text below it. */
export function arffHeader(
  file: File,
  text: string,
): { names: string[]; row: number; data: string } | undefined {
  const marker = /^[ \t]*@data\b.*$/im.exec(text);
  if (!marker) return undefined;
  const above = text.slice(0, marker.index);
  const names = [...above.matchAll(ATTRIBUTE)].map(([, single, double, bare]) => single ?? double ?? bare);
  if (names.length === 0) return undefined;
  const data = arffAsCsv(text.slice(marker.index));
  if (data.trimStart().startsWith("{"))
    throw new InputError(`${quoted(file.name)} is sparse ARFF, which cannot be read. Save it as CSV.`);
  return { names, row: above.split("\n").length, data };
}

/** Empties the lines of comments and declarations, and turns single quotes into double. */
export const arffAsCsv = (text: string): string =>
  text
    .replace(/^[ \t]*[%@].*/gm, "")
    .replace(
      /(?<=^|[,\t ])'((?:[^'\\\n]|\\.)*)'/gm,
      (_, cell: string) => `"${cell.replace(/\\(.)/g, "$1").replaceAll('"', '""')}"`,
    );
