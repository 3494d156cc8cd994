import { base64urlnopad } from "@scure/base";
import { InputError } from "../data/input-error";
import { MAX_PROJECT_BYTES, type Project, restore, serialise } from "./project";

// A link holds the project's JSON, deflated with a checksum, so that a mistyped one cannot open as other settings.

const MAX_LINK_LENGTH = 200_000;

export async function encodeLink(project: Project): Promise<string> {
  const packed = new Blob([serialise(project)]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = base64urlnopad.encode(new Uint8Array(await new Response(packed).arrayBuffer()));
  if (text.length > MAX_LINK_LENGTH)
    throw new InputError("These settings are too large for a link. Save an experiment file instead.");
  return text;
}

export async function decodeLink(text: string): Promise<Project> {
  const tooLarge = new InputError("This link is too large to be Downhill’s settings.");
  if (text.length > MAX_LINK_LENGTH) throw tooLarge;
  let json = "";
  const collect = new WritableStream<string>({
    write(piece) {
      json += piece;
      if (json.length > MAX_PROJECT_BYTES) throw tooLarge;
    },
  });
  try {
    const packed = new Blob([new Uint8Array(base64urlnopad.decode(text))]).stream();
    await packed
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(new TextDecoderStream())
      .pipeTo(collect);
  } catch (error) {
    throw error === tooLarge
      ? error
      : new InputError("This link is damaged or incomplete. Ask for it again, and copy all of it.");
  }
  return restore(json, "This link");
}
