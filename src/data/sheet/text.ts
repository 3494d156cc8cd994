import Papa from "papaparse";
import { InputError } from "../input-error";
import { MAX_FILE_BYTES } from "../limits";
import type { ReadSettings, Separator } from "../read-settings";
import { quoted } from "../wording";
import { arffAsCsv } from "./arff";

/** Small enough that a chunk's cells are collected while young, which is much cheaper. */
const CHUNK_BYTES = 64 * 1024;
/** Larger blocks outlive the quick collections, and pile up until a full one. */
const BLOCK_BYTES = 8 * CHUNK_BYTES;
/** The type of a file that holds a workbook's sheet. It is UTF-8 with tabs, whatever the files beside it are. */
export const SHEET_TYPE = "text/x-sheet";
export const encodingOf = ({ encoding = "utf-8" }: ReadSettings): string => encoding;

export const HEAD_LINES = 200;
const LONGEST_ROW = 2_000_000;

/** The file's text in pieces that end at line ends, all of which become `\n`, with the bytes read so far. */
async function* pieces(file: File, encoding: string): AsyncGenerator<[string, number]> {
  const decoder = decoderFor(file.type === SHEET_TYPE ? "utf-8" : encoding);
  let rest = "";
  let next = bytesOf(file, 0);
  for (let start = 0; start < file.size; start += BLOCK_BYTES) {
    const block = await next;
    if (!block)
      throw new InputError(
        `${quoted(file.name)} could not be read. It may be a folder, or have been moved or changed.`,
      );
    // The disk works on the next block while this one is parsed.
    next = bytesOf(file, start + BLOCK_BYTES);
    for (let at = 0; at < block.length; at += CHUNK_BYTES) {
      const done = Math.min(start + at + CHUNK_BYTES, file.size);
      const isLast = done === file.size;
      // Always as a stream: in one call, Node takes windows-1252 for Latin-1.
      const decoded = decoder.decode(block.subarray(at, at + CHUNK_BYTES), { stream: true });
      const text = rest + decoded + (isLast ? decoder.decode() : "");
      if (done <= CHUNK_BYTES) checkIsText(file, text);
      // A final \r may be half of a \r\n, so it waits for the next piece.
      const end = isLast
        ? text.length
        : text.lastIndexOf("\n") + 1 || text.slice(0, -2).lastIndexOf("\r") + 1;
      rest = text.slice(end);
      if (rest.length > LONGEST_ROW) {
        throw new InputError(`${quoted(file.name)} has a line of over 2 MB, so it is not a table of rows.`);
      }
      const lines = text.slice(0, end);
      yield [lines.includes("\r") ? lines.replace(/\r+\n|\r/g, "\n") : lines, done];
    }
  }
}

const bytesOf = (file: File, start: number): Promise<Uint8Array | null> =>
  file
    .slice(start, start + BLOCK_BYTES)
    .arrayBuffer()
    .then(
      (buffer) => new Uint8Array(buffer),
      () => null,
    );

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new InputError(
      `${quoted(encoding)} is not a known encoding. Try utf-8, windows-1252, utf-16le or big5.`,
    );
  }
}

function checkIsText(file: File, text: string): void {
  const name = quoted(file.name);
  const start = text.slice(0, 2000);
  if (/^\ufffd\ufffd.{0,40}\0|^(?:[ -~]\0){4}|^(?:\0[ -~]){4}/s.test(start)) {
    throw new InputError(
      `${name} looks like UTF-16 text. Set the encoding to utf-16le (or utf-16be), or save it as UTF-8.`,
    );
  }
  const controls = start.match(/[^\P{Cc}\s\x80-\x9f]/gu)?.length ?? 0;
  if (controls > 1 + start.length / 100 || start.startsWith("%PDF")) {
    throw new InputError(`${name} is a binary file, not text. Open a CSV or another plain-text table.`);
  }
  if (/^version https:\/\/\S*(?:git-lfs|hawser)\S*\s+(?:oid|ext-)/.test(start)) {
    throw new InputError(
      `${name} is a Git LFS pointer, which only stands for the data. Get the file itself with “Download raw file” on its page, or with “git lfs pull”.`,
    );
  }
  if (/^\s*(?:<(?:!doctype|html|\?xml)|\{\s*"|\[\s*[{[])/i.test(start)) {
    throw new InputError(
      `${name} looks like a web page, XML or JSON, not a table. Download or save the data as CSV.`,
    );
  }
}

export interface Head {
  text: string;
  bytes: number;
}

/** Enough whole lines from the start of a file to tell its shape. */
export async function readHead(file: File, encoding: string): Promise<Head> {
  if (file.size > MAX_FILE_BYTES) {
    throw new InputError(
      `${quoted(file.name)} is ${Math.ceil(file.size / 1e6)} MB, and the limit is ${MAX_FILE_BYTES / 1e6} MB a file. Remove some rows or columns.`,
    );
  }
  const head: Head = { text: "", bytes: 0 };
  let lines = 0;
  for await (const [text, bytes] of pieces(file, encoding)) {
    head.text += text;
    head.bytes = bytes;
    lines += text.match(/\n(?![#%@])/g)?.length ?? 0;
    if (lines >= HEAD_LINES || head.text.length > LONGEST_ROW) break;
  }
  if (head.text.trim() === "") throw new InputError(`${quoted(file.name)} is empty.`);
  return head;
}

export interface Dialect {
  separator: Separator;
  isArff?: boolean;
}

/** Removes the padding that PapaParse would take for empty cells, or that would hide an opening quote. */
function tidy(piece: string, { separator, isArff }: Dialect): string {
  const text = isArff ? arffAsCsv(piece) : piece;
  if (separator === " ") return text.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "");
  return text.includes('"') && text.includes(' "')
    ? text.replace(new RegExp(`(^|[${separator}]) +"`, "gm"), '$1"')
    : text;
}

/** Quotes each cell that only begins with a quotation, such as `"Blue" edition`, so that it ends where it should. */
function quoteQuotations(text: string, separator: Separator): string {
  const end = `(?= *(?:[${separator}]|$))`;
  const wellQuoted = `"[^"]*(?:""[^"]*)*(?:"${end}|(?![^]))`;
  const withInnerQuotes = `"(?:[^"\\n]*[ \\\\]"[^"\\n]*")+[^"\\n]*"${end}`;
  const quotation = `"[^"\\n]*"[^${separator}\\n]*`;
  const cells = new RegExp(`(?<=^|[${separator}])(?:${wellQuoted}|${withInnerQuotes}|(${quotation}))`, "gm");
  return text.replace(cells, (cell, stray) => (stray ? `"${cell.replaceAll('"', '""')}"` : cell));
}

/** The whole rows, and the text of an unfinished one. */
function split(
  text: string,
  { separator }: Dialect,
  isLast: boolean,
): Papa.ParseResult<string[]> & { rest: string } {
  const parse = (input: string): ReturnType<typeof split> => {
    const result = new Papa.Parser({ delimiter: separator, newline: "\n" }).parse(input, 0, !isLast);
    return { ...result, rest: input.slice(result.meta.cursor) };
  };
  const result = parse(text);
  return result.errors.length > 0 ? parse(quoteQuotations(text, separator)) : result;
}

export const splitRows = (text: string, dialect: Dialect): string[][] =>
  split(tidy(text.replace(/\n$/, ""), dialect), dialect, true).data;

/**
 * Hands over the file's rows a batch at a time. Resolves to whether some bytes could not be decoded. `takeWhole` is
 * first offered each batch as text, and answers how many rows it took: all or none.
 */
export async function streamRows(
  file: File,
  encoding: string,
  dialect: Dialect,
  onRows: (rows: string[][], bytesRead: number) => void,
  takeWhole?: (lines: string) => number,
): Promise<boolean> {
  let unfinished = "";
  let rowsRead = 0;
  let isGarbled = false;
  for await (const [piece, bytesRead] of pieces(file, encoding)) {
    const lines = tidy(piece, dialect);
    const taken = unfinished === "" && takeWhole?.(lines);
    if (taken) {
      rowsRead += taken;
      onRows([], bytesRead);
      continue;
    }
    const { data, errors, rest } = split(unfinished + lines, dialect, bytesRead === file.size);
    unfinished = rest;
    // A stray quote swallows the rows after it, which must not pass unnoticed.
    const stray = errors.find(({ row = 0 }) => data[row]?.some((cell) => cell.trimEnd().includes("\n")));
    if (stray || unfinished.length > LONGEST_ROW) {
      const row = rowsRead + (stray?.row ?? data.length) + 1;
      throw new InputError(
        `Row ${row} of ${quoted(file.name)} opens a quotation mark that is not closed. Close or remove it.`,
      );
    }
    isGarbled ||= piece.includes("\ufffd");
    rowsRead += data.length;
    onRows(data, bytesRead);
  }
  return isGarbled;
}
