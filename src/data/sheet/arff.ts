import { InputError } from "../input-error";
import { quoted } from "../wording";

const ATTRIBUTE = /^[ \t]*@attribute[ \t]+(?:'([^'\n]*)'|"([^"\n]*)"|([^\s{]+))\s*(?:\{([^}]*))?/gim;

/** A column whose levels the file lists. */
export interface Declared {
  column: string;
  levels: string[];
}

/** For a file in Weka's format: the attributes' names, those that list their levels, the `@data` row counted from 1, and the text below it. */
export function arffHeader(
  file: File,
  text: string,
): { names: string[]; declared: Declared[]; row: number; data: string } | undefined {
  const marker = /^[ \t]*@data\b.*$/im.exec(text);
  if (!marker) return undefined;
  const above = text.slice(0, marker.index);
  const attributes = [...above.matchAll(ATTRIBUTE)];
  const names = attributes.map(([, single, double, bare]) => single ?? double ?? bare);
  const declared = attributes.flatMap(({ 4: list }, k) =>
    list
      ? { column: names[k], levels: list.split(",").map((level) => level.replace(/^[\s'"]+|[\s'"]+$/g, "")) }
      : [],
  );
  if (names.length === 0) return undefined;
  const data = arffAsCsv(text.slice(marker.index));
  if (data.trimStart().startsWith("{"))
    throw new InputError(`${quoted(file.name)} is sparse ARFF, which cannot be read. Save it as CSV.`);
  return { names, declared, row: above.split("\n").length, data };
}

/** A cell in either kind of quotes, or a comment. A percent sign that ends a cell is none. */
const QUOTED_OR_COMMENT =
  /(?<=^|[,\t ])(?:'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.|"")*)")|(?:(?<=[,\t '"])%|%(?= *\p{L})).*/gmu;

/** Takes out comments and declarations, and writes quotes as CSV does. */
export const arffAsCsv = (text: string): string =>
  text
    .replace(/^[ \t]*[%@].*/gm, "")
    .replace(QUOTED_OR_COMMENT, (_, single?: string, double?: string) => {
      const cell = single ?? double?.replaceAll('""', '"');
      return cell === undefined ? "" : `"${cell.replace(/\\(.)/g, "$1").replaceAll('"', '""')}"`;
    })
    .replace(/(?<![ \t])[ \t]+$/gm, "");
