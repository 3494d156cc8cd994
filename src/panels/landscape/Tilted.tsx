import { type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { useEndingsMap } from "../../connected/endings";
import type { Point } from "../../training/studies/plane";
import type { Contour, Slice } from "../../training/studies/slice";
import type { Frame } from "../../training/surfaces/frame";
import { bandColours } from "../../ui/chart/ground-colours";
import type { Size } from "../../ui/chart/observers";
import { useTheme } from "../../ui/chart/theme";
import { type Camera, lightFor, type Projection, projectionOf } from "./camera";
import { endingsImage } from "./endings-image";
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
  const theme = useTheme();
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

/** The map of endings, laid over the ground. It follows a drag, which changes its colours but not where its cells lie. */
function Endings({ relief, picture, size }: { relief: Slice; picture: Rendering; size: Size }): ReactNode {
  const map = useEndingsMap();
  const frame = JSON.stringify(map?.area);
  const cellsFor = useMemo(() => {
    const bySide = new Map<number, Int32Array>();
    return (side: number): Int32Array => {
      const cells = bySide.get(side) ?? cellsUnder(JSON.parse(frame), side, relief, picture, size);
      bySide.set(side, cells);
      return cells;
    };
  }, [frame, relief, picture, size]);
  const image = useMemo(
    () => map && endingsImage(map, cellsFor(map.size), size.width),
    [map, cellsFor, size],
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

/** Which cell of a grid over `frame` shows at each of the page's pixels; −1 for none. */
function cellsUnder(
  frame: Frame,
  side: number,
  { x, y }: Slice,
  picture: Rendering,
  { width, height }: Size,
): Int32Array {
  const [[left, bottom], [right, top]] = [0, 1].map((k) => spotOf(frame, x[k], y[k]));
  const cells = new Int32Array(width * height).fill(-1);
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) {
      const at = pixelAt(picture, column + 0.5, row + 0.5);
      if (!(picture.depths[at] < Infinity)) continue;
      const across = Math.floor(side * (left + picture.us[at] * (right - left)));
      const up = Math.floor(side * (bottom + picture.vs[at] * (top - bottom)));
      if (across >= 0 && across < side && up >= 0 && up < side)
        cells[row * width + column] = up * side + across;
    }
  return cells;
}
