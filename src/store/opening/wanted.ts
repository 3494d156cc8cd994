import { create } from "zustand";
import type { FileStamp, Project } from "../../experiment/project";

/** A link whose data this browser does not have. */
export interface Wanted {
  project: Project;
  needs: FileStamp[];
  /** What the user has offered so far. */
  offered: { file: File; stamp: FileStamp }[];
  error: string | null;
}

export const useWanted = create<{ wanted: Wanted | null }>(() => ({ wanted: null }));
