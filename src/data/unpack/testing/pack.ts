import { strToU8, zipSync } from "fflate";

export function zip(files: Record<string, string | Uint8Array>, level: 0 | 1 = 1): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(files).map(([path, body]) => [
    path,
    typeof body === "string" ? strToU8(body) : body,
  ]);
  return zipSync(Object.fromEntries(entries), { level }) as Uint8Array<ArrayBuffer>;
}

/** Overwrites a field of the first entry, in its own header and in the zip's directory. */
export function forge(bytes: Uint8Array<ArrayBuffer>, field: "flags" | "crc" | "size", value: number) {
  const forged = Buffer.from(bytes);
  const at = { flags: 6, crc: 14, size: 22 }[field];
  const directory = forged.readUint32LE(forged.length - 6);
  for (const place of [at, directory + at + 2]) forged.writeUIntLE(value, place, field === "flags" ? 2 : 4);
  return new Uint8Array(forged);
}

/** A number with a format's code or built-in number, or a cell's XML. */
export type Cell = string | number | null | [number, string | number] | { xml: string };

const escaped = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
const letters = (column: number): string =>
  (column < 26 ? "" : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

/** The parts of a workbook that a reader needs. A sheet whose name starts with a full stop is hidden. */
export function workbook(sheets: Record<string, Cell[][]>, properties = "") {
  const strings = new Map<string, number>();
  const formats = new Map<string | number, number>([[0, 0]]);
  const numberIn = <T>(list: Map<T, number>, item: T) => list.get(item) ?? list.set(item, list.size).size - 1;
  const cellXml = (cell: Cell, address: string) => {
    if (cell === null) return "";
    if (typeof cell === "number") return `<c r="${address}"><v>${cell}</v></c>`;
    if (typeof cell === "string") return `<c r="${address}" t="s"><v>${numberIn(strings, cell)}</v></c>`;
    return "xml" in cell
      ? cell.xml
      : `<c r="${address}" s="${numberIn(formats, cell[1])}"><v>${cell[0]}</v></c>`;
  };
  const rowXml = (cells: Cell[], row: number) =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, letters(column) + (row + 1))).join("")}</row>`;
  const parts = Object.values(sheets).map((rows, k) => [
    `xl/sheet${k}.xml`,
    `<worksheet><sheetData>${rows.map(rowXml).join("")}</sheetData></worksheet>`,
  ]);
  const names = Object.keys(sheets);
  const codes = [...formats.keys()];
  const link = (id: string, type: string) => `<Relationship Id="${id}" Type="/${type}" Target="${id}.xml"/>`;
  const sheetXml = (name: string, k: number) =>
    `<sheet name="${escaped(name)}" r:id="sheet${k}"${name.startsWith(".") ? ' state="hidden"' : ""}/>`;
  const custom = codes.map((code, k) =>
    typeof code === "string" ? `<numFmt numFmtId="${164 + k}" formatCode="${escaped(code)}"/>` : "",
  );
  const styles = codes.map((code, k) => `<xf numFmtId="${typeof code === "string" ? 164 + k : code}"/>`);
  return zip({
    ...Object.fromEntries(parts),
    "xl/workbook.xml": `<workbook><workbookPr ${properties}/><sheets>${names.map(sheetXml).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, k) => link(`sheet${k}`, "worksheet")).join("")}${link("styles", "styles")}${link("strings", "sharedStrings")}</Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${custom.join("")}</numFmts><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
    "xl/strings.xml": `<sst>${[...strings.keys()].map((text) => `<si><t>${escaped(text)}</t></si>`).join("")}</sst>`,
  });
}
