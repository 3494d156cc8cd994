import { decode as decodeBasic, Parser } from "saxen";
import type { OnProgress } from "../streams";
import type { ZipEntry } from "../zip";

export type Attributes = Record<string, string | undefined>;

export interface Listener {
  open(tag: string, attributes: () => Attributes): void;
  close?(tag: string): void;
  text?(text: string): void;
  isEnough?(): boolean;
}

/** The parser's own decoding cuts a character past U+FFFF, such as an emoji, to 16 bits. */
const decode = (text: string): string =>
  decodeBasic(
    text.replace(/&#(x[\da-f]{5,8}|\d{5,7});/gi, (reference, digits) => {
      const code = Number(`0${digits}`);
      return code > 0xffff && code <= 0x10ffff ? String.fromCodePoint(code) : reference;
    }),
  );

/** Some programs write `x:row` for `row`. */
const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

export function streamXml(part: ZipEntry, listener: Listener, onProgress?: OnProgress): Promise<void> {
  const parser = new Parser();
  parser.on("openTag", (name, attributes) => listener.open(localName(name), attributes));
  parser.on("closeTag", (name) => listener.close?.(localName(name)));
  parser.on("text", (text) => listener.text?.(decode(text)));
  parser.on("cdata", (text) => listener.text?.(text));
  const decoder = new TextDecoder();
  return part.read(
    (chunk) => parser.write(decoder.decode(chunk, { stream: true })),
    onProgress,
    () => listener.isEnough?.() ?? false,
  );
}

/** Reads a small part whole. The result lists the attributes of the elements at a `parent/tag`. */
export async function readElements(part: ZipEntry | undefined): Promise<(place: string) => Attributes[]> {
  const found = new Map<string, Attributes[]>();
  const parents: string[] = [];
  const listener: Listener = {
    open(tag, attributes) {
      const place = `${parents.at(-1)}/${tag}`;
      const plain = Object.entries(attributes()).map(([name, value = ""]) => [
        localName(name),
        decode(value),
      ]);
      if (!found.has(place)) found.set(place, []);
      found.get(place)?.push(Object.fromEntries(plain));
      parents.push(tag);
    },
    close: () => parents.pop(),
  };
  if (part) await streamXml(part, listener);
  return (place) => found.get(place) ?? [];
}

/** Gathers the text of a cell or a shared string, which may come in runs, without its phonetic guide. */
export class CellText {
  private gathered = "";
  private isInText = false;
  private isPhonetic = false;

  open(tag: string): void {
    if (tag === "rPh") this.isPhonetic = true;
    this.isInText = tag === "v" || (tag === "t" && !this.isPhonetic);
  }

  close(tag: string): void {
    if (tag === "rPh") this.isPhonetic = false;
    this.isInText = false;
  }

  add(text: string): void {
    if (this.isInText) this.gathered += text;
  }

  take(): string {
    const text = this.gathered;
    this.gathered = "";
    return text;
  }
}
