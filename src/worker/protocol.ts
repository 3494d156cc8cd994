import { InputError } from "../data/input-error";
import type { Work } from "../math/work";
import type { ERRANDS } from "./errands";
import type { Jobs } from "./jobs";

export type JobName = keyof Jobs;
export type ParamsOf<Name extends JobName> = Parameters<Jobs[Name]>[1];
export type ResultOf<Name extends JobName> =
  ReturnType<Jobs[Name]> extends Work<infer Result> ? Result : never;

type Errands = typeof ERRANDS;
export type ErrandName = keyof Errands;
export type ErrandParams<Name extends ErrandName> = Parameters<Errands[Name]>[0];
export type ErrandResult<Name extends ErrandName> = Awaited<ReturnType<Errands[Name]>>;

/** A channel wants one job at a time: a newer request replaces the older, and one without a job ends it. */
export type Request =
  | { channel: string; ticket: number; job: JobName; params: unknown; follows?: string }
  | { channel: string; ticket: number; errand: ErrandName; params: unknown }
  | { channel: string };

/** A job with nothing to show yet reports its progress only after this. */
export const PATIENCE_MS = 200;

export interface Reply {
  channel: string;
  ticket: number;
  done: boolean;
  progress: number;
  /** The result, or a preview of it. */
  value?: unknown;
  error?: { message: string; code?: InputError["code"] };
}

export function failure(error: unknown): NonNullable<Reply["error"]> {
  if (error instanceof InputError) return { message: error.message, code: error.code };
  const reason = error instanceof Error ? error.message : String(error);
  return {
    message: /allocation|memory/i.test(reason)
      ? "The browser ran out of memory. Use fewer rows or features."
      : `That could not be done: ${reason}`,
  };
}
