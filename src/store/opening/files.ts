import { closeDialog } from "../edits/view";
import { newSlot } from "../keeping/save-slot";
import { library, owner, previewer, reportError, workers } from "../page";
import { useWanted } from "./wanted";

export const ARCHIVE_EXTENSION = ".downhill";

/** Where files arrive, whether picked, dropped or pasted. */
export async function openFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  if (useWanted.getState().wanted) return (await import("./links")).offerFiles(files);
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
    const own = source.kind !== "files" ? (await library.sample(source.id)).files : files;
    return { project, files: own, slot: newSlot("file"), as: "new" };
  });
