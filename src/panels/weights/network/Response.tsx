import { type ReactNode, useLayoutEffect, useRef } from "react";
import { bounds } from "../../../math/vector";
import type { Area } from "../../../ui/chart/placement";
import { rgbOf } from "../../../ui/chart/rgb";
import type { GridAxis } from "../../../worker/jobs/grid-jobs";
import { NEGATIVE, POSITIVE, strengthsOf } from "../signs";

interface Props {
  values: Float64Array;
  grid: GridAxis[];
  neutral: number;
  isChance: boolean;
  area: Area;
}

/** What a unit gives over the features: a curve over one, a map over two. Each is scaled to its own extremes, and a probability to 0 and 1. */
export const Response = (props: Props): ReactNode =>
  props.grid.length === 1 ? <Profile {...props} /> : <Shading {...props} />;

function Profile({ values, neutral, isChance, area: { left, top, width, height } }: Props): ReactNode {
  const [low, high] = isChance ? [0, 1] : bounds([neutral, ...values]);
  const rowOf = (value: number): string =>
    (top + height * (0.88 - 0.76 * ((value - low) / (high - low) || 0))).toFixed(1);
  const through = (clamp: (value: number) => number): string =>
    Array.from(
      values,
      (value, k) => `${(left + (width * k) / (values.length - 1)).toFixed(1)} ${rowOf(clamp(value))}`,
    ).join("L");
  const shaded = (clamp: (a: number, b: number) => number): string =>
    `M${left} ${rowOf(neutral)}L${through((value) => clamp(value, neutral))}V${rowOf(neutral)}Z`;
  return (
    <>
      <path d={shaded(Math.max)} fill={POSITIVE} fillOpacity={0.45} />
      <path d={shaded(Math.min)} fill={NEGATIVE} fillOpacity={0.45} />
      <path d={`M${through((value) => value)}`} fill="none" stroke="var(--text)" strokeWidth={1.25} />
    </>
  );
}

const [HIGH, LOW] = [POSITIVE, NEGATIVE].map(rgbOf);

function Shading({ values, grid: [across, up], neutral, isChance, area }: Props): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const strengths = strengthsOf(values, neutral, isChance);
    const image = new ImageData(across.count, up.count);
    for (let k = 0; k < values.length; k++) {
      const at = 4 * ((up.count - 1 - Math.floor(k / across.count)) * across.count + (k % across.count));
      image.data.set(values[k] < neutral ? LOW : HIGH, at);
      image.data[at + 3] = 235 * strengths[k] ** 0.7;
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [values, neutral, isChance, across.count, up.count]);
  return (
    <foreignObject x={area.left} y={area.top} width={area.width} height={area.height} pointerEvents="none">
      <canvas ref={canvas} className="cloud" width={across.count} height={up.count} />
    </foreignObject>
  );
}
