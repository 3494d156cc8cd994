import { counted } from "../../../math/format";
import type { ReadSettings } from "../../read-settings";
import { namedRole, opensEverySheet } from "../../sets/names";
import { quoted } from "../../wording";
import type { Allowance } from "../allowance";
import { holdsTable, isNamedAsNotes, type Unpacked } from "../contents";
import { between, damaged, type OnProgress } from "../streams";
import type { ZipEntry } from "../zip";
import { cellFormat, stringText } from "./cells";
import { linksOf } from "./parts";
import { type Book, SheetText } from "./sheet";
import { CellText, type Listener, readElements, streamXml } from "./xml";

const GLANCE_LINES = 300;
const STRINGS_SHARE = 0.1;

/** A zip's files, and the one among them that lists the sheets. */
export interface Workbook {
  name: string;
  parts: ZipEntry[];
  main: ZipEntry;
}

interface Sheet {
  name: string;
  part: ZipEntry;
}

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

async function readFormats(part: ZipEntry | undefined): Promise<Book["formats"]> {
  const styles = await readElements(part);
  const codes = new Map(styles("numFmts/numFmt").map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  return styles("cellXfs/xf").map(({ numFmtId }) => cellFormat(Number(numFmtId), codes.get(numFmtId)));
}

/** The sheets come in their order, but with the hidden ones and the notes last. */
async function readBook(
  { name, parts, main }: Workbook,
  { decimal = ".", legacyRules = false }: ReadSettings,
  onProgress: OnProgress,
): Promise<{ book: Book; sheets: Sheet[] }> {
  const workbook = await readElements(main);
  const links = await linksOf(parts, main.path);
  const partOf = (type: string): ZipEntry | undefined => links.find((link) => link.type === type)?.part;
  const sheets = workbook("sheets/sheet").flatMap(({ name = "", id, state = "visible" }) => {
    const part = links.find((link) => link.id === id && link.type === "worksheet")?.part;
    return part ? [{ name, part, rank: Number(state !== "visible" || isNamedAsNotes(name)) }] : [];
  });
  const book = {
    name,
    decimal,
    strings: await readStrings(partOf("sharedStrings"), onProgress),
    isLegacy: legacyRules,
    formats: await readFormats(partOf("styles")),
    isFrom1904: workbook("workbook/workbookPr").some(({ date1904 = "" }) => /1|true/.test(date1904)),
  };
  return { book, sheets: sheets.sort((a, b) => a.rank - b.rank) };
}

async function isTable({ name, part }: Sheet, book: Book): Promise<boolean> {
  const glance = new SheetText(book, GLANCE_LINES);
  // A sheet that cannot be read says why only when it is the one to be opened.
  return streamXml(part, glance).then(
    async () => {
      const file = await glance.file(name);
      // A test set may be a single row.
      return (file.size > 0 && namedRole(name) !== undefined && !book.isLegacy) || holdsTable(file, {});
    },
    () => true,
  );
}

async function readSheet(
  { part }: Sheet,
  book: Book,
  name: string,
  onProgress: OnProgress,
): Promise<Unpacked> {
  const text = new SheetText(book);
  await streamXml(part, text, onProgress);
  const note = `${quoted(name)} has ${counted(text.uncalculated, "formula")} with no saved result, read as missing. Save it again in a spreadsheet program to fill them in.`;
  return { file: await text.file(name), notes: text.uncalculated > 0 ? [note] : [] };
}

/** As text: the sheet that the settings name, or those whose names give them roles, or else the first that holds a table. */
export async function openWorkbook(
  workbook: Workbook,
  { settings, allowance }: { settings: ReadSettings; allowance: Allowance },
  onProgress: OnProgress,
): Promise<Unpacked[]> {
  const { name, parts } = workbook;
  for (const { path, size } of parts) if (/\.(?:xml|rels)$/i.test(path)) allowance.spend(size);
  const { book, sheets } = await readBook(workbook, settings, between(onProgress, 0, STRINGS_SHARE));
  const progress = between(onProgress, STRINGS_SHARE, 1);
  const tables: Sheet[] = [];
  for (const sheet of sheets) if (await isTable(sheet, book)) tables.push(sheet);

  if (
    opensEverySheet(
      tables.map((sheet) => sheet.name),
      settings,
    )
  ) {
    const opened: Unpacked[] = [];
    for (const [k, sheet] of tables.entries()) {
      const share = between(progress, k / tables.length, (k + 1) / tables.length);
      opened.push({ ...(await readSheet(sheet, book, `${name}/${sheet.name}`, share)), path: sheet.name });
    }
    return opened;
  }
  const chosen = sheets.find((sheet) => sheet.name === settings.sheet) ?? tables[0] ?? sheets[0];
  if (!chosen) throw damaged(quoted(name));
  const { file, notes } = await readSheet(chosen, book, name, progress);
  const names = [...new Set([...tables, chosen].map((sheet) => sheet.name))];
  if (sheets.length > 1 && (names.length > 1 || chosen !== sheets[0]))
    notes.unshift(
      `Read the sheet ${quoted(chosen.name)} of ${quoted(name)}, which has ${counted(sheets.length, "sheet")}.`,
    );
  return [{ file, sheets: { names, chosen: chosen.name }, notes }];
}
