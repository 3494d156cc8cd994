import { memo, type ReactNode } from "react";
import type { Contour } from "../../training/studies/slice";
import { useFrame } from "../../ui/chart/frame";
import { fillAt } from "../../ui/chart/ground-colours";
import { Cropped } from "../../ui/chart/layers";

/** Fills the plot by height, from any contours at all: each is painted over the next higher one. */
export const Bands = memo(function Bands({ contours }: { contours: Contour[] }): ReactNode {
  const { x, y, left, top, width, height, scale } = useFrame();
  const paint = (band: number): ReturnType<typeof fillAt> => fillAt(band / Math.max(1, contours.length));
  const outlineOf = ({ rings }: Contour): string =>
    rings
      .map((ring) => `M${ring.map(([a, b]) => `${x(a).toFixed(1)} ${y(b).toFixed(1)}`).join("L")}Z`)
      .join("");
  return (
    <Cropped>
      <rect x={left} y={top} width={width} height={height} {...paint(contours.length)} />
      {contours
        .map((contour, band) => (
          <path
            key={contour.loss}
            className="band"
            d={outlineOf(contour)}
            fillRule="evenodd"
            stroke="#fff"
            strokeOpacity={0.25}
            strokeWidth={0.75 * scale}
            {...paint(band)}
          />
        ))
        .reverse()}
    </Cropped>
  );
});
