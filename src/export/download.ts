import { sum } from "d3-array";
import { Zip, ZipDeflate } from "fflate";
import type { Work } from "../math/work";
import { countPieces, piecesOf, type StreamedFile } from "./streamed-file";

const BYTES_PER_BLOB = 1 << 22;

/** Hands bytes over to the browser every few megabytes. It keeps them outside the page, and on disk if need be. */
class BlobWriter {
  private readonly blobs: Blob[] = [];
  private pending: BlobPart[] = [];
  private size = 0;

  write(part: string | Uint8Array<ArrayBuffer>): void {
    this.pending.push(part);
    this.size += part.length;
    if (this.size < BYTES_PER_BLOB) return;
    this.blobs.push(new Blob(this.pending));
    [this.pending, this.size] = [[], 0];
  }

  toFile(name: string, type?: string): File {
    return new File([...this.blobs, ...this.pending], name, { type });
  }
}

/** One file to save: the only one, or else `stem.zip` of them all. */
export function* download(stem: string, files: StreamedFile[]): Work<File> {
  const writer = new BlobWriter();
  const total = sum(files, countPieces);
  let done = 0;
  function* pour(file: StreamedFile, into: (piece: string) => void): Work<void> {
    for (const piece of piecesOf(file)) {
      into(piece);
      yield ++done / total;
    }
  }

  if (files.length === 1) {
    yield* pour(files[0], (piece) => writer.write(piece));
    return writer.toFile(files[0].name);
  }
  const encoder = new TextEncoder();
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    writer.write(bytes.slice());
  });
  for (const file of files) {
    const entry = new ZipDeflate(file.name, { level: 1 });
    zip.add(entry);
    yield* pour(file, (piece) => entry.push(encoder.encode(piece)));
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  return writer.toFile(`${stem}.zip`, "application/zip");
}
