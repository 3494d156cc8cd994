import { createWriteStream } from "node:fs";
import { mkdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../data/input-error";
import { type ExportKind, exportFiles, kindsFor } from "../export/files";
import type { ExportSource } from "../export/source";
import { piecesOf, type StreamedFile } from "../export/streamed-file";
import { type About, submissionOf } from "../export/submission/submission";
import { finish, type Work } from "../math/work";

export interface Written {
  written: string[];
  /** Why each of the other exports does not exist. */
  skipped: Partial<Record<ExportKind, string>>;
}

/** Writes every export into `folder`, but never over one of the `inputs`. */
export const writeExports = (folder: string, source: ExportSource, inputs: string[]): Promise<Written> =>
  writeKinds(folder, kindsFor(source), (kind) => exportFiles(kind, source), inputs);

export async function writeKinds(
  folder: string,
  kinds: ExportKind[],
  filesOf: (kind: ExportKind) => Work<StreamedFile[]>,
  inputs: string[] = [],
): Promise<Written> {
  const files: StreamedFile[] = [];
  const skipped: Written["skipped"] = {};
  for (const kind of kinds) {
    try {
      files.push(...finish(filesOf(kind)));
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
  for (const file of files) await pipeline(piecesOf(file), createWriteStream(join(folder, file.name)));
  return { written: files.map(({ name }) => name), skipped };
}

/** For the result: what there is to say of the submission, or else why a test set has none. */
export function reportSubmission(source: ExportSource): { about?: Omit<About, "notes">; notes: string[] } {
  if (!source.task.problem.sets.test) return { notes: [] };
  try {
    const { notes, ...about } = finish(submissionOf(source)).about;
    return { about, notes };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { notes: [error.message] };
  }
}
