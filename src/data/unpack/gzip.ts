import { InputError } from "../input-error";
import { MAX_FILE_BYTES } from "../limits";
import { quoted } from "../wording";
import { type Allowance, tooLarge } from "./allowance";
import { type Bytes, damaged, gather, type OnProgress, PACKED_CHUNK_BYTES } from "./streams";

const BEST_DEFLATE_RATIO = 1032;
/** An ordinary table of this many packed bytes is so quick to unpack that it can be done twice. */
const LARGEST_COUNTED = 4_000_000;

const ignore = (): void => {};

/** The last four bytes give the unpacked size, unless the file was cut short. */
async function refuseByTrailer(file: File): Promise<void> {
  const size = new DataView(await file.slice(-4).arrayBuffer()).getUint32(0, true);
  if (size > MAX_FILE_BYTES && size <= file.size * BEST_DEFLATE_RATIO) {
    throw new InputError(
      `${quoted(file.name)} unpacks to more than the limit of ${MAX_FILE_BYTES / 1e6} MB a file, or its download was cut short.`,
    );
  }
}

function inPieces(file: File, onProgress: OnProgress): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    async pull(controller) {
      if (at >= file.size) return controller.close();
      onProgress(at / file.size);
      controller.enqueue(new Uint8Array(await file.slice(at, at + PACKED_CHUNK_BYTES).arrayBuffer()));
      at += PACKED_CHUNK_BYTES;
    },
  });
}

function inflate(file: File, write: (chunk: Bytes) => void, onProgress: OnProgress): Promise<void> {
  let size = 0;
  const sink = new WritableStream<Bytes>({
    write(chunk) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) throw tooLarge(file.name);
      write(chunk);
    },
  });
  return inPieces(file, onProgress)
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeTo(sink)
    .catch((error) => Promise.reject(error instanceof InputError ? error : damaged(quoted(file.name))));
}

export async function gunzip(file: File, allowance: Allowance, onProgress: OnProgress): Promise<File> {
  if (file.size * BEST_DEFLATE_RATIO > MAX_FILE_BYTES) {
    await refuseByTrailer(file);
    // The trailer may be false, and counting the bytes takes about half the time of keeping them.
    if (file.size <= LARGEST_COUNTED) await inflate(file, ignore, ignore);
  }
  return gather(file.name.replace(/\.gz$/i, ""), (write) => {
    const keep = (chunk: Bytes): void => {
      allowance.spend(chunk.length);
      write(chunk);
    };
    return inflate(file, keep, onProgress);
  });
}
