import { sum } from "d3-array";
import { strToU8, Zip, ZipDeflate } from "fflate";
import type { Work } from "../math/work";
import { countPieces, piecesOf, type StreamedFile } from "./streamed-file";

const BYTES_PER_BLOB = 1 << 22;

/** Hands bytes over to the browser every few megabytes. It keeps them outside the page, and on disk if need be. */
class BlobWriter {
  private readonly blobs: Blob[] = [];
  /** Used over and over. Pieces that were kept until then would outlive quick collections, and pile up as garbage. */
  private readonly pending = new Uint8Array(BYTES_PER_BLOB);
  private size = 0;

  write(bytes: Uint8Array): void {
    const fitting = bytes.subarray(0, BYTES_PER_BLOB - this.size);
    this.pending.set(fitting, this.size);
    this.size += fitting.length;
    if (this.size < BYTES_PER_BLOB) return;
    this.blobs.push(new Blob([this.pending]));
    this.size = 0;
    this.write(bytes.subarray(fitting.length));
  }

  toFile(name: string, type?: string): File {
    return new File([...this.blobs, this.pending.subarray(0, this.size)], name, { type });
  }
}

/** In characters. A private window has room for about 2 GB of files, and a zip's entry for 4 GB. */
const LONGEST = { unzipped: 200e6, entry: 1e9 };

/** One file to save: the only one, or `stem.zip` if there are several or it is very long. */
export function* download(stem: string, files: StreamedFile[], longest = LONGEST): Work<File> {
  const writer = new BlobWriter();
  const total = sum(files, countPieces);
  let done = 0;
  if (files.length === 1 && total * files[0].text.length <= longest.unzipped) {
    for (const piece of piecesOf(files[0])) {
      writer.write(strToU8(piece));
      yield ++done / total;
    }
    return writer.toFile(files[0].name);
  }

  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    writer.write(bytes);
  });
  for (const file of files) {
    let entry = new Entry(zip, file.name);
    let part = 1;
    for (const piece of piecesOf(file)) {
      // The script reads its data from one file, which the limit on cells keeps small enough.
      if (files.length === 1 && entry.length > longest.entry) {
        entry.end();
        entry = new Entry(zip, file.name.replace(".", `-${++part}.`));
        entry.write(file.rest?.header ?? "");
      }
      entry.write(piece);
      yield ++done / total;
    }
    entry.end();
  }
  zip.end();
  return writer.toFile(`${stem}.zip`, "application/zip");
}

/** A file in a zip, compressed as it is written. */
class Entry {
  length = 0;
  private readonly stream: ZipDeflate;

  constructor(zip: Zip, name: string) {
    this.stream = new ZipDeflate(name, { level: 1 });
    zip.add(this.stream);
  }

  write(text: string): void {
    this.length += text.length;
    this.stream.push(strToU8(text));
  }

  end(): void {
    this.stream.push(new Uint8Array(), true);
  }
}
