import { InputError } from "../../data/input-error";
import { MAX_FILE_BYTES } from "../../data/limits";
import { fileAddress, respelt } from "../../data/unpack/address";
import { COURSE_FILES } from "../../experiment/course";
import type { FileStamp } from "../../experiment/project";
import { sameFiles } from "../../experiment/project";
import { Cancelled, stopIfCancelled } from "../../worker/errors";
import { whileShowing, workers } from "../page";
import { origins } from "./origins";

/** Only ever called on a click: this is the one place where the app contacts another host. */
export function download(address: string, signal: AbortSignal): Promise<File> {
  stopIfCancelled(signal);
  const stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort());
  const get = (url: URL | string): Promise<Response> =>
    fetch(url, { credentials: "omit", referrerPolicy: "no-referrer", signal: stop.signal });
  const work = async (link: string, onProgress: (share: number) => void): Promise<File> => {
    const { url, name, advice } = fileAddress(link);
    const tooLarge = new InputError(`That file is over the limit of ${MAX_FILE_BYTES / 1e6} MB.`);
    try {
      const response = await get(url);
      const other = response.status === 404 && (await respelt(url, async (list) => (await get(list)).json()));
      if (other) return await work(other, onProgress);
      if (!response.ok || !response.body)
        throw new InputError(`${url.host} refused the request (error ${response.status}). ${advice}`);
      if (response.headers.get("content-type")?.includes("text/html")) {
        throw new InputError(
          "That address is a web page, not a data file. Look there for a “Raw” or “Download” link.",
        );
      }
      const expected = Number(response.headers.get("content-length"));
      const parts: Blob[] = [];
      let size = 0;
      const collect = new WritableStream<Uint8Array<ArrayBuffer>>({
        write(chunk) {
          size += chunk.length;
          if (Math.max(size, expected) > MAX_FILE_BYTES) throw tooLarge;
          parts.push(new Blob([chunk]));
          if (expected) onProgress(Math.min(1, size / expected));
        },
      });
      await response.body.pipeTo(collect);
      const file = new File(parts, name);
      origins.set(file, url.href);
      return file;
    } catch (error) {
      if (error instanceof InputError) throw error;
      if (stop.signal.aborted) throw new Cancelled();
      throw new InputError(
        `${url.host} could not be reached, or does not let other sites read its files. Download the file yourself and drop it here.`,
      );
    }
  };
  return whileShowing(
    "Downloading",
    (onProgress) => work(address, onProgress),
    () => stop.abort(),
  );
}

export async function downloadAll(stamps: FileStamp[], signal: AbortSignal): Promise<File[]> {
  const files: File[] = [];
  for (const { url } of stamps) files.push(await download(url ?? "", signal));
  return files;
}

export async function downloadCourse(signal: AbortSignal): Promise<File[]> {
  const files = await downloadAll(COURSE_FILES, signal);
  if (!sameFiles(COURSE_FILES, await workers.stamp(files, signal))) {
    throw new InputError("The downloaded files are not the course’s: their checksums differ.");
  }
  return files;
}
