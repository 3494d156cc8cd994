import { create } from "zustand";
import type { ReadSettings } from "../data/read-settings";
import { Engine } from "../worker/engine";
import type { Summary } from "../worker/file-jobs";
import type { JobName, ParamsOf, ResultOf } from "../worker/protocol";
import { whileShowing } from "./activity";
import { dismiss, messageOf, notify } from "./notices";
import { connect } from "./results";

/** Files, and the worker that has read them. */
export interface Loaded {
  engine: Engine;
  files: File[];
  read: ReadSettings;
  summary: Summary;
}

/** `generation` counts the datasets shown, so that panels can start afresh for each. */
export const useData = create<{ loaded: Loaded | null; generation: number }>(() => ({
  loaded: null,
  generation: 0,
}));

/** For the parts of the page that exist only once there is data. */
export function currentData(): Loaded {
  const { loaded } = useData.getState();
  if (!loaded) throw new Error("No data is open.");
  return loaded;
}

export const useSummary = (): Summary => useData(() => currentData().summary);

/** A worker started ahead of need, while the first files are still on their way. */
let spare: Engine | undefined;
let reading: Engine | undefined;

export function warmUp(): void {
  spare = new Engine();
}

export function takeEngine(): Engine {
  const engine = spare ?? new Engine();
  spare = undefined;
  return engine;
}

export const cancelLoad = (): void => reading?.close();

/** Reads in a worker of its own, so that failing or cancelling leaves the work on screen alone. */
export async function load(files: File[], read: ReadSettings): Promise<Loaded> {
  cancelLoad();
  const engine = takeEngine();
  reading = engine;
  try {
    const label = `Reading ${files.length === 1 ? files[0].name : `${files.length} files`}`;
    const summary = await whileShowing(
      label,
      (onProgress) => engine.fileJob("read", { files, read }, onProgress),
      () => engine.close(),
    );
    return { engine, files, read, summary };
  } catch (error) {
    engine.close();
    throw error;
  } finally {
    if (reading === engine) reading = undefined;
  }
}

/** Makes `loaded` the data that the page works on. */
export function adopt(loaded: Loaded, sameData = false): void {
  const { loaded: previous, generation } = useData.getState();
  previous?.engine.close();
  dismiss("worker");
  connect(loaded.engine, sameData);
  loaded.engine.onDeath = recover;
  useData.setState({ loaded, generation: generation + Number(!sameData) });
}

const CRASH_LOOP_MS = 20_000;
let lastDeath = -Infinity;

function recover(): void {
  const isLooping = performance.now() - lastDeath < CRASH_LOOP_MS;
  lastDeath = performance.now();
  const offerRestart = (text: string): void =>
    notify({ topic: "worker", tone: "error", text, action: { label: "Restart", run: restart } });
  const restart = async (): Promise<void> => {
    const { files, read } = currentData();
    dismiss("worker");
    try {
      adopt(await load(files, read), true);
      notify({
        topic: "worker",
        tone: "info",
        text: "Training stopped unexpectedly and was restarted. Nothing was lost.",
        brief: true,
      });
    } catch (error) {
      if (currentData().engine.isClosed) offerRestart(`Training has stopped. ${messageOf(error)}`);
    }
  };
  if (isLooping)
    offerRestart(
      "Training keeps stopping, perhaps for lack of memory. Choose fewer features, then restart it.",
    );
  else restart();
}

/** Runs a job that the user waits for, with its progress shown and a way to cancel it. */
export function waitFor<Name extends JobName>(
  label: string,
  job: Name,
  params: ParamsOf<Name>,
): Promise<ResultOf<Name>> {
  const stop = new AbortController();
  return whileShowing(
    label,
    (onProgress) => currentData().engine.job(job, params, onProgress, stop.signal),
    () => stop.abort(),
  );
}

/** Copies that no longer depend on the disk, where the originals may be edited or moved. */
export const detached = (files: File[]): Promise<File[]> =>
  Promise.all(files.map(async (file) => new File([await new Response(file.stream()).blob()], file.name)));
