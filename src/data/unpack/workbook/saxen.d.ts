/** The part of saxen that is used here. It ships no types. */
declare module "saxen" {
  type Decode = (text: string) => string;

  export class Parser {
    on(event: "openTag", hear: (name: string, attributes: () => Record<string, string>) => void): void;
    on(event: "closeTag" | "cdata", hear: (text: string) => void): void;
    on(event: "text", hear: (text: string, decode: Decode) => void): void;
    write(xml: string): void;
    end(): void;
  }

  export const decode: Decode;
}
