/** Hands a file to the browser's downloads. */
export function saveFile(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const asFileName = (title: string): string =>
  title
    .toLowerCase()
    .replace(/\.(csv|tsv|txt)\b/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60) || "downhill";
