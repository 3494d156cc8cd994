import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { type Frame, useFrame } from "./frame";
import { rgbaOf } from "./rgb";

interface Props {
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  /** As #rrggbb. */
  color: string;
  /** Relative to the usual dot. */
  size?: number;
  /** Rings in place of dots. */
  hollow?: boolean;
}

/** A scatter of any size on linear axes, as pixels: thousands of SVG shapes could not be drawn within a frame. */
export const Cloud = memo(function Cloud({ xs, ys, color, size = 1, hollow = false }: Props): ReactNode {
  const frame = useFrame();
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) paint(canvas.current, frame, { xs, ys, color, size, hollow });
  }, [frame, xs, ys, color, size, hollow]);
  return (
    <foreignObject
      x={frame.left}
      y={frame.top}
      width={frame.width}
      height={frame.height}
      pointerEvents="none"
    >
      <canvas ref={canvas} className="cloud" />
    </foreignObject>
  );
});

function paint(
  canvas: HTMLCanvasElement,
  frame: Frame,
  { xs, ys, color, size, hollow }: Required<Props>,
): void {
  const density = Math.min(2, window.devicePixelRatio);
  const [width, height] = [frame.width, frame.height].map((side) => Math.max(1, Math.round(side * density)));
  const hits = countHits(xs, ys, frame, width, height);

  const [radius, opacity] = xs.length < 400 ? [3, 0.75] : xs.length < 8000 ? [1.8, 0.45] : [0.9, 0.3];
  const unit = density * frame.scale;
  const disc = hollow ? discOf(size * radius * unit, 0.9, unit) : discOf(size * radius * unit, opacity);
  const image = new ImageData(width, height);
  new Uint32Array(image.data.buffer).fill(rgbaOf(color, 0));
  const { data } = image;
  for (let at = 0; at < hits.length; at++) {
    if (hits[at] === 0) continue;
    const column = at % width;
    for (let k = 0; k < disc.length; k++) {
      const { right, down, cover } = disc[k];
      const alpha = 4 * (at + down * width + right) + 3;
      if (column + right < 0 || column + right >= width || alpha < 0 || alpha >= data.length) continue;
      data[alpha] += (255 - data[alpha]) * Math.min(0.9, cover * hits[at]);
    }
  }
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** The points on each pixel, so that the cost of drawing depends on the picture and not on the data. */
function countHits(
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  frame: Frame,
  width: number,
  height: number,
): Uint8ClampedArray {
  // Both axes are linear, and calling their scales for every point would take most of the time.
  const [left, top] = [frame.x.invert(frame.left), frame.y.invert(frame.top)];
  const perX = width / (frame.x.invert(frame.left + frame.width) - left);
  const perY = height / (frame.y.invert(frame.top + frame.height) - top);
  const hits = new Uint8ClampedArray(width * height);
  for (let k = 0; k < xs.length; k++) {
    const column = (xs[k] - left) * perX;
    const row = (ys[k] - top) * perY;
    // A point on the edge may round to just outside it.
    if (column > -1 && column < width + 1 && row > -1 && row < height + 1)
      hits[Math.min(height - 1, row | 0) * width + Math.min(width - 1, column | 0)]++;
  }
  return hits;
}

/** The pixels of a soft-edged dot, or of its `rim`. */
function discOf(
  radius: number,
  opacity: number,
  rim = Infinity,
): { right: number; down: number; cover: number }[] {
  const steps = Array.from({ length: 2 * Math.ceil(radius) + 1 }, (_, k) => k - Math.ceil(radius));
  return steps
    .flatMap((down) =>
      steps.map((right) => ({
        right,
        down,
        cover:
          opacity *
          Math.min(1, radius + 0.5 - Math.hypot(right, down), Math.hypot(right, down) + 0.5 + rim - radius),
      })),
    )
    .filter(({ cover }) => cover > 0.02);
}
