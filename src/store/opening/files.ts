import { InputError } from "../../data/input-error";
import { COURSE_FILES } from "../../experiment/course";
import { sameFiles, stampsOf } from "../../experiment/project";
import { closeDialog } from "../edits/view";
import { newPlace } from "../keeping/place";
import { peek, type SavedWork } from "../keeping/saved-work";
import { keeper, library, owner, previewer, reportError, workers } from "../page";
import { downloadAll } from "./download";
import { offerFiles, useWanted } from "./links";

export const ARCHIVE_EXTENSION = ".downhill";

/** Where files arrive, whether picked, dropped or pasted. */
export async function openFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  if (useWanted.getState().wanted) return offerFiles(files);
  closeDialog();
  const archive = files.find(
    ({ name }) => name.toLowerCase().includes(ARCHIVE_EXTENSION) && !/\.(csv|tsv|txt)$/i.test(name),
  );
  if (!archive) return previewer.open(files);
  await openArchive(archive).then(previewer.close, (error) => reportError("open", error));
}

const openArchive = (archive: File): Promise<void> =>
  owner.open(async (signal) => {
    const label = `Opening ${archive.name}`;
    const { project, files } = await workers.once(label, signal, (engine) =>
      engine.fileJob("unpack", archive),
    );
    const { source } = project;
    const own = source.kind === "sample" ? (await library.sample(source.id)).files : files;
    return { project, files: own, place: newPlace("file"), as: "new" };
  });

/** The work last edited on these very files, if there is any. */
export async function earlierWorkOn(files: File[], signal: AbortSignal): Promise<SavedWork | undefined> {
  const sizesOf = (all: { size: number }[]): string =>
    all
      .map(({ size }) => size)
      .sort()
      .join();
  const alike = (await keeper.list()).filter((saved) => {
    const project = peek(saved);
    return project && sizesOf(stampsOf(project.source)) === sizesOf(files);
  });
  // Checksums take a while, so they are left for files of the right sizes.
  const stamps = alike.length > 0 ? await workers.stamp(files, signal) : [];
  return alike.find(({ needs }) => stamps.every(({ sha256 }) => needs.includes(sha256)));
}

export async function downloadCourse(signal: AbortSignal): Promise<File[]> {
  const files = await downloadAll(COURSE_FILES, signal);
  if (!sameFiles(COURSE_FILES, await workers.stamp(files, signal))) {
    throw new InputError("The downloaded files are not the course’s: their checksums differ.");
  }
  return files;
}
