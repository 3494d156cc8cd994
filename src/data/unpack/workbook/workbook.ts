import { counted } from "../../../math/format";
import type { ReadSettings } from "../../read-settings";
import { SHEET_TYPE } from "../../sheet/text";
import { quoted } from "../../wording";
import type { Allowance } from "../allowance";
import { holdsTable, isNamedAsNotes, type Unpacked } from "../contents";
import { between, damaged, type OnProgress } from "../streams";
import type { ZipEntry } from "../zip";
import { stringText, timeFormat } from "./cells";
import { type Book, SheetText } from "./sheet";
import { CellText, type Listener, readElements, streamXml } from "./xml";

const GLANCE_LINES = 300;
const STRINGS_SHARE = 0.1;

const asSheet = (file: File): File => new File([file], file.name, { type: SHEET_TYPE });

interface Sheet {
  name: string;
  part: ZipEntry;
}

const partAt = (parts: ZipEntry[], path: string): ZipEntry | undefined =>
  parts.find((part) => part.path.toLowerCase() === path.toLowerCase());

export const isWorkbook = (parts: ZipEntry[]): boolean => partAt(parts, "xl/workbook.xml") !== undefined;

async function readStrings(part: ZipEntry | undefined, onProgress: OnProgress): Promise<string[]> {
  const strings: string[] = [];
  const text = new CellText();
  const listener: Listener = {
    open: (tag) => text.open(tag),
    text: (piece) => text.add(piece),
    close(tag) {
      text.close(tag);
      if (tag === "si") strings.push(stringText(text.take()));
    },
  };
  if (part) await streamXml(part, listener, onProgress);
  return strings;
}

async function readTimeFormats(part: ZipEntry | undefined): Promise<Book["timeFormats"]> {
  const styles = await readElements(part);
  const codes = new Map(styles("numFmts/numFmt").map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  return styles("cellXfs/xf").map(({ numFmtId }) => timeFormat(Number(numFmtId), codes.get(numFmtId)));
}

/** The sheets come in their order, but with the hidden ones and the notes last. */
async function readBook(
  name: string,
  parts: ZipEntry[],
  { decimal = "." }: ReadSettings,
  onProgress: OnProgress,
): Promise<{ book: Book; sheets: Sheet[] }> {
  const workbook = await readElements(partAt(parts, "xl/workbook.xml"));
  const relations = await readElements(partAt(parts, "xl/_rels/workbook.xml.rels"));
  const links = relations("Relationships/Relationship").map(({ Id, Type = "", Target = "" }) => ({
    id: Id,
    type: Type.split("/").at(-1),
    part: partAt(parts, Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`),
  }));
  const partOf = (type: string): ZipEntry | undefined => links.find((link) => link.type === type)?.part;
  const sheets = workbook("sheets/sheet").flatMap(({ name = "", id, state = "visible" }) => {
    const part = links.find((link) => link.id === id && link.type === "worksheet")?.part;
    return part ? [{ name, part, rank: Number(state !== "visible" || isNamedAsNotes(name)) }] : [];
  });
  const book = {
    name,
    decimal,
    strings: await readStrings(partOf("sharedStrings"), onProgress),
    timeFormats: await readTimeFormats(partOf("styles")),
    isFrom1904: workbook("workbook/workbookPr").some(({ date1904 = "" }) => /1|true/.test(date1904)),
  };
  return { book, sheets: sheets.sort((a, b) => a.rank - b.rank) };
}

/** The sheet that the settings name, or else the first that holds a table, as text. */
export async function openWorkbook(
  name: string,
  parts: ZipEntry[],
  { settings, allowance }: { settings: ReadSettings; allowance: Allowance },
  onProgress: OnProgress,
): Promise<Unpacked> {
  for (const { path, size } of parts) if (/\.(?:xml|rels)$/i.test(path)) allowance.spend(size);
  const { book, sheets } = await readBook(name, parts, settings, between(onProgress, 0, STRINGS_SHARE));
  const tables: Sheet[] = [];
  for (const sheet of sheets) {
    const glance = new SheetText(book, GLANCE_LINES);
    // A sheet that cannot be read says why only when it is the one to be opened.
    const isTable = await streamXml(sheet.part, glance).then(
      async () => holdsTable(asSheet(await glance.file()), {}),
      () => true,
    );
    if (isTable) tables.push(sheet);
  }
  const chosen = sheets.find((sheet) => sheet.name === settings.sheet) ?? tables[0] ?? sheets[0];
  if (!chosen) throw damaged(quoted(name));
  const text = new SheetText(book);
  await streamXml(chosen.part, text, between(onProgress, STRINGS_SHARE, 1));

  const names = [...new Set([...tables, chosen].map((sheet) => sheet.name))];
  const notes: string[] = [];
  if (sheets.length > 1 && (names.length > 1 || chosen !== sheets[0]))
    notes.push(
      `Read the sheet ${quoted(chosen.name)} of ${quoted(name)}, which has ${counted(sheets.length, "sheet")}.`,
    );
  if (text.uncalculated > 0) {
    notes.push(
      `${quoted(name)} has ${counted(text.uncalculated, "formula")} with no saved result, read as missing. Save it again in a spreadsheet program to fill them in.`,
    );
  }
  return { file: asSheet(await text.file()), sheets: { names, chosen: chosen.name }, notes };
}
