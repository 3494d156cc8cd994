import { roundTo } from "../../math/format";
import { magnitude, powerOfTen } from "../../math/portable";

export type Point = [x: number, y: number];

/** The part of a surface that is in view. */
export interface Frame {
  x: [from: number, to: number];
  y: [from: number, to: number];
}

/** A formula in x and y, with no data. */
export interface SurfaceSettings {
  formula: string;
  frame: Frame;
}

export const sidesOf = ({ x, y }: Frame): Point => [x[1] - x[0], y[1] - y[0]];

/** The point so far across the frame and so far up it, each from 0 to 1. */
export const pointIn = ({ x, y }: Frame, across: number, up: number): Point => [
  x[0] + across * (x[1] - x[0]),
  y[0] + up * (y[1] - y[0]),
];

export const isIn = ({ x, y }: Frame, at: Point): boolean =>
  at[0] >= x[0] && at[0] <= x[1] && at[1] >= y[0] && at[1] <= y[1];

/** As a share of the frame. */
export function distanceIn({ x, y }: Frame, a: ArrayLike<number>, b: ArrayLike<number>): number {
  const [across, up] = [(a[0] - b[0]) / (x[1] - x[0]), (a[1] - b[1]) / (y[1] - y[0])];
  return Math.sqrt(across * across + up * up);
}

/** To the digit that stands for about `unit`, so that 1e-17 is 0. */
export function roundedTo(value: number, unit: number): number {
  const step = powerOfTen(magnitude(unit));
  return roundTo(Math.round(value / step) * step, 12) + 0;
}

/** To about this share of the frame. */
export const roundedIn = (frame: Frame, at: number[], share: number): Point =>
  sidesOf(frame).map((side, axis) => roundedTo(at[axis], side * share)) as Point;
