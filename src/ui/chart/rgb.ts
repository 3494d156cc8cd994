/** Red, green and blue from #rrggbb, for painting a canvas. */
export const rgbOf = (color: string): number[] =>
  [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));

/** A whole pixel of an `ImageData`, to be written at once. */
export const rgbaOf = (color: string, opacity = 1): number =>
  new Uint32Array(Uint8Array.of(...rgbOf(color), 255 * opacity).buffer)[0];
