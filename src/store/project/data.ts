import type { ReadSettings } from "../../data/read-settings";
import type { FileStamp } from "../../experiment/project";
import type { Engine, OnProgress } from "../../worker/engine";
import { stopIfCancelled } from "../../worker/errors";
import type { Summary } from "../../worker/file-jobs";
import type { Messages } from "../messages";

/** Files, and the worker that has read them. */
export interface Data {
  engine: Engine;
  files: File[];
  read: ReadSettings;
  summary: Summary;
}

/** A surface has a worker too, but no files. */
export type DataOrNone = Data | (Omit<Data, "summary"> & { summary: null });

export const readAlike = (a: ReadSettings | undefined, b: ReadSettings): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

export const isReadingOf = (data: DataOrNone | null, files: File[], read: ReadSettings): data is DataOrNone =>
  data?.files === files && readAlike(data.read, read) && !data.engine.isClosed;

/** Gives each piece of work on files a worker of its own, so that failing or cancelling touches nothing else. */
export class Workers {
  private spare: Engine | undefined;

  constructor(
    private readonly start: () => Engine,
    private readonly messages: Messages,
  ) {}

  /** Starts one ahead of need, while the first files are still on their way. */
  warmUp(): void {
    this.spare = this.start();
  }

  async open(files: File[], read: ReadSettings, signal: AbortSignal): Promise<DataOrNone> {
    if (files.length > 0) return this.read(files, read, signal);
    return this.run("Starting", signal, async (engine) => ({ engine, files, read, summary: null }));
  }

  read(files: File[], read: ReadSettings, signal: AbortSignal): Promise<Data> {
    const label = `Reading ${files.length === 1 ? files[0].name : `${files.length} files`}`;
    return this.run(label, signal, async (engine, onProgress) => {
      const summary = await engine.fileJob("read", { files, read }, onProgress);
      return { engine, files, read, summary };
    });
  }

  stamp(files: File[], signal: AbortSignal): Promise<FileStamp[]> {
    return this.once("Checking the files", signal, (engine) => engine.fileJob("stamp", files));
  }

  /** For work whose worker is of no use afterwards. */
  once<T>(label: string, signal: AbortSignal, work: (engine: Engine) => Promise<T>): Promise<T> {
    return this.run(label, signal, (engine) => work(engine).finally(() => engine.close()));
  }

  private async run<T>(
    label: string,
    signal: AbortSignal,
    work: (engine: Engine, onProgress: OnProgress) => Promise<T>,
  ): Promise<T> {
    stopIfCancelled(signal);
    const engine = this.spare ?? this.start();
    this.spare = undefined;
    const close = (): void => engine.close();
    signal.addEventListener("abort", close);
    try {
      const result = await this.messages.whileShowing(label, (onProgress) => work(engine, onProgress), close);
      stopIfCancelled(signal);
      return result;
    } catch (error) {
      close();
      throw error;
    } finally {
      signal.removeEventListener("abort", close);
    }
  }
}

/** Copies that no longer depend on the disk, where the originals may be edited or moved. */
export const detached = (files: File[]): Promise<File[]> =>
  Promise.all(files.map(async (file) => new File([await new Response(file.stream()).blob()], file.name)));
