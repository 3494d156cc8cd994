import { createContext, type ReactNode, use, useMemo } from "react";
import { FrameContext, type Scale } from "../../ui/chart/frame";
import type { Area } from "../../ui/chart/placement";
import type { Lens } from "./lens";

const LensContext = createContext<Lens>(null as never);

export const useLens = (): Lens => use(LensContext);

const same = (pixel: number): number => pixel;
const PIXELS: Scale = Object.assign((pixel: number) => pixel, { invert: same });

interface Props {
  lens: Lens;
  area: Area & { scale: number };
  children: ReactNode;
}

/** For layers that are the same flat and tilted: they find their places through the lens, and draw in pixels. */
export function OnGround({ lens, area, children }: Props): ReactNode {
  const frame = useMemo(() => ({ ...area, x: PIXELS, y: PIXELS }), [area]);
  return (
    <FrameContext value={frame}>
      <LensContext value={lens}>{children}</LensContext>
    </FrameContext>
  );
}
