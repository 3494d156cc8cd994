import * as v from "valibot";
import type { SavedRecord } from "./storage";

/** How a project came to be, where its title should say so. It starts the project's id. */
export const ORIGINS = {
  copy: "copy",
  link: "from a link",
  lesson: "from a lesson",
  file: "from an experiment file",
};
export type Origin = keyof typeof ORIGINS;

export const slotSchema = v.object({
  id: v.string(),
  author: v.string(),
  /** The `savedAt` of the record as it was opened or last written; null for work never saved. */
  basedOn: v.nullable(v.number()),
  /** When the newest edit was made, until storage has it. */
  unsavedAt: v.nullable(v.number()),
  /** Merely looking round a link, or the first screen, does not make it the user's work. */
  isOnlyOffered: v.boolean(),
});

/** Where the work on screen is saved, and what is known to be there. */
export type SaveSlot = v.InferOutput<typeof slotSchema>;

/** Sorts by age. */
const token = (): string => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

export const newSlot = (origin?: Origin): SaveSlot => ({
  id: origin ? `${origin}-${token()}` : token(),
  author: token(),
  basedOn: null,
  unsavedAt: null,
  isOnlyOffered: false,
});

export const offeredSlot = (origin?: Origin): SaveSlot => ({ ...newSlot(origin), isOnlyOffered: true });

export const slotOf = ({ id, savedAt }: SavedRecord): SaveSlot => ({ ...newSlot(), id, basedOn: savedAt });

export const originOf = (id: string): Origin | undefined =>
  (Object.keys(ORIGINS) as Origin[]).find((origin) => id.startsWith(`${origin}-`));

/** Whether nobody else has edited the record since this slot was opened on it. */
export const isUntouched = (record: SavedRecord, { basedOn }: SaveSlot): boolean =>
  record.savedAt === basedOn;

/**
 * A slot taken up again after a reload, or in a duplicate of its tab. Its last writes may have reached storage
 * unconfirmed, but any later ones by its author are the other tab's.
 */
export function resumed(slot: SaveSlot, record: SavedRecord | undefined): SaveSlot {
  const isOwn = record?.author === slot.author && record.savedAt <= (slot.unsavedAt ?? 0);
  return { ...slot, author: token(), basedOn: isOwn ? record.savedAt : slot.basedOn };
}
