import { BlobReader, configure, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { InputError } from "../input-error";
import { type Bytes, damaged, gather, type OnProgress, PACKED_CHUNK_BYTES } from "./streams";

// This already runs in a worker.
configure({ useWebWorkers: false, chunkSize: PACKED_CHUNK_BYTES });

/** Stored, deflate and deflate64. */
const METHODS = [0, 8, 9];

/** Windows parts folders with backslashes. In Shift-JIS, Big5 and GBK, the same byte can be the second half of a letter. */
function pathOf({ filename, rawFilename }: FileEntry): string {
  const isByteForLetter = filename.length === rawFilename.length;
  return filename.replace(isByteForLetter ? /\P{ASCII}.|\\/gu : /\\/g, (found) =>
    found === "\\" ? "/" : found,
  );
}

/** A zip does not say in which of these Windows wrote its names. */
const NAME_ENCODINGS = ["shift_jis", "gbk", "big5", "euc-kr", "ibm866"];

/** The entries' paths in an encoding that brings out a known word, if there is one. */
function pathsOf(entries: FileEntry[], hasKnownWord: (text: string) => boolean): string[] {
  const isOpen = ({ filename, rawFilename }: FileEntry): boolean => filename.length === rawFilename.length;
  for (const encoding of NAME_ENCODINGS) {
    const decoder = new TextDecoder(encoding);
    const names = entries.map((entry) => (isOpen(entry) ? decoder.decode(entry.rawFilename) : ""));
    if (names.some((name) => hasKnownWord(name.replace(/\p{ASCII}+/gu, " "))))
      return names.map((name, k) => name.replaceAll("\\", "/") || pathOf(entries[k]));
  }
  return entries.map(pathOf);
}

export class ZipEntry {
  /** Unpacked. Reading stops at once if there is more, so limits can rest on it. */
  readonly size: number;

  constructor(
    private readonly entry: FileEntry,
    private readonly what: string,
    readonly path: string,
  ) {
    this.size = entry.uncompressedSize;
  }

  /** Hands over the bytes until `isEnough`. If that is all of them, their checksum has been verified. */
  async read(
    write: (chunk: Bytes) => void,
    onProgress?: OnProgress,
    isEnough?: () => boolean,
  ): Promise<void> {
    if (this.entry.encrypted || !METHODS.includes(this.entry.compressionMethod)) {
      const cause = this.entry.encrypted ? "has a password" : "is compressed in an unusual way";
      throw new InputError(`${this.what} ${cause}. Unpack it yourself, and open the files.`);
    }
    let done = 0;
    const sink = new WritableStream<Bytes>({
      write: (chunk) => {
        write(chunk);
        if (isEnough?.()) throw new Error("The rest is not needed.");
        done += chunk.length;
        onProgress?.(done / this.size);
      },
    });
    await this.entry.getData(sink, { checkCrc32: true }).catch((error) => {
      if (error instanceof InputError) throw error;
      if (!isEnough?.()) throw damaged(this.what);
    });
  }

  file(name: string, onProgress?: OnProgress): Promise<File> {
    return gather(name, (write) => this.read(write, onProgress));
  }
}

/** Lists a zip's files without unpacking any. Messages call the zip `what`. */
export async function openZip(
  zip: Blob,
  what: string,
  hasKnownWord = (_: string): boolean => false,
): Promise<ZipEntry[]> {
  // Paths are only ever names here, so none is unsafe.
  const entries = await new ZipReader(new BlobReader(zip), { filenameValidation: "tolerant" })
    .getEntries()
    .catch(() => Promise.reject(damaged(what)));
  const files = entries.filter((entry) => !entry.directory);
  return pathsOf(files, hasKnownWord).map((path, k) => new ZipEntry(files[k], what, path));
}
