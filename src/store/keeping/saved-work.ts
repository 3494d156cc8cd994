import { type Project, restore } from "../../experiment/project";
import type { ShippedId } from "../../experiment/samples";
import { ORIGINS, originOf } from "./save-slot";
import type { SavedRecord } from "./storage";

export interface SavedWork extends SavedRecord {
  /** Unlike any other entry's. */
  name: string;
}

function titleWithOrigin({ id, title }: SavedRecord): string {
  const origin = originOf(id);
  const suffix = origin ? ` (${ORIGINS[origin]})` : "";
  // Version 1 stored the suffix with the title.
  return title.endsWith(suffix) ? title : title + suffix;
}

/** Entries of one title are numbered, from the oldest. */
export function named(records: SavedRecord[]): SavedWork[] {
  return records.map((record) => {
    const title = titleWithOrigin(record);
    const older = records.filter((other) => other.id < record.id && titleWithOrigin(other) === title).length;
    return { ...record, name: older > 0 ? `${title} #${older + 1}` : title };
  });
}

export const projectOf = ({ json, name }: SavedWork): Project =>
  restore(json, `Your saved work on “${name}”`);

/** Null for an entry that cannot be opened, such as a newer version's. */
export function peek(saved: SavedWork): Project | null {
  try {
    return projectOf(saved);
  } catch {
    return null;
  }
}

/** The user's own work on a sample, as against copies of it and links to it. The last edited comes first. */
export const workOnSample = (sample: ShippedId, all: SavedWork[]): SavedWork[] =>
  all.filter((saved) => saved.sample === sample && !originOf(saved.id));
