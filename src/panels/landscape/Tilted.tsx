import { type ReactNode, useLayoutEffect, useMemo, useRef, useSyncExternalStore } from "react";
import { type EndingsLayer, useEndings } from "../../connected/endings";
import type { Point } from "../../training/studies/plane";
import type { Contour, Slice } from "../../training/studies/slice";
import type { Size } from "../../ui/chart/observers";
import { rgbOf } from "../../ui/chart/rgb";
import { type Camera, lightFor, type Projection, projectionOf } from "./camera";
import { bandColours, ENDINGS_OPACITY } from "./colours";
import { type Lens, spotOf } from "./lens";
import { OnGround } from "./OnGround";
import { pixelAt, type Rendering, render } from "./render";
import { heightAt, type Terrain, terrainOf } from "./terrain";
import { Walls } from "./Walls";

interface Props {
  relief: Slice;
  contours: Contour[];
  titles: string[];
  camera: Camera;
  /** It is painted coarsely meanwhile. */
  isTurning: boolean;
  size: Size;
  children: ReactNode;
}

/** In pixels, for the ticks and the titles. */
const ROOM = { side: 16, top: 6, bottom: 20 };
/** How many pixels are painted, at most. */
const PIXELS = { turning: 1.6e5, still: 1.6e6 };
/** Ground must be this much nearer, in sides of the map, to hide a path. */
const CLEARANCE = 0.04;

const darkness = matchMedia("(prefers-color-scheme: dark)");
function onThemeChange(listener: () => void): () => void {
  darkness.addEventListener("change", listener);
  return () => darkness.removeEventListener("change", listener);
}

function lensOf({ x, y }: Slice, terrain: Terrain, project: Projection, picture: Rendering): Lens {
  const projected = (spot: Point): number[] => project(spot, heightAt(terrain, spot));
  return {
    frame: { x, y },
    place(spot) {
      const [column, row] = projected(spot);
      return [column, row];
    },
    pick([column, row]) {
      const at = pixelAt(picture, column, row);
      return picture.depths[at] < Infinity ? [picture.us[at], picture.vs[at]] : null;
    },
    isHidden(spot) {
      const [column, row, depth] = projected(spot);
      return picture.depths[pixelAt(picture, column, row)] < depth - CLEARANCE;
    },
  };
}

/** The landscape in three dimensions. The ground is a picture that holds still, and the runs are drawn over it. */
export default function Tilted(props: Props): ReactNode {
  const { relief, contours, titles, camera, isTurning, size, children } = props;
  const { width, height } = size;
  const theme = useSyncExternalStore(onThemeChange, () => (darkness.matches ? "dark" : "light"));
  const terrain = useMemo(() => terrainOf(relief, contours), [relief, contours]);
  const area = useMemo(() => ({ left: 0, top: 0, ...size }), [size]);
  const project = useMemo(() => {
    const [side, top, bottom] = [ROOM.side, ROOM.top, ROOM.bottom].map((room) => room * size.scale);
    return projectionOf(camera, {
      left: side,
      top,
      width: size.width - 2 * side,
      height: size.height - top - bottom,
    });
  }, [camera, size]);
  const density = Math.min(2, Math.sqrt((isTurning ? PIXELS.turning : PIXELS.still) / (width * height)));
  const picture = useMemo(() => {
    const look = { bands: bandColours(terrain.levels.length, theme), light: lightFor(camera) };
    return render(terrain, project, { width, height, density }, look);
  }, [terrain, project, camera, width, height, density, theme]);
  const lens = useMemo(() => lensOf(relief, terrain, project, picture), [relief, terrain, project, picture]);
  const ground = useMemo(() => new ImageData(picture.colours, picture.width), [picture]);
  return (
    <div className="plot" translate="no">
      {/* biome-ignore lint/a11y/useSemanticElements: SVG has no fieldset */}
      <svg
        className="diagram"
        width={width}
        height={height}
        role="group"
        aria-label="The loss as a surface, with each run’s path"
      >
        <OnGround lens={lens} area={area}>
          <g className="layers">
            <Picture image={ground} size={size} />
            <Endings relief={relief} picture={picture} size={size} />
            <Walls terrain={terrain} project={project} titles={titles} />
            {children}
          </g>
        </OnGround>
      </svg>
    </div>
  );
}

function Endings({ relief, picture, size }: { relief: Slice; picture: Rendering; size: Size }): ReactNode {
  const endings = useEndings();
  const image = useMemo(
    () => endings && draped(endings, relief, picture, size),
    [endings, relief, picture, size],
  );
  return image && <Picture image={image} size={size} />;
}

function Picture({ image, size: { width, height } }: { image: ImageData; size: Size }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext("2d")?.putImageData(image, 0, 0), [image]);
  return (
    <foreignObject width={width} height={height} pointerEvents="none">
      <canvas ref={canvas} className="cloud" width={image.width} height={image.height} />
    </foreignObject>
  );
}

/** The map of endings, laid over the ground. It follows a drag, so nothing is made anew for each pixel. */
function draped(
  endings: EndingsLayer,
  { x, y }: Slice,
  picture: Rendering,
  { width, height }: Size,
): ImageData {
  const { frame, size, colours } = endings;
  const palette = new Map(
    [...new Set(colours)].map((colour) => [
      colour,
      new Uint32Array(Uint8Array.of(...rgbOf(colour), 255 * ENDINGS_OPACITY).buffer)[0],
    ]),
  );
  const cells = colours.map((colour) => palette.get(colour) ?? 0);
  const [[left, bottom], [right, top]] = [0, 1].map((k) => spotOf(frame, x[k], y[k]));
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) {
      const at = pixelAt(picture, column + 0.5, row + 0.5);
      if (!(picture.depths[at] < Infinity)) continue;
      const across = Math.floor(size * (left + picture.us[at] * (right - left)));
      const up = Math.floor(size * (bottom + picture.vs[at] * (top - bottom)));
      if (across >= 0 && across < size && up >= 0 && up < size)
        pixels[row * width + column] = cells[up * size + across];
    }
  return image;
}
