import { InputError } from "../data/input-error";
import { COURSE_FILES } from "../experiment/course";
import { sameFiles } from "../experiment/project";
import { whileShowing } from "./activity";
import { currentData, takeEngine } from "./data";
import { downloadAll } from "./download";
import { offerFiles, useWanted } from "./links";
import { previewFiles } from "./preview";
import { fetchSample, show, switchProject } from "./session";
import { closeDialog } from "./view";

export const ARCHIVE_EXTENSION = ".downhill";

/** Where files arrive, whether picked, dropped or pasted. */
export async function openFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  if (useWanted.getState().wanted) return offerFiles(files);
  closeDialog();
  const archive = files.find(
    ({ name }) => name.toLowerCase().includes(ARCHIVE_EXTENSION) && !/\.(csv|tsv|txt)$/i.test(name),
  );
  return archive ? switchProject(() => openArchive(archive)) : previewFiles(files);
}

async function openArchive(archive: File): Promise<void> {
  const engine = takeEngine();
  const unpacking = whileShowing(
    `Opening ${archive.name}`,
    () => engine.fileJob("unpack", archive),
    () => engine.close(),
  );
  const { project, files } = await unpacking.finally(() => engine.close());
  await show(project, project.source.kind === "sample" ? await fetchSample(project.source.id) : files, "new");
}

export async function downloadCourse(): Promise<File[]> {
  const files = await downloadAll(COURSE_FILES);
  if (!sameFiles(COURSE_FILES, await currentData().engine.fileJob("stamp", files))) {
    throw new InputError("The downloaded files are not the course’s: their checksums differ.");
  }
  return files;
}
