import type { Dataset } from "../data/dataset";
import { readFiles } from "../data/read";
import type { ReadSettings } from "../data/read-settings";

/** Reads files for a problem. One whose target is empty is a test set, so the reader has to know the target. */
export const readDataset = async (
  files: File[],
  read: ReadSettings,
  target?: string,
  onProgress?: (share: number) => void,
): Promise<Dataset> => ({
  ...(await readFiles(
    files,
    read,
    onProgress,
    async (dataset) =>
      target ?? (await import("../problem/proposing/propose-target")).proposeTarget(dataset).target,
  )),
  legacyRules: read.legacyRules,
  scoresSeenRows: read.scoresSeenRows,
});
