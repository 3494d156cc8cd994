const SIGNATURES = [
  { container: "zip", at: 0, bytes: "PK\x03\x04" },
  { container: "zip", at: 0, bytes: "PK\x05\x06" },
  { container: "gzip", at: 0, bytes: "\x1f\x8b\x08" },
  { container: "xls", at: 0, bytes: "\xd0\xcf\x11\xe0" },
  { container: "tar", at: 257, bytes: "ustar\0" },
  { container: "tar", at: 257, bytes: "ustar  \0" },
] as const;

export type Container = (typeof SIGNATURES)[number]["container"];

/** Goes by the first bytes, since names mislead. A file that cannot be read is left for the reader to report. */
export async function containerOf(file: Blob): Promise<Container | undefined> {
  const buffer = await file
    .slice(0, 265)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const start = String.fromCharCode(...new Uint8Array(buffer));
  return SIGNATURES.find(({ at, bytes }) => start.startsWith(bytes, at))?.container;
}
