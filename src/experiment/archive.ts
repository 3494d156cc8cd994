import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { InputError } from "../data/input-error";
import { MAX_FILE_BYTES } from "../data/limits";
import { MAX_PROJECT_BYTES, type Project, restore, serialise } from "./project";
import { stampOf } from "./stamp";

// An experiment file is a zip: the project as JSON, and each data file byte for byte under its checksum.

const MANIFEST = "experiment.json";
const MAX_UNPACKED_BYTES = 2 * MAX_FILE_BYTES;
const WHAT = "This experiment file";

export const zipFiles = (entries: Record<string, Uint8Array>): Blob =>
  new Blob([zipSync(entries, { level: 1 }) as Uint8Array<ArrayBuffer>], { type: "application/zip" });

/** `files` are in the order of the project's source. */
export async function packArchive(project: Project, files: File[]): Promise<Blob> {
  const entries: Record<string, Uint8Array> = { [MANIFEST]: strToU8(serialise(project)) };
  const stamps = project.source.kind === "files" ? project.source.files : [];
  if (stamps.reduce((sum, { size }) => sum + size, MAX_PROJECT_BYTES) > MAX_UNPACKED_BYTES) {
    throw new InputError(
      `An experiment file holds less than ${MAX_UNPACKED_BYTES / 1e6} MB. Share a link and the files instead.`,
    );
  }
  for (const [k, { sha256 }] of stamps.entries())
    entries[`data/${sha256}.csv`] = new Uint8Array(await files[k].arrayBuffer());
  return zipFiles(entries);
}

export async function unpackArchive(archive: Blob): Promise<{ project: Project; files: File[] }> {
  const tooLarge = new InputError(`${WHAT} is too large: the limit is ${MAX_UNPACKED_BYTES / 1e6} MB.`);
  const damaged = new InputError(`${WHAT} is damaged or incomplete.`);
  if (archive.size > MAX_UNPACKED_BYTES) throw tooLarge;
  let unpacked = 0;
  let entries: Record<string, Uint8Array>;
  try {
    entries = unzipSync(new Uint8Array(await archive.arrayBuffer()), {
      filter({ originalSize }) {
        unpacked += originalSize;
        if (unpacked > MAX_UNPACKED_BYTES) throw tooLarge;
        return true;
      },
    });
  } catch (error) {
    throw error === tooLarge ? error : damaged;
  }
  if (!entries[MANIFEST]) throw damaged;
  const project = restore(strFromU8(entries[MANIFEST].subarray(0, MAX_PROJECT_BYTES + 1)), WHAT);
  const files: File[] = [];
  for (const { name, sha256 } of project.source.kind === "files" ? project.source.files : []) {
    const file = new File([(entries[`data/${sha256}.csv`] as Uint8Array<ArrayBuffer>) ?? ""], name);
    if ((await stampOf(file)).sha256 !== sha256) throw damaged;
    files.push(file);
  }
  return { project, files };
}
