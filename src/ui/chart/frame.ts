import { createContext, use } from "react";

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
}

export const FrameContext = createContext<Frame>(null as never);

export const useFrame = (): Frame => use(FrameContext);

/** The straight line through two points of Recharts' own scale: the same pixels, at a fraction of the cost. */
export function scaleThrough(
  [from, to]: [number, number],
  [start, end]: [number, number],
  log?: boolean,
): Scale {
  const origin = log ? Math.log(from) : from;
  const slope = (end - start) / ((log ? Math.log(to) : to) - origin);
  const invert = (pixel: number): number =>
    log ? Math.exp(origin + (pixel - start) / slope) : origin + (pixel - start) / slope;
  const scale = log
    ? (value: number) => start + (Math.log(Math.max(value, 1e-300)) - origin) * slope
    : (value: number) => start + (value - origin) * slope;
  return Object.assign(scale, { invert });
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
