import * as v from "valibot";
import { openLesson } from "../store/edits/view";

// A lesson is one entry in the browser's history. The entry holds what a reload should bring back.

const inAddress = (name: string): string | null => new URLSearchParams(location.hash.slice(1)).get(name);

export const addressOf = (id: string): string => `#lesson=${id}`;

/** Whether the address names neither a lesson nor a link, which would end the lesson by opening. */
export const isAddressPlain = (): boolean => inAddress("lesson") === null && inAddress("s") === null;

/** One lesson takes another's place, so that Back always leads out. */
export function goToLesson(id: string): void {
  const isFirst = inAddress("lesson") === null;
  const link = isFirst && inAddress("s") !== null ? location.hash : linkBeforeLesson();
  if (isFirst) location.hash = addressOf(id);
  else if (inAddress("lesson") !== id) location.replace(addressOf(id));
  leaveMark(id, { link });
  openLesson(id);
}

/** The shared link that was in the address when the lesson began. Leaving puts it back. */
export const linkBeforeLesson = (): string | null => recallMark(inAddress("lesson") ?? "").link;

const text = v.nullish(v.string(), null);
const markSchema = v.object({ lesson: v.string(), step: v.number(), pins: text, link: text });
type Mark = v.InferOutput<typeof markSchema>;

export function recallMark(lesson: string): Mark {
  const { success, output } = v.safeParse(markSchema, history.state);
  return success && output.lesson === lesson ? output : { lesson, step: 0, pins: null, link: null };
}

export function leaveMark(lesson: string, change: Partial<Mark>): void {
  if (inAddress("lesson") === lesson) history.replaceState({ ...recallMark(lesson), ...change }, "");
}
