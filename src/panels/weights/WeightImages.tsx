import { maxIndex } from "d3-array";
import { type CSSProperties, memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { shorten } from "../../ui/chart/axis";
import { Figure } from "../../ui/chart/Figure";
import { FONT_SIZE } from "../../ui/chart/frame";
import { useSize } from "../../ui/chart/observers";
import { rgbOf } from "../../ui/chart/rgb";
import { type MapProps, noteOnMap } from "./HeatMap";
import type { Square } from "./layouts";
import { colourOf, legendOf, strengthOf } from "./signs";

interface Props extends MapProps {
  square: Square;
  /** One for each output. */
  names: string[];
}

const IN_A_ROW = 5;
/** In pixels: the room for a name, and between two images. */
const [HEAD, GAP] = [20, 8];

/** Each output's weights, laid out as the pixels that they multiply. */
export const WeightImages = memo(function WeightImages(props: Props): ReactNode {
  const rows = Math.ceil(props.names.length / IN_A_ROW);
  return (
    <div style={{ "--figure-height": `${70 + 116 * rows}px` } as CSSProperties}>
      <Figure title={props.title} legend={legendOf(props.reach)} note={noteOnMap(props)}>
        <Images {...props} rows={rows} />
      </Figure>
    </div>
  );
});

function Images({
  title,
  weights,
  reach,
  square,
  names,
  rows,
  onChoose,
}: Props & { rows: number }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const { width, height, scale } = useSize(box);
  const side = Math.min(width / Math.min(IN_A_ROW, names.length) - GAP, height / rows - HEAD - GAP);
  const count = square.places.length;
  return (
    <div className="plot" ref={box} translate="no">
      {side > 0 && (
        <svg className="diagram" width={width} height={height} role="img" aria-label={`${title}, as images`}>
          {names.map((name, k) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer; the keyboard has the menus
            <g
              key={k}
              className="clickable"
              data-image={name}
              transform={`translate(${1 + (k % IN_A_ROW) * (side + GAP)} ${Math.floor(k / IN_A_ROW) * (side + HEAD + GAP) + HEAD})`}
              onClick={() =>
                onChoose(k * count + maxIndex(weights.slice(k * count, (k + 1) * count), Math.abs))
              }
            >
              <text
                x={side / 2}
                y={-6}
                textAnchor="middle"
                fontSize={FONT_SIZE * scale}
                fontWeight={600}
                fill="var(--text)"
              >
                {shorten(name, side / scale / 7)}
              </text>
              <foreignObject width={side} height={side}>
                <Pixels weights={weights.slice(k * count, (k + 1) * count)} reach={reach} square={square} />
              </foreignObject>
              <rect width={side} height={side} fill="none" stroke="var(--line)" />
            </g>
          ))}
        </svg>
      )}
    </div>
  );
}

function Pixels({
  weights,
  reach,
  square: { side, places },
}: Pick<Props, "weights" | "reach" | "square">): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(side, side);
    for (const [j, weight] of weights.entries())
      image.data.set([...rgbOf(colourOf(weight)), 255 * strengthOf(weight, reach)], 4 * places[j]);
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [weights, reach, side, places]);
  return <canvas ref={canvas} className="cloud pixels" width={side} height={side} />;
}
