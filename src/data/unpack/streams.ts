import { InputError } from "../input-error";

export type Bytes = Uint8Array<ArrayBuffer>;
export type OnProgress = (share: number) => void;

/** Deflate expands at most a thousandfold, so input is fed in pieces this small. */
export const PACKED_CHUNK_BYTES = 32 * 1024;
const BLOB_BYTES = 4_000_000;

export const damaged = (what: string): InputError => new InputError(`${what} is damaged or incomplete.`);

/** Progress through the part of a job that lies between two shares. */
export const between =
  (onProgress: OnProgress, from: number, to: number): OnProgress =>
  (share) =>
    onProgress(from + share * (to - from));

/** Gathers what `produce` writes into blobs as it comes, so that the whole is never held twice. */
export async function gather(
  name: string,
  produce: (write: (chunk: Bytes | string) => void) => Promise<void> | void,
): Promise<File> {
  const blobs: Blob[] = [];
  let pending: (Bytes | string)[] = [];
  let size = 0;
  await produce((chunk) => {
    pending.push(chunk);
    size += chunk.length;
    if (size < BLOB_BYTES) return;
    blobs.push(new Blob(pending));
    pending = [];
    size = 0;
  });
  return new File([...blobs, ...pending], name);
}
