import * as v from "valibot";
import { openLesson } from "../store/edits/view";

// A lesson is one entry in the browser's history. The entry holds what a reload should bring back.

const inAddress = (name: string): string | null => new URLSearchParams(location.hash.slice(1)).get(name);

export const addressOf = (id: string): string => `#lesson=${id}`;

/** Whether the address names neither a lesson nor a link, which would end the lesson by opening. */
export const isAddressPlain = (): boolean => inAddress("lesson") === null && inAddress("s") === null;

/** One lesson takes another's place, so that Back always leads out. */
export function goToLesson(id: string): void {
  if (inAddress("lesson") === null) location.hash = addressOf(id);
  else if (inAddress("lesson") !== id) location.replace(addressOf(id));
  openLesson(id);
}

const markSchema = v.object({ lesson: v.string(), step: v.number(), pins: v.nullable(v.string()) });
type Mark = v.InferOutput<typeof markSchema>;

export function recallMark(lesson: string): Mark {
  const mark: unknown = history.state;
  return v.is(markSchema, mark) && mark.lesson === lesson ? mark : { lesson, step: 0, pins: null };
}

export function leaveMark(lesson: string, change: Partial<Mark>): void {
  if (inAddress("lesson") === lesson) history.replaceState({ ...recallMark(lesson), ...change }, "");
}
