import { colourOfEnding } from "../../connected/endings";
import type { Endings } from "../../training/surfaces/endings";
import { rgbaOf } from "../../ui/chart/rgb";

/** The contours show through it. */
const OPACITY = 0.72;

/** A picture in which each pixel has the colour of one cell of the map, or none where that cell is −1. */
export function endingsImage({ cells }: Endings, cellAt: Int32Array, width: number): ImageData {
  const palette = new Uint32Array(256);
  const image = new ImageData(width, cellAt.length / width);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < pixels.length; at++) {
    if (cellAt[at] < 0) continue;
    const ending = cells[cellAt[at]];
    pixels[at] = palette[ending & 255] ||= rgbaOf(colourOfEnding(ending), OPACITY);
  }
  return image;
}

/** The map from above, as the address of a picture that covers its area. */
export function flatEndings(map: Endings): string {
  const { size } = map;
  const topDown = new Int32Array(size * size).map(
    (_, at) => (size - 1 - Math.floor(at / size)) * size + (at % size),
  );
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(endingsImage(map, topDown, size), 0, 0);
  return canvas.toDataURL();
}
