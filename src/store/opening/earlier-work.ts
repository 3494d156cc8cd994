import { stampsOf } from "../../experiment/project";
import { peek, type SavedWork } from "../keeping/saved-work";
import { autosaver, workers } from "../page";

/** The work last edited on these very files, if there is any. */
export async function earlierWorkOn(files: File[], signal: AbortSignal): Promise<SavedWork | undefined> {
  const sizesOf = (all: { size: number }[]): string =>
    all
      .map(({ size }) => size)
      .sort()
      .join();
  const alike = (await autosaver.list()).filter((saved) => {
    const project = peek(saved);
    return project && sizesOf(stampsOf(project.source)) === sizesOf(files);
  });
  // Checksums take a while, so they are left for files of the right sizes.
  const stamps = alike.length > 0 ? await workers.stamp(files, signal) : [];
  return alike.find(({ needs }) => stamps.every(({ sha256 }) => needs.includes(sha256)));
}
