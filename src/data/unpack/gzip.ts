import { Gunzip } from "fflate";
import { InputError } from "../input-error";
import { MAX_FILE_BYTES } from "../limits";
import { quoted } from "../wording";
import { type Allowance, tooLarge } from "./allowance";
import { type Bytes, between, damaged, gather, type OnProgress, PACKED_CHUNK_BYTES } from "./streams";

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

function inPieces(file: Blob, onProgress: OnProgress): ReadableStream<Bytes> {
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

/** Unpacks a gzip's members in turn, and verifies their checksums. */
async function inflate(
  name: string,
  members: Blob[],
  write: (chunk: Bytes) => void,
  onProgress: OnProgress,
): Promise<void> {
  let size = 0;
  const count = (chunk: Bytes): void => {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw tooLarge(name);
    write(chunk);
  };
  for (const [k, member] of members.entries()) {
    await inPieces(member, between(onProgress, k / members.length, (k + 1) / members.length))
      .pipeThrough<Bytes>(new DecompressionStream("gzip"))
      .pipeTo(new WritableStream<Bytes>({ write: count }));
  }
}

/** Appending to a gzip adds a member, and only unpacking one shows where it ends. */
async function membersOf(file: File): Promise<Blob[]> {
  const starts = [0];
  let size = 0;
  const finder = new Gunzip((chunk) => {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw tooLarge(file.name);
  });
  finder.onmember = (start) => starts.push(start);
  await inPieces(file, ignore).pipeTo(new WritableStream({ write: (piece) => finder.push(piece) }));
  return starts.map((start, k) => file.slice(start, starts[k + 1]));
}

export async function gunzip(file: File, allowance: Allowance, onProgress: OnProgress): Promise<File> {
  const mayBeTooLarge = file.size * BEST_DEFLATE_RATIO > MAX_FILE_BYTES;
  if (mayBeTooLarge) await refuseByTrailer(file);
  const unpack = async (members: Blob[]): Promise<File> => {
    // The trailer may be false, and counting the bytes takes about half the time of keeping them.
    if (mayBeTooLarge && file.size <= LARGEST_COUNTED) await inflate(file.name, members, ignore, ignore);
    return gather(file.name.replace(/\.gz$/i, ""), (write) => inflate(file.name, members, write, onProgress));
  };
  // Browsers refuse whatever follows the first member.
  const unpacked = await unpack([file])
    .catch(async (error) =>
      error instanceof InputError ? Promise.reject(error) : unpack(await membersOf(file)),
    )
    .catch((error) => Promise.reject(error instanceof InputError ? error : damaged(quoted(file.name))));
  allowance.spend(unpacked.size);
  return unpacked;
}
