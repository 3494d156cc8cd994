import { InputError } from "../input-error";
import { MAX_FILE_BYTES, MAX_UNPACKED_BYTES } from "../limits";
import { quoted } from "../wording";

export const tooLarge = (name: string): InputError =>
  new InputError(
    `${quoted(name)} unpacks to more than the limit of ${MAX_FILE_BYTES / 1e6} MB a file. Remove some rows or columns.`,
  );

/** The bytes that one archive may still unpack to, archives inside it included. */
export class Allowance {
  private left = MAX_UNPACKED_BYTES;

  constructor(private readonly what: string) {}

  spend(bytes: number): void {
    this.left -= bytes;
    if (this.left < 0)
      throw new InputError(
        `${this.what} is too large: the limit is ${MAX_UNPACKED_BYTES / 1e6} MB unpacked.`,
      );
  }

  /** For files whose sizes are known, before any of them is unpacked. */
  reserve(files: { path: string; size: number }[]): void {
    for (const { path, size } of files) {
      if (size > MAX_FILE_BYTES) throw tooLarge(path);
      this.spend(size);
    }
  }
}
