import { type ReactNode, useMemo } from "react";
import { useEndingsMap } from "../../connected/endings";
import type { Extent } from "../../training/studies/extent";
import type { Point } from "../../training/studies/plane";
import type { Contour } from "../../training/studies/slice";
import { useFrame } from "../../ui/chart/frame";
import { Cropped } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { Bands } from "./Bands";
import { flatEndings } from "./endings-image";
import { flatLens } from "./lens";
import { OnGround } from "./OnGround";

interface Props {
  extent: Extent;
  contours: Contour[];
  titles: string[];
  children: ReactNode;
}

/** The landscape from above. */
export function Flat({ extent, contours, titles, children }: Props): ReactNode {
  return (
    <Plot
      label="Contours of the loss, with each run’s path"
      x={{ title: titles[0], domain: extent.x }}
      y={{ title: titles[1], domain: extent.y }}
      sameScale={extent.isToScale}
      costly
    >
      <Bands contours={contours} />
      <Endings />
      <OnPlot>{children}</OnPlot>
    </Plot>
  );
}

function Endings(): ReactNode {
  const { x, y } = useFrame();
  const map = useEndingsMap();
  const image = useMemo(() => map && flatEndings(map), [map]);
  if (!map || !image) return null;
  const [[left, right], [bottom, top]] = [map.area.x.map(x), map.area.y.map(y)];
  return (
    <Cropped>
      <image
        href={image}
        x={left}
        y={top}
        width={right - left}
        height={bottom - top}
        preserveAspectRatio="none"
      />
    </Cropped>
  );
}

function OnPlot({ children }: { children: ReactNode }): ReactNode {
  const area = useFrame();
  const lens = useMemo(() => {
    const { x, y, left, top, width, height } = area;
    const ends = {
      x: [left, left + width].map(x.invert) as Point,
      y: [top + height, top].map(y.invert) as Point,
    };
    return flatLens(ends, area);
  }, [area]);
  return (
    <OnGround lens={lens} area={area}>
      {children}
    </OnGround>
  );
}
