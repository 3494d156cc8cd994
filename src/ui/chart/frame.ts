import { createContext, use } from "react";
import { type Axis, type Range, warpOf } from "./axis";

/** From data to pixels and back, for one axis. */
export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
}

/** What the layers of a plot draw in. */
export interface Frame {
  x: Scale;
  y: Scale;
  left: number;
  top: number;
  width: number;
  height: number;
  /** How much larger than usual type, lines and dots are. */
  scale: number;
}

/** In pixels, at a scale of 1. */
export const FONT_SIZE = 12;

export const FrameContext = createContext<Frame>(null as never);

export const useFrame = (): Frame => use(FrameContext);

/** The straight line through two points of Recharts' own scale: the same pixels, at a fraction of the cost. */
export function scaleThrough(axis: Axis, [start, end]: Range): Scale {
  const { warp, unwarp } = warpOf(axis);
  const origin = warp(axis.domain[0]);
  const slope = (end - start) / (warp(axis.domain[1]) - origin);
  const invert = (pixel: number): number => unwarp(origin + (pixel - start) / slope);
  return Object.assign((value: number) => start + (warp(value) - origin) * slope, { invert });
}

/** Where a pointer is, in the pixels of the plot that it is over. */
export function pointerAt({
  clientX,
  clientY,
  currentTarget,
}: React.PointerEvent<SVGElement>): [number, number] {
  const box = currentTarget.ownerSVGElement?.getBoundingClientRect() ?? { left: 0, top: 0 };
  return [clientX - box.left, clientY - box.top];
}
