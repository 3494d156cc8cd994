import { range } from "d3-array";
import { memo, type ReactNode } from "react";
import type { Point } from "../../training/studies/plane";
import { formatTick, shorten, ticksAcross } from "../../ui/chart/axis";
import { FONT_SIZE, useFrame } from "../../ui/chart/frame";
import { pixel } from "../../ui/chart/layers";
import { BASE, type Projection } from "./camera";
import { useLens } from "./OnGround";
import { heightAt, type Terrain } from "./terrain";

interface Props {
  terrain: Terrain;
  project: Projection;
  titles: string[];
}

/** In pixels: a letter's width, and how far out from a wall's foot the ticks and the title stand. */
const TYPE = { letter: 6.7, ticks: 10, title: 26 };

/** The two sides of the tilted ground that face the viewer, with the axes along their feet. */
export const Walls = memo(function Walls(props: Props): ReactNode {
  return [0, 1].map((axis) => <Wall key={axis} axis={axis} {...props} />);
});

function Wall({ axis, terrain, project, titles }: Props & { axis: number }): ReactNode {
  const { scale } = useFrame();
  const { frame } = useLens();
  const spotAt = (along: number, edge: number): Point => (axis === 0 ? [along, edge] : [edge, along]);
  // Of two opposite edges, the nearer is lower on the screen. Seen from above, the left one is the usual one.
  const edge = Number(project(spotAt(0.5, 1), 0)[1] > project(spotAt(0.5, 0), 0)[1] + 1e-6);
  const foot = (along: number): number[] => project(spotAt(along, edge), -BASE).slice(0, 2);
  const rim = range(terrain.side).map((k) => {
    const spot = spotAt(k / (terrain.side - 1), edge);
    return project(spot, heightAt(terrain, spot) || 0).slice(0, 2);
  });

  const [[x0, y0], [x1, y1]] = [foot(0), foot(1)];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const outwards = (axis === edge ? 1 : -1) * scale;
  const beside = (along: number, by: number): number[] => {
    const [x, y] = foot(along);
    return [x - (outwards * by * (y1 - y0)) / length, y + (outwards * by * (x1 - x0)) / length].map(pixel);
  };
  const domain = axis === 0 ? frame.x : frame.y;
  const letters = length / scale / TYPE.letter;
  const slant = (Math.atan((y1 - y0) / (x1 - x0)) * 180) / Math.PI;
  const lettered = (text: string, along: number, by: number): ReactNode => (
    <text key={`${by} ${text}`} transform={`translate(${beside(along, by)}) rotate(${slant})`} dy="0.3em">
      {text}
    </text>
  );
  return (
    <g fill="var(--muted)" fontSize={FONT_SIZE * scale} textAnchor="middle">
      <path
        d={`M${[...rim, foot(1), foot(0)].map((corner) => corner.map(pixel)).join("L")}Z`}
        fill={x0 + x1 > 2 * project([0.5, 0.5], 0)[0] ? "var(--line)" : "var(--sunken)"}
        stroke="var(--control-line)"
        strokeLinejoin="round"
      />
      {ticksAcross({ title: "", domain }, Math.max(2, Math.round(letters / 9)), letters).map((tick) => {
        const along = (tick - domain[0]) / (domain[1] - domain[0]);
        return (
          Math.abs(along - 0.5) < 0.47 && lettered(formatTick(tick, { title: "", domain }), along, TYPE.ticks)
        );
      })}
      {lettered(shorten(titles[axis], letters), 0.5, TYPE.title)}
    </g>
  );
}
