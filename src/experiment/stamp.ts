import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { FileStamp } from "./project";

const CHUNK = 1 << 20;

/** Identifies a file by its content. It streams, which `crypto.subtle` cannot, and needs no HTTPS. */
export async function stampOf(file: File): Promise<FileStamp> {
  const hash = sha256.create();
  for (let at = 0; at < file.size; at += CHUNK)
    hash.update(new Uint8Array(await file.slice(at, at + CHUNK).arrayBuffer()));
  return { name: file.name, size: file.size, sha256: bytesToHex(hash.digest()) };
}
