import { hex } from "@scure/base";
import type { FileStamp } from "./project";

/** Identifies a file by its content. */
export async function stampOf(file: File): Promise<FileStamp> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // The browser's own digest is many times faster, but a page served over plain HTTP is not given it.
  const digest = crypto.subtle
    ? new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))
    : (await import("@noble/hashes/sha2.js")).sha256(bytes);
  return { name: file.name, size: file.size, sha256: hex.encode(digest) };
}
