import type { ZipEntry } from "../zip";
import { readElements, streamXml } from "./xml";

// A workbook's parts may lie anywhere in its zip. Each has a list of relationships, which leads to the others.

export interface Link {
  id: string | undefined;
  /** Such as `worksheet` or `styles`. */
  type: string | undefined;
  part: ZipEntry | undefined;
}

/** A path without its case, dots, backslashes or escapes. */
const addressOf = (path: string, from = ""): string | undefined =>
  URL.canParse(path, "file:///") ? new URL(path, `file:///${from}`).pathname.toLowerCase() : undefined;

/** The parts that the one at `path` refers to. The empty path is the zip itself. */
export async function linksOf(parts: ZipEntry[], path: string): Promise<Link[]> {
  const byAddress = new Map(parts.map((part) => [addressOf(part.path), part]));
  const relations = await readElements(byAddress.get(addressOf(path.replace(/[^/]*$/, "_rels/$&.rels"))));
  return relations("Relationships/Relationship").map(({ Id, Type = "", Target = "" }) => ({
    id: Id,
    type: Type.split("/").at(-1),
    // Some programs leave out the slash before a path from the root.
    part: byAddress.get(addressOf(Target, path)) ?? byAddress.get(addressOf(Target)),
  }));
}

/** The part that lists the sheets, if the zip is a workbook. */
export async function findWorkbook(parts: ZipEntry[]): Promise<ZipEntry | undefined> {
  const main =
    (await linksOf(parts, "")).find(({ type }) => type === "officeDocument")?.part ??
    parts.find(({ path }) => path.toLowerCase() === "xl/workbook.xml");
  if (!main || /\.bin$/i.test(main.path)) return undefined;
  // Word and PowerPoint files have a main part too.
  const tags: string[] = [];
  await streamXml(main, { open: (tag) => tags.push(tag), isEnough: () => tags.length > 0 });
  return tags[0] === "workbook" ? main : undefined;
}
