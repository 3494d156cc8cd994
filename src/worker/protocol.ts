import { InputError } from "../data/input-error";
import type { Work } from "../math/work";
import { messageOf } from "./errors";
import type { FILE_JOBS } from "./file-jobs";
import type { Jobs } from "./jobs";

export type JobName = keyof Jobs;
export type ParamsOf<Name extends JobName> = Parameters<Jobs[Name]>[1];
export type ResultOf<Name extends JobName> =
  ReturnType<Jobs[Name]> extends Work<infer Result> ? Result : never;

type FileJobs = typeof FILE_JOBS;
export type FileJobName = keyof FileJobs;
export type FileJobParams<Name extends FileJobName> = Parameters<FileJobs[Name]>[0];
export type FileJobResult<Name extends FileJobName> = Awaited<ReturnType<FileJobs[Name]>>;

/** A channel wants one job at a time: a newer request replaces the older, and one without a job ends it. */
export type Request =
  | { channel: string; ticket: number; job: JobName; params: unknown; follows?: string }
  | { channel: string; ticket: number; fileJob: FileJobName; params: unknown }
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
  const reason = messageOf(error);
  return {
    message: /allocation|memory/i.test(reason)
      ? "The browser ran out of memory. Use fewer rows or features."
      : `That could not be done: ${reason}`,
  };
}
