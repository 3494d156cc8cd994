import { counted } from "../../math/format";
import { InputError } from "../input-error";
import type { ReadSettings } from "../read-settings";
import { namedRole } from "../sets/names";
import { countWhere } from "../statistics";
import { quoted } from "../wording";
import type { Allowance } from "./allowance";
import { containerOf } from "./containers";
import { baseName, isBesideData, mayHoldData, stemOf, type Unpacked } from "./contents";
import { gunzip } from "./gzip";
import { between, type OnProgress } from "./streams";
import { findWorkbook } from "./workbook/parts";
import { openWorkbook } from "./workbook/workbook";
import { openZip, type ZipEntry } from "./zip";

export interface Unwrapping {
  settings: ReadSettings;
  allowance: Allowance;
  /** Why files of kinds that are not read were passed over. */
  refusals: string[];
  /** The other files that may hold data, but were not read as tables. */
  passedOver: string[];
}

const DEEPEST = 4;
const MAX_FILES = 1000;
const SAVE_AS = "Save it as .xlsx or CSV, and open that.";
const REFUSALS = {
  xls: `is an old Excel workbook (.xls), or has a password. ${SAVE_AS}`,
  spreadsheet: `is a kind of spreadsheet that Downhill does not read. ${SAVE_AS}`,
  tar: "is a tar archive. Unpack it yourself, and open the files.",
  deep: "lies inside too many archives. Unpack it yourself, and open the files.",
};
/** Parts of .xlsb, OpenDocument and Numbers files. */
const OTHER_SPREADSHEET = /^(?:xl\/workbook\.bin|META-INF\/manifest\.xml|Index\/Document\.iwa)$/;

/** Takes off every layer of packing, down to files of text. */
export async function unwrap(
  file: File,
  job: Unwrapping,
  onProgress: OnProgress,
  depth = 0,
): Promise<Unpacked[]> {
  const refuse = (reason: keyof typeof REFUSALS): Unpacked[] => {
    job.refusals.push(`${quoted(file.name)} ${REFUSALS[reason]}`);
    return [];
  };
  const container = await containerOf(file);
  if (!container) return [{ file, notes: [] }];
  if (container === "xls" || container === "tar") return refuse(container);
  if (depth === DEEPEST) return refuse("deep");
  if (container === "gzip")
    return unwrap(await gunzip(file, job.allowance, onProgress), job, () => {}, depth + 1);

  const { legacyRules = false } = job.settings;
  const entries = await openZip(file, quoted(file.name), (text) => !legacyRules && !!namedRole(text));
  const main = await findWorkbook(entries);
  if (main) return openWorkbook({ name: file.name, parts: entries, main }, job, onProgress);
  if (entries.some(({ path }) => OTHER_SPREADSHEET.test(path))) return refuse("spreadsheet");
  const wanted = dataEntries(file.name, entries, legacyRules);
  for (const entry of entries)
    if (!wanted.includes(entry) && !isBesideData(entry.path)) job.passedOver.push(entry.path);
  job.allowance.reserve(wanted);
  const found: Unpacked[] = [];
  for (const [k, entry] of wanted.entries()) {
    const progress = between(onProgress, k / wanted.length, (k + 1) / wanted.length);
    const share = /\.(?:xls[xm]|zip|gz)$/i.test(entry.path) ? 0.1 : 1;
    const inner = await entry.file(shortName(entry, wanted), between(progress, 0, share));
    const unwrapped = await unwrap(inner, job, between(progress, share, 1), depth + 1);
    found.push(
      ...unwrapped.map((one) => ({ ...one, path: one.path ? `${entry.path}/${one.path}` : entry.path })),
    );
  }
  return found;
}

function dataEntries(zipName: string, entries: ZipEntry[], isLegacy: boolean): ZipEntry[] {
  const named = entries.filter(({ path }) => mayHoldData(path, isLegacy));
  if (named.length > MAX_FILES) {
    throw new InputError(
      `${quoted(zipName)} holds ${counted(named.length, "file")}, and the limit is ${counted(MAX_FILES, "file")}. Unpack it yourself, and open those you need.`,
    );
  }
  // Publishers often add the same table in a second format, beside it or in a folder named for that format.
  const keyOf = (path: string): string =>
    isLegacy ? stemOf(path) : path.replace(/\.[^./]*$|(?<=^|\/)(?:[ct]sv|xlsx?|excel|ods|arff)\//gi, "");
  const plain = new Set(named.flatMap(({ path }) => (/\.(?:[ct]sv|data)$/i.test(path) ? keyOf(path) : [])));
  return named.filter(({ path }) => !(/\.(?:xls[xmb]?|ods|arff)$/i.test(path) && plain.has(keyOf(path))));
}

/** Without its folders, unless only they tell it from another. */
const shortName = ({ path }: ZipEntry, entries: ZipEntry[]): string =>
  countWhere(entries, (other) => baseName(other.path) === baseName(path)) > 1 ? path : baseName(path);
