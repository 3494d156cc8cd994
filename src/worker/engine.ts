import { InputError } from "../data/input-error";
import { Cancelled } from "./errors";
import type {
  FileJobName,
  FileJobParams,
  FileJobResult,
  JobName,
  ParamsOf,
  Reply,
  Request,
  ResultOf,
} from "./protocol";

export type OnProgress = (share: number) => void;

/** The page's handle on one worker, which holds one dataset. Closing it cancels everything and frees the data. */
export class Engine {
  /** Hears the replies to `send`. */
  onReply: (reply: Reply) => void = () => {};
  onDeath: () => void = () => {};
  private readonly worker: Worker;
  private readonly waiting = new Map<string, { hear(reply: Reply): void; fail(error: Error): void }>();
  private outbox: Request[] = [];
  private asked = 0;
  private ended: Error | null = null;

  constructor() {
    const name = `downhill-worker-${Math.random()}`;
    this.worker = new Worker(new URL("./worker.ts", import.meta.url), {
      type: "module",
      /* @vite-ignore */ name,
    });
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.die();
    };
    this.worker.onmessage = ({ data }: MessageEvent<Reply[] | "locked">) => {
      if (data === "locked") navigator.locks.request(name, () => this.die());
      else for (const reply of data) (this.waiting.get(reply.channel)?.hear ?? this.onReply)(reply);
    };
  }

  get isClosed(): boolean {
    return this.ended !== null;
  }

  /** Requests made together travel together. */
  send(request: Request): void {
    if (this.outbox.push(request) > 1) return;
    queueMicrotask(() => {
      this.worker.postMessage(this.outbox);
      this.outbox = [];
    });
  }

  job<Name extends JobName>(
    job: Name,
    params: ParamsOf<Name>,
    onProgress?: OnProgress,
    signal?: AbortSignal,
  ): Promise<ResultOf<Name>> {
    return this.ask({ job, params }, onProgress, signal);
  }

  fileJob<Name extends FileJobName>(
    fileJob: Name,
    params: FileJobParams<Name>,
    onProgress?: OnProgress,
  ): Promise<FileJobResult<Name>> {
    return this.ask({ fileJob, params }, onProgress);
  }

  close(reason: Error = new Cancelled()): void {
    this.ended ??= reason;
    this.worker.terminate();
    for (const { fail } of this.waiting.values()) fail(reason);
    this.waiting.clear();
  }

  private die(): void {
    if (this.ended) return;
    this.close(
      new InputError("The background worker stopped, perhaps for lack of memory. Your work is unchanged."),
    );
    this.onDeath();
  }

  private ask<T>(
    what: ({ job: JobName } | { fileJob: FileJobName }) & { params: unknown },
    onProgress?: OnProgress,
    signal?: AbortSignal,
  ): Promise<T> {
    if (this.ended) return Promise.reject(this.ended);
    const channel = `ask ${this.asked++}`;
    this.send({ channel, ticket: 0, ...what });
    return new Promise((resolve, fail) => {
      const hear = ({ done, progress, value, error }: Reply): void => {
        if (done) this.waiting.delete(channel);
        if (error) fail(new InputError(error.message, error.code));
        else if (done) resolve(value as T);
        else onProgress?.(progress);
      };
      this.waiting.set(channel, { hear, fail });
      signal?.addEventListener("abort", () => {
        this.send({ channel });
        this.waiting.delete(channel);
        fail(new Cancelled());
      });
    });
  }
}
