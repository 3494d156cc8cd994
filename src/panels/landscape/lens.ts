import type { Point } from "../../training/studies/plane";
import type { Frame } from "../../training/surfaces/frame";
import type { Area, Pixel } from "../../ui/chart/placement";

/** How the ground gets on to the screen, flat or tilted. A spot is how far across and up the frame, from 0 to 1. */
export interface Lens {
  frame: Frame;
  place(spot: Point): Pixel;
  /** The spot that shows at a pixel, or one near it. Null beside the ground. */
  pick(pixel: Pixel): Point | null;
  /** Only for tilted ground, on which a straight line bends and may go behind a hill. */
  isHidden?(spot: Point): boolean;
}

export const spotOf = ({ x, y }: Frame, a: number, b: number): Point => [
  (a - x[0]) / (x[1] - x[0]),
  (b - y[0]) / (y[1] - y[0]),
];

export const pixelOf = (lens: Lens, [a, b]: Point): Pixel => lens.place(spotOf(lens.frame, a, b));

export const isOnGround = (spot: Point): boolean =>
  spot[0] >= 0 && spot[0] <= 1 && spot[1] >= 0 && spot[1] <= 1;

export const within = (share: number): number => Math.max(0, Math.min(1, share));

export const flatLens = (frame: Frame, { left, top, width, height }: Area): Lens => ({
  frame,
  place: ([u, v]) => [left + u * width, top + (1 - v) * height],
  pick: ([column, row]) => [within((column - left) / width), within(1 - (row - top) / height)],
});
