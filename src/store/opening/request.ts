import type { ReadSettings } from "../../data/read-settings";
import type { Edition } from "../project/history";
import type { Choice } from "./carry-over";

/** What is to be previewed. */
export interface Request {
  files: File[];
  read: ReadSettings;
  /** The work that goes on, when these are its own files read again or added to. */
  base: Edition | null;
  /** What the user has said of the problem, which every reading keeps. */
  choice: Choice | null;
}

export const afresh = (files: File[]): Request => ({ files, read: {}, base: null, choice: null });
