import { mkdir, realpath, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../data/input-error";
import {
  EXPORT_KINDS,
  type ExportFile,
  type ExportKind,
  type ExportSource,
  exportFiles,
} from "../export/files";
import { finish } from "../math/work";

export interface Written {
  written: string[];
  /** Why each of the other exports does not exist. */
  skipped: Partial<Record<ExportKind, string>>;
}

/** Writes every export into `folder`, but never over one of the `inputs`. */
export async function writeExports(folder: string, source: ExportSource, inputs: string[]): Promise<Written> {
  const files: ExportFile[] = [];
  const skipped: Written["skipped"] = {};
  for (const kind of EXPORT_KINDS) {
    try {
      files.push(...finish(exportFiles(kind, source)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped[kind] = error.message;
    }
  }
  await mkdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`Cannot make the folder “${folder}” (${error.code}).`);
  });
  const read = await Promise.all(inputs.map((path) => realpath(path)));
  for (const { name } of files) {
    if (read.includes(await realpath(join(folder, name)).catch(() => "")))
      throw new InputError(`Exporting would overwrite your ${name}. Choose another folder.`);
  }
  for (const { name, text } of files) await writeFile(join(folder, name), text);
  return { written: files.map(({ name }) => name), skipped };
}
