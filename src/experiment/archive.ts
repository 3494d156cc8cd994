import { strToU8, zipSync } from "fflate";
import { InputError } from "../data/input-error";
import { MAX_UNPACKED_BYTES } from "../data/limits";
import { Allowance } from "../data/unpack/allowance";
import { damaged } from "../data/unpack/streams";
import { openZip } from "../data/unpack/zip";
import { MAX_PROJECT_BYTES, type Project, restore, serialise, stampsOf } from "./project";
import { stampOf } from "./stamp";

// An experiment file is a zip: the project as JSON, and each data file byte for byte under its checksum.

const MANIFEST = "experiment.json";
const WHAT = "This experiment file";

const zipFiles = (entries: Record<string, Uint8Array>): Blob =>
  new Blob([zipSync(entries, { level: 1 }) as Uint8Array<ArrayBuffer>], { type: "application/zip" });

/** `files` are in the order of the project's source. */
export async function packArchive(project: Project, files: File[]): Promise<Blob> {
  const entries: Record<string, Uint8Array> = { [MANIFEST]: strToU8(serialise(project)) };
  const stamps = stampsOf(project.source);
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
  const entries = await openZip(archive, WHAT);
  const allowance = new Allowance(WHAT);
  for (const { size } of entries) allowance.spend(size);
  const extract = async (path: string, name: string): Promise<File> => {
    const entry = entries.find((one) => one.path === path);
    if (!entry) throw damaged(WHAT);
    return entry.file(name);
  };
  const manifest = await extract(MANIFEST, MANIFEST);
  const project = restore(await manifest.slice(0, MAX_PROJECT_BYTES + 1).text(), WHAT);
  const stamps = stampsOf(project.source);
  // One entry may stand for many files.
  new Allowance(WHAT).spend(stamps.reduce((sum, { size }) => sum + size, 0));
  const files: File[] = [];
  for (const { name, size, sha256 } of stamps) {
    const file = await extract(`data/${sha256}.csv`, name);
    if (file.size !== size || (await stampOf(file)).sha256 !== sha256) throw damaged(WHAT);
    files.push(file);
  }
  return { project, files };
}
