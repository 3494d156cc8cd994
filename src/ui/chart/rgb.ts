/** Red, green and blue from #rrggbb, for painting a canvas. */
export const rgbOf = (color: string): number[] =>
  [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
